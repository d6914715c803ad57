import { Peer } from "torchpass";
import { choice, openDialog } from "#player/dialog.js";
import { el, messageOf } from "#player/dom.js";

/** Each is opened to be described, so only the latest are listed. */
const MAX_LISTED = 12;

/** A character is placed, and so has a level to show, within a few ticks. */
const PEEK_TICKS = 10;
const TICK_MS = 50;

/**
 * Lists this world's saved campaigns, and offers a new one.
 * @param {import("./lobby.js").Lobby} lobby
 */
export async function showCampaigns(lobby) {
  const list = el("div", { class: "choices" });
  openDialog(
    "Campaigns",
    el("p", null, "This browser saves as you play. A new campaign leaves the others as they are."),
    choice("Start a new campaign", () => lobby.playHere(null), { class: "primary" }),
    list,
    choice("Close"),
  );
  try {
    const saves = await lobby.site.store(lobby.app.art).list();
    const peer = new Peer(lobby.app.module);
    list.append(...saves.slice(0, MAX_LISTED).map((save) => entryOf(save, peer, lobby)));
  } catch (error) {
    list.append(el("p", { role: "alert" }, `The saves cannot be read: ${messageOf(error)}`));
  }
}

/**
 * @param {import("torchpass").Save} save
 * @param {Peer} peer
 * @param {import("./lobby.js").Lobby} lobby
 */
function entryOf({ campaign, bytes }, peer, lobby) {
  const title = `Campaign ${campaign.slice(0, 4)}`;
  const players = [{ netId: 1, name: "You", userId: lobby.site.rooms.userId() }];
  const { world } = lobby.app;
  try {
    peer.start({ behaviour: "dungeon", me: 1, owner: 1, players, world, save: bytes }, 0);
  } catch (error) {
    return el(
      "p",
      { class: "muted" },
      `${title} is kept but cannot be opened: ${messageOf(error)}`,
    );
  }
  for (let tick = 1; tick <= PEEK_TICKS; tick++) peer.onTick(tick * TICK_MS);
  const { party, match } = peer.view();
  peer.onDestroy(PEEK_TICKS * TICK_MS);
  const label = `${title}: level ${party[0]?.level ?? 1}, ${match?.levelName}`;
  return choice(label, () => lobby.playHere(campaign));
}
