import { choice, openDialog } from "#player/dialog.js";
import { el, messageOf } from "#player/dom.js";
import { exportFile } from "./files.js";
import { describe, isBot, nameOf, titleOf } from "./words.js";

/** @import { Campaign } from "torchpass" */
/** @import { Lobby } from "../lobby.js" */

const MAX_NAME_LENGTH = 64;

/**
 * One campaign, and all that can be done with it.
 * @param {Campaign} campaign
 * @param {Lobby} lobby
 * @param {() => unknown} back Shows the list again.
 * @param {string} [news]
 */
export function showDetails(campaign, lobby, back, news) {
  const { id } = campaign;
  const problem = el("p", { role: "alert", hidden: true });
  /** @param {unknown} error */
  const report = (error) =>
    Object.assign(problem, { hidden: false, textContent: messageOf(error) });
  const name = el("input", {
    value: campaign.name ?? "",
    placeholder: titleOf({ ...campaign, name: undefined }),
    maxLength: MAX_NAME_LENGTH,
    "aria-label": "The campaign's name",
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    await lobby.campaigns.rename(id, name.value).then(() => {
      dialog.close();
      back();
    }, report);
  }

  const onExport = () => exportFile(id, lobby).catch(report);
  const dialog = openDialog(
    titleOf(campaign),
    news && el("p", { role: "status" }, news),
    el("p", { class: "muted" }, describe(campaign, lobby.site.rooms.userId())),
    characterChoices(campaign, lobby),
    el("form", { class: "field", onsubmit }, name, el("button", null, "Rename")),
    problem,
    el(
      "div",
      { class: "row" },
      el("button", { type: "button", onclick: onExport }, "Export"),
      choice("Delete", () => confirmDeletion(campaign, lobby, back), { class: "danger" }),
      choice("Back", back),
    ),
  );
}

/**
 * A player is someone else at each address, so in a campaign from another one it has to say which
 * character is its own.
 * @param {Campaign} campaign
 * @param {Lobby} lobby
 */
function characterChoices({ id, summary }, lobby) {
  if (!summary) return undefined;
  const userId = lobby.site.rooms.userId();
  const people = summary.characters.filter((character) => !isBot(character));
  const others = people.filter((character) => character.userId !== userId).reverse();
  const isKnown = others.length < people.length;
  const claims = others.map((character) => {
    const carried = character.items.length > 0 ? `, with ${character.items.join(", ")}` : "";
    const label = `Play as ${nameOf(character)}: level ${character.level}${carried}`;
    return choice(label, () => lobby.playHere(id, { playAs: character.userId }));
  });
  const choices = isKnown
    ? [choice("Play", () => lobby.playHere(id), { class: "primary" }), ...claims]
    : [...claims, choice("Play as a new character", () => lobby.playHere(id))];
  const warning = isKnown
    ? "Playing as someone else swaps your character for theirs, also when you meet again."
    : "Which character is yours? At this address you have none in it yet.";
  return [
    claims.length > 0 && el("p", null, warning),
    el("div", { class: "choices characters" }, choices),
  ];
}

/**
 * @param {Campaign} campaign
 * @param {Lobby} lobby
 * @param {() => unknown} back
 */
function confirmDeletion(campaign, lobby, back) {
  async function remove() {
    try {
      await lobby.deleteCampaign(campaign);
      back();
    } catch (error) {
      showDetails(campaign, lobby, back, `It was not deleted: ${messageOf(error)}`);
    }
  }
  openDialog(
    `Delete ${titleOf(campaign)}?`,
    el("p", null, "This browser's copy is gone for good. Friends keep theirs."),
    el(
      "div",
      { class: "row" },
      choice("Keep it", back, { class: "primary" }),
      choice("Delete for good", remove, { class: "danger" }),
    ),
  );
}
