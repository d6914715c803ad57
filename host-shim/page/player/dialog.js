import { el } from "./dom.js";

/**
 * Opens a modal dialog, which removes itself when closed. The browser keeps focus inside it and
 * closes it on Escape. A tap beside it closes it too.
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 */
export function openDialog(title, ...content) {
  const dialog = el("dialog", { "aria-label": title }, el("h2", null, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y, detail }) => {
    // The second half of a double click on the button that opened it.
    if (detail > 1) return;
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  // The browser scrolls to the first button, which may be the last thing in a long dialog.
  dialog.scrollTop = 0;
  return dialog;
}

/**
 * A button that closes the dialog it is in, and then acts.
 * @param {string} label
 * @param {() => unknown} [then]
 * @param {Record<string, unknown>} [props]
 */
export function choice(label, then, props) {
  const button = el("button", { type: "button", ...props }, label);
  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    then?.();
  });
  return button;
}

/** One of class `stays` is left for the user to close. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.classList.contains("stays")) dialog.close();
  }
}
