import { closeDialogs } from "#player/dialog.js";
import { el } from "#player/dom.js";

/** @typedef {{ code?: string, text: string }} Stop A `RoomError`'s code, or a view's `link`. */

/** @type {Record<string, string>} */
const TITLES = {
  roomFull: "The room is full",
  noSuchRoom: "There is no such room",
  wrongVersion: "Wrong version",
  wrongWorld: "Wrong world",
  elsewhere: "Playing somewhere else",
  anotherTab: "Playing in another tab",
  serverGone: "The server is gone",
  disconnected: "Disconnected",
  refused: "The room refused",
  unreachable: "Your friends cannot be reached",
  unsupported: "This page cannot play with friends",
};

/** @param {HTMLElement} root */
export function showWaiting(root, text = "Connecting…") {
  root.replaceChildren(el("p", { class: "splash", role: "status" }, text));
}

/**
 * Says why there is no game, and offers the ways on.
 * @param {HTMLElement} root
 * @param {Stop} stop
 * @param {import("./lobby.js").Lobby} lobby
 */
export function showStop(root, { code = "", text }, lobby) {
  /** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
  const button = (label, onclick) => el("button", { type: "button", onclick }, label);
  const buttons = [
    code === "elsewhere" && button("Join as a second player", () => lobby.joinAsAnother()),
    code === "anotherTab" && button("Play here instead", () => lobby.takeOverFromTab()),
    code === "anotherTab" && button("Start a new campaign", () => lobby.playHere(null)),
    code === "wrongVersion" && button("Reload", () => location.reload()),
    code !== "wrongVersion" && button("Try again", () => lobby.open()),
    code === "noSuchRoom" &&
      lobby.canReopen &&
      button("Open this room yourself", () => lobby.reopen()),
    code in TITLES &&
      code !== "anotherTab" &&
      button("Play on this device", () => lobby.playHere()),
  ].flatMap((shown) => shown || []);
  closeDialogs();
  root.replaceChildren(
    el(
      "section",
      { class: "stop panel", role: "alert", "data-menu": "" },
      el("h1", null, TITLES[code] ?? "The game has stopped"),
      el("p", null, text),
      el("div", { class: "row" }, buttons),
    ),
  );
  buttons[0].className = "primary";
  buttons[0].focus();
}
