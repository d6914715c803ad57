import { choice, openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { showCampaigns } from "./campaigns.js";
import { MAX_BOTS, settings } from "./settings.js";

/** @typedef {import("./lobby.js").Lobby} Lobby */

const MAX_NAME_LENGTH = 24;

/**
 * What the page adds to the player's menu.
 * @param {Lobby} lobby
 * @param {import("./games.js").Game} game
 * @returns {import("torchpass/player").MenuEntry[]}
 */
export function menuEntries(lobby, game) {
  const rename = { label: "Change name", choose: () => showRename(lobby) };
  if (game.room) return [rename, { label: "Leave the room", choose: () => lobby.playHere() }];
  return [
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
    maxLength: MAX_NAME_LENGTH,
    required: true,
    pattern: ".*\\S.*",
    "aria-label": "Your name",
  });
  const save = el("button", { class: "primary" }, "Save");
  const onsubmit = () => lobby.rename(name.value.trim());
  openDialog("Your name", el("form", { method: "dialog", class: "field", onsubmit }, name, save));
  name.select();
}

/** @param {string} address */
export function showInvitation(address) {
  const link = el("input", { value: address, readOnly: true, "aria-label": "Invitation link" });
  const copy = el("button", { type: "button", class: "primary" }, "Copy");
  copy.addEventListener("click", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(address);
      copy.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard of its own.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  });
  const onlyHere = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  openDialog(
    "Invite a friend",
    el("p", null, "Anyone with this link joins your campaign. If you leave, they play on."),
    el("div", { class: "field" }, link, copy),
    onlyHere &&
      el(
        "p",
        { class: "muted" },
        "This address works only on this computer. To let others in, start the server with ",
        el("code", null, "--host 0.0.0.0"),
        " and put this computer's network address in the link.",
      ),
    choice("Back to the game"),
  );
  link.select();
}
