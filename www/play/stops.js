import { closeDialogs } from "#player/dialog.js";
import { el } from "#player/dom.js";

/** @import { Lobby } from "./lobby.js" */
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
  removed: "Removed from the room",
  locked: "The room is locked",
  wrongPassword: "Password",
};

const KEEP_PLAYING = "Keep playing";

/** @param {HTMLElement} root */
export function showWaiting(root, text = "Connecting…") {
  root.replaceChildren(el("p", { class: "splash", role: "status" }, text));
}

/**
 * The ways on, each with its label. The first leads to a game, whatever has become of the room.
 * @param {string} code
 * @param {Lobby} lobby
 * @returns {([string, () => unknown] | false)[]}
 */
function waysOn(code, lobby) {
  /** @type {Record<string, [string, () => unknown]>} */
  const { again, alone, reload } = {
    again: ["Try again", () => lobby.open()],
    alone: ["Play on this device", () => lobby.playHere()],
    reload: ["Reload", () => location.reload()],
  };
  if (code === "anotherTab") {
    return [
      ["Play here instead", () => lobby.takeOverFromTab()],
      ["Start a new campaign", () => lobby.playHere(null)],
      again,
    ];
  }
  if (lobby.linkedRoom === undefined) return [again];
  switch (code) {
    case "elsewhere":
      return [["Join as a second player", () => lobby.joinAsAnother()], again, alone];
    case "wrongVersion":
      // If a reload has not helped, it is the others who run the old version.
      return wasReloaded() ? [alone, reload] : [reload, alone];
    case "wrongPassword":
      return [alone];
    case "removed":
      return [lobby.canReclaim && ["Take the room back", () => lobby.reclaim()], alone, again];
    case "noSuchRoom":
      return [alone, again, lobby.canReopen && ["Open this room yourself", () => lobby.reopen()]];
    case "locked":
    case "unsupported":
      return [alone, again];
    default:
      return [[KEEP_PLAYING, () => lobby.keepPlaying()], again, alone];
  }
}

function wasReloaded() {
  const [entry] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (entry)?.type === "reload";
}

/** @param {Lobby} lobby */
function passwordForm(lobby) {
  const field = el("input", { type: "password", required: true, "aria-label": "Password" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    void lobby.joinWithPassword(field.value);
  }
  return el("form", { class: "field", onsubmit }, field, el("button", null, "Join"));
}

/**
 * Says why there is no game, and offers the ways on.
 * @param {HTMLElement} root
 * @param {Stop} stop
 * @param {Lobby} lobby
 */
export function showStop(root, { code = "", text }, lobby) {
  const ways = waysOn(code, lobby).filter((way) => way !== false);
  const buttons = ways.map(([label, onclick]) => el("button", { type: "button", onclick }, label));
  const hint = `“${KEEP_PLAYING}” joins the room if it can, and else plays on this device.`;
  const panel = el(
    "section",
    { class: "stop panel", role: "alert", "data-menu": "" },
    el("h1", null, TITLES[code] ?? "The game has stopped"),
    el("p", null, text),
    code === "wrongPassword" && passwordForm(lobby),
    ways[0][0] === KEEP_PLAYING && el("p", { class: "muted" }, hint),
    el("div", { class: "row" }, buttons),
  );
  closeDialogs();
  root.replaceChildren(panel);
  panel.querySelector("button")?.classList.add("primary");
  /** @type {HTMLElement} */ (panel.querySelector("input, button")).focus();
}
