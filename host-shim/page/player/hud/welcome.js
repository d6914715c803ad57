import { el } from "../dom.js";
import { hudButton } from "./widgets.js";

/** @typedef {import("torchpass").View} View */

/** One line for each device; the style sheet shows the one in use. */
function basics() {
  return [
    el("p", { class: "on-keyboard" }, "WASD moves. Click or Space attacks."),
    el("p", { class: "on-touch" }, "Left thumb moves. Right thumb attacks."),
    el("p", { class: "on-gamepad" }, "Left stick moves. X attacks."),
  ];
}

/**
 * Shown while the autopilot is on.
 * @param {import("./index.js").Player} player
 */
export function welcomeCard({ setAutopilot, invite }) {
  const element = el(
    "section",
    { class: "welcome covers", "aria-label": "Welcome", hidden: true },
    el("h2", null, "A bot is playing for you"),
    basics(),
    el(
      "div",
      { class: "row" },
      hudButton("Take over", () => setAutopilot(false), { class: "primary" }),
      invite && hudButton("Invite a friend", invite),
    ),
  );
  return { element, update: (/** @type {View} */ view) => (element.hidden = !view.autopilot) };
}

/** Tells a player who is in control how to play, until they first move. */
export function firstSteps() {
  const element = el("div", { class: "first-steps", hidden: true }, basics());
  let viewsInControl = 0;
  let hasMoved = false;
  return {
    element,
    /** @param {View} view */
    update({ me, autopilot }) {
      viewsInControl = me && !autopilot ? viewsInControl + 1 : 0;
      // The first view may still show the autopilot's last stride.
      const inControl = viewsInControl > 1;
      hasMoved ||= inControl && Boolean(me?.moving);
      element.hidden = hasMoved || !inControl;
    },
  };
}
