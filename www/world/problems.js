// A world's errors and warnings. They stay until they are closed, or the next build replaces them.

import { choice, closeDialogs, openDialog } from "#player/dialog.js";
import { el, messageOf } from "#player/dom.js";

const WARNED = "The world loaded, with warnings";

/** @type {HTMLDialogElement | undefined} */
let shown;

export function closeProblems() {
  shown?.close();
}

/** @param {unknown} error */
export function showFailure(error) {
  showModal("That world has problems", messageOf(error).split("\n").filter(Boolean));
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  showModal(WARNED, warnings);
}

/**
 * Shows them beside the game, so that a creator who has just saved can play on.
 * @param {string[]} warnings
 */
export function showWarningsAside(warnings) {
  closeProblems();
  const props = { class: "aside stays", "aria-label": WARNED, open: true };
  const dialog = el("dialog", props, el("h2", null, WARNED), listOf(warnings), choice("Close"));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append((shown = dialog));
}

/**
 * @param {string} title
 * @param {string[]} problems
 */
function showModal(title, problems) {
  closeDialogs();
  closeProblems();
  shown = openDialog(title, listOf(problems), choice("Close"));
  shown.classList.add("stays");
}

/** @param {string[]} problems */
function listOf(problems) {
  const lines = problems.map((problem) => el("li", null, problem));
  return el("ul", { class: "problems" }, lines);
}
