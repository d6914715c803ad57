import { choice, openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { limitText, NAME_LIMIT } from "#player/text-limit.js";
import { showCampaigns } from "./campaigns/index.js";
import { askForCode } from "./invitations.js";
import { MAX_BOTS } from "./settings.js";

/** @typedef {import("./lobby.js").Lobby} Lobby */

/**
 * What the page adds to the player's menu.
 * @param {Lobby} lobby
 * @param {import("./games.js").Game} game
 * @returns {import("torchpass/player").MenuEntry[]}
 */
export function menuEntries(lobby, game) {
  const rename = { label: "Change name", choose: () => showRename(lobby) };
  const campaigns = { label: "Campaigns", choose: () => showCampaigns(lobby) };
  const again = { label: "Start the match again", choose: () => confirmNewMatch(game) };
  const { role, match } = game.session.view();
  const owners = role === "owner" && match?.mode !== "open" ? [again] : [];
  const leave = { label: "Leave the room", choose: () => lobby.playHere() };
  if (game.room) return [rename, campaigns, ...owners, leave];
  const { idIn } = lobby.site.rooms;
  const join = (/** @type {string} */ id) => lobby.joinRoom(id);
  const rejoin = { label: "Rejoin the room", choose: () => lobby.rejoin() };
  return [
    ...(lobby.canRejoin ? [rejoin] : []),
    ...(idIn ? [{ label: "Join a friend", choose: () => askForCode(idIn, join) }] : []),
    rename,
    campaigns,
    ...owners,
    {
      label: () => `Bot teammates: ${lobby.bots}`,
      choose: () => lobby.setBots(lobby.bots > 0 ? lobby.bots - 1 : MAX_BOTS),
    },
  ];
}

/** @param {import("./games.js").Game} game */
function confirmNewMatch({ session }) {
  openDialog(
    "Start the match again?",
    el("p", null, "The party goes back to the first level. Everyone keeps their level and items."),
    el(
      "div",
      { class: "row" },
      choice("Play on", undefined, { class: "primary" }),
      choice("Start again", () => session.act({ type: "newMatch" })),
    ),
  );
}

/** @param {Lobby} lobby */
function showRename(lobby) {
  const name = el("input", {
    value: lobby.name,
    required: true,
    pattern: ".*\\S.*",
    "aria-label": "Your name",
  });
  const save = el("button", { class: "primary" }, "Save");
  const onsubmit = () => lobby.rename(name.value.trim());
  const parts = [name, limitText(name, NAME_LIMIT), save];
  openDialog("Your name", el("form", { method: "dialog", class: "field", onsubmit }, parts));
  name.select();
}
