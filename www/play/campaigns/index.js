import "./campaigns.css";
import { choice, openDialog } from "#player/dialog.js";
import { el, messageOf } from "#player/dom.js";
import { showDetails } from "./details.js";
import { importFile, pickFile } from "./files.js";
import { describe, titleOf } from "./words.js";

/** @import { Campaign } from "torchpass" */
/** @import { Lobby } from "../lobby.js" */

/**
 * Lists this world's saved campaigns, and offers a new or an imported one.
 * @param {Lobby} lobby
 */
export async function showCampaigns(lobby) {
  const list = el("ul", { class: "campaigns", "aria-label": "Saved campaigns" });
  const problem = el("p", { role: "alert", hidden: true });
  /** @param {string} text */
  const report = (text) => Object.assign(problem, { hidden: false, textContent: text });
  const back = () => showCampaigns(lobby);

  /** @param {File} file */
  async function add(file) {
    try {
      const { campaign, news } = await importFile(file, lobby);
      dialog.close();
      showDetails(campaign, lobby, back, news);
    } catch (error) {
      report(`${file.name} was not imported. ${messageOf(error)}`);
    }
  }

  const dialog = openDialog(
    "Campaigns",
    el(
      "div",
      { class: "row" },
      choice("Start a new campaign", () => lobby.playHere(null), { class: "primary" }),
      el("button", { type: "button", onclick: () => pickFile(add) }, "Import a file"),
    ),
    problem,
    list,
    el(
      "p",
      { class: "muted" },
      `This browser saves as you play, and keeps these for ${location.origin} only. To take one ` +
        "to another address or browser, export it here and import it there.",
    ),
    choice("Close"),
  );
  dialog.classList.add("wide");
  try {
    for (const campaign of await lobby.campaigns.list()) list.append(row(campaign, lobby, back));
  } catch (error) {
    report(`The saves cannot be read: ${messageOf(error)}`);
  }
}

/**
 * @param {Campaign} campaign
 * @param {Lobby} lobby
 * @param {() => unknown} back
 */
function row(campaign, lobby, back) {
  const title = titleOf(campaign);
  const play = choice("", () => lobby.playHere(campaign.id), { disabled: !campaign.summary });
  play.append(
    el("bdi", null, title),
    " ",
    el("small", null, describe(campaign, lobby.site.rooms.userId())),
  );
  const more = choice("More", () => showDetails(campaign, lobby, back), {
    "aria-label": `More about ${title}`,
  });
  return el("li", null, play, more);
}
