// A campaign as a file, which is its save and nothing more.

import { Peer } from "torchpass";
import { el } from "#player/dom.js";
import { downloadFile } from "../../download.js";
import { titleOf } from "./words.js";

/** @import { Lobby } from "../lobby.js" */

/** One byte more than a save may have is enough for the module to refuse it. */
const MAX_READ_BYTES = 4 * 1024 * 1024 + 1;

const NEWS = {
  added: "Imported.",
  replaced: "Imported, in place of an earlier save of the same campaign.",
  alreadyHeld: "This browser's campaign already has everything that is in that file.",
  keptBeside: "Imported. This campaign was also played here, so both versions are kept.",
};

/** @param {(file: File) => unknown} then */
export function pickFile(then) {
  const input = el("input", { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && then(input.files[0]));
  input.click();
}

/**
 * @param {string} id
 * @param {Lobby} lobby
 */
export async function exportFile(id, lobby) {
  const campaign = await stored(id, lobby);
  downloadFile({ name: `${titleOf(campaign)}.tpsave`, bytes: campaign.bytes });
}

/**
 * @param {File} file
 * @param {Lobby} lobby
 */
export async function importFile(file, lobby) {
  const save = new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());
  const { module, world } = lobby.app;
  // A trial start, so that a save which does not open in this world never joins the list.
  const players = [{ netId: 1, name: "Trial" }];
  new Peer(module).start({ behaviour: "dungeon", me: 1, owner: 1, players, world, save }, 0);
  const { id, outcome } = await lobby.campaigns.import(save);
  const name = [...file.name.replace(/\.tpsave$/i, "")].slice(0, 64).join("");
  if (outcome === "added") await lobby.campaigns.rename(id, name);
  return { campaign: await stored(id, lobby), news: NEWS[outcome] };
}

/**
 * Read again, since play goes on behind a dialog.
 * @param {string} id
 * @param {Lobby} lobby
 */
async function stored(id, lobby) {
  const campaign = (await lobby.campaigns.list()).find((listed) => listed.id === id);
  if (!campaign) throw new Error("This campaign is no longer in the browser.");
  return campaign;
}
