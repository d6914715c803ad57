import { openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { limitText, NAME_LIMIT } from "#player/text-limit.js";
import { showCampaigns } from "./campaigns.js";
import { askForCode } from "./invitations.js";
import { MAX_BOTS, settings } from "./settings.js";

/** @typedef {import("./lobby.js").Lobby} Lobby */

/**
 * What the page adds to the player's menu.
 * @param {Lobby} lobby
 * @param {import("./games.js").Game} game
 * @returns {import("torchpass/player").MenuEntry[]}
 */
export function menuEntries(lobby, game) {
  const rename = { label: "Change name", choose: () => showRename(lobby) };
  if (game.room) return [rename, { label: "Leave the room", choose: () => lobby.playHere() }];
  const { idIn } = lobby.site.rooms;
  const join = (/** @type {string} */ id) => lobby.joinRoom(id);
  return [
    ...(idIn ? [{ label: "Join a friend", choose: () => askForCode(idIn, join) }] : []),
    rename,
    { label: "Campaigns", choose: () => showCampaigns(lobby) },
    {
      label: () => `Bot teammates: ${lobby.bots}`,
      choose: () => lobby.setBots(lobby.bots > 0 ? lobby.bots - 1 : MAX_BOTS),
    },
  ];
}

/** @param {Lobby} lobby */
function showRename(lobby) {
  const name = el("input", {
    value: settings.name,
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
