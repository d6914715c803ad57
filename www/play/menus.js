import { choice, openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { showCampaigns } from "./campaigns.js";
import { changeSettings, MAX_BOTS, settings } from "./settings.js";

/** @typedef {import("./lobby.js").Lobby} Lobby */

const MAX_NAME_LENGTH = 24;

/** What it does, then on keyboard and mouse, on a gamepad and by touch. */
const CONTROLS = [
  ["Move", "WASD or arrows", "Left stick", "Drag on the left"],
  ["Attack the nearest", "Space", "X or RT", "Hold on the right"],
  ["Aim and attack", "Left click", "Right stick", "Drag on the right"],
  ["Take, open, revive, possess", "E or right click", "A", "Gold button"],
  ["Drink a potion", "F", "Y", "Drink"],
  ["Rest", "R", "B", "Rest"],
  ["Release", "X", "RB", "Release"],
  ["Swap hands", "Q", "LB", "Tap a hand"],
  ["Drop", "G", "In the bag", "Tap a hand"],
  ["Bag", "I, or 1 to 9", "Select", "Bag"],
  ["Chat", "Enter or T", "", "Chat"],
  ["Party, map", "P, M", "In the menu", "Tap them"],
  ["Menu", "Escape", "Start", "Menu"],
];

/**
 * @param {Lobby} lobby
 * @param {import("./games.js").Game} game
 * @param {import("#player/hud/index.js").Hud} hud
 */
export function showMenu(lobby, game, hud) {
  const autopilot = Boolean(game.session.view().autopilot);
  const choices = [
    choice("Back to the game", undefined, { class: "primary" }),
    choice("Invite a friend", () => lobby.invite()),
    choice(autopilot ? "Take over" : "Let a bot play for me", () => lobby.setAutopilot(!autopilot)),
    choice("Party and scores", () => hud.openParty()),
    choice("Map", () => hud.minimap.toggle()),
    choice("Controls", showControls),
    choice("Change name", () => showRename(lobby)),
    game.room
      ? choice("Leave the room", () => lobby.playHere())
      : choice("Campaigns", () => showCampaigns(lobby)),
    !game.room &&
      stepper(
        () => `Bot teammates: ${lobby.bots}`,
        () => lobby.setBots(lobby.bots > 0 ? lobby.bots - 1 : MAX_BOTS),
      ),
    stepper(
      () => `Sound: ${settings.sound ? "on" : "off"}`,
      () => changeSettings({ sound: !settings.sound }),
    ),
  ];
  const note = el("p", { class: "muted" }, "The game goes on while this is open.");
  openDialog("Menu", el("div", { class: "choices" }, choices), note).classList.add("narrow");
}

/**
 * A button that steps through a setting's values.
 * @param {() => string} label
 * @param {() => unknown} step
 */
function stepper(label, step) {
  const button = el("button", { type: "button" }, label());
  button.addEventListener("click", () => {
    step();
    button.textContent = label();
  });
  return button;
}

function showControls() {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, [first, ...rest]) =>
    el("tr", null, el("th", null, first), ...rest.map((cell) => el(tag, null, cell)));
  const head = row("th", ["", "Keyboard", "Gamepad", "Touch"]);
  const table = el("table", { class: "sheet" }, head, ...CONTROLS.map((cells) => row("td", cells)));
  openDialog("Controls", table, choice("Close")).classList.add("wide");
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
