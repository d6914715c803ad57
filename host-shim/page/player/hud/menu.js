import { choice } from "../dialog.js";
import { el, setText } from "../dom.js";

/** What it does, then on keyboard and mouse, on a gamepad and by touch. */
const CONTROLS = [
  ["Move", "WASD or arrows", "Left stick", "Drag on the left"],
  ["Attack the nearest", "Space", "X or RT", "Hold on the right"],
  ["Aim and attack", "Left click", "Right stick", "Drag on the right"],
  ["Abilities of a class", "1 to 4", "LB, LT, RB, right stick in", "Their buttons"],
  ["Take, open, talk, revive, possess", "E or right click", "A", "Gold button"],
  ["Answer", "1 to 9, or arrows and E", "Cross and A", "Tap it"],
  ["Leave a talk", "Escape", "B", "Leave"],
  ["Drink a potion", "F", "Y", "Drink"],
  ["Rest", "R", "B", "Rest"],
  ["Release", "X", "RB", "Release"],
  ["Swap hands", "Q", "LB", "Tap a hand"],
  ["Drop", "G", "In the bag", "Tap a hand"],
  ["Bag", "I, or Shift and 1 to 9", "Select", "Bag"],
  ["Chat", "Enter or T", "", "Chat"],
  ["Party, map, quests", "P, M, L", "In the menu", "Tap them"],
  ["Change class", "C", "In the menu", "In the menu"],
  ["Menu", "Escape", "Start", "Menu"],
];

/**
 * @param {import("./index.js").Player} player
 * @param {import("./index.js").Hud} hud
 */
export function showMenu({ view, dialogs, invite, setAutopilot, menuEntries, isPaused }, hud) {
  const { autopilot, me, classes } = view();
  const choices = [
    choice("Back to the game", undefined, { class: "primary" }),
    invite && choice("Invite a friend", invite),
    choice(autopilot ? "Take over" : "Let a bot play for me", () => setAutopilot(!autopilot)),
    choice("Party and scores", () => hud.openParty()),
    me?.quests && choice("Quests", () => hud.openQuests()),
    classes && choice(me?.class ? "Change class" : "Choose a class", () => hud.classes.open()),
    choice("Map", () => hud.minimap.toggle()),
    choice("Controls", () => showControls(dialogs)),
    ...menuEntries().map(({ label, choose }) =>
      typeof label === "string" ? choice(label, choose) : stepper(label, choose),
    ),
  ];
  const note = el("p", { class: "muted" }, "\u00a0");
  const dialog = dialogs.open("Menu", el("div", { class: "choices" }, choices), note);
  dialog.classList.add("narrow");
  dialog.dataset.pauses = "true";
  const update = () =>
    setText(note, `The game ${isPaused() ? "waits" : "goes on"} while this is open.`);
  return { dialog, panel: { update } };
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

/** @param {import("../dialogs.js").Dialogs} dialogs */
function showControls(dialogs) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, [first, ...rest]) =>
    el("tr", null, el("th", null, first), ...rest.map((cell) => el(tag, null, cell)));
  const head = row("th", ["", "Keyboard", "Gamepad", "Touch"]);
  const table = el("table", { class: "sheet" }, head, ...CONTROLS.map((cells) => row("td", cells)));
  const dialog = dialogs.open("Controls", table, choice("Close"));
  dialog.classList.add("wide");
  dialog.dataset.pauses = "true";
}
