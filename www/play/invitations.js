import { choice, openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";

/** @import { Room, Rooms } from "./site.js" */

const TITLE = "Invite a friend";

const SLOW_MS = 4000;

/** Stands in for the invitation while the room opens. Closing it gives up. */
export function showOpening() {
  const status = el("p", { role: "status" }, "Opening a room…");
  const progress = el("progress", { "aria-label": "Opening a room", style: { width: "100%" } });
  const dialog = openDialog(TITLE, status, progress, choice("Cancel"));
  const timer = setTimeout(() => status.append(" It is slow to answer. Still trying."), SLOW_MS);
  dialog.addEventListener("close", () => clearTimeout(timer));
  return dialog;
}

/**
 * @param {Room} room
 * @param {Rooms} rooms
 */
export function showInvitation({ id, canInvite }, rooms) {
  const fields = [copyField("Invitation link", rooms.addressOf(id))];
  if (rooms.idIn) fields.push(copyField("Invitation code", id));
  // In a frame the link is the frame's own, and not the page that friends know.
  if (window.top !== window) fields.reverse();
  const ways = rooms.idIn
    ? "Anyone who opens this link, or gives this code to “Join a friend” in their menu,"
    : "Anyone with this link";
  const onlyHere = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  openDialog(
    TITLE,
    el("p", null, `${ways} joins your campaign. If you leave, they play on.`),
    fields,
    canInvite === false &&
      el(
        "p",
        { role: "alert" },
        "The service through which players find each other is not answering. The game goes on, " +
          "but nobody new can join until it is back.",
      ),
    onlyHere &&
      el("p", { class: "muted" }, `This address works only on this computer. ${rooms.localAdvice}`),
    onlyHere &&
      el(
        "p",
        { class: "muted" },
        `Your campaigns are kept for ${location.origin}. To host from another address, export ` +
          "this one under Menu, Campaigns, and import it there.",
      ),
    choice("Back to the game"),
  );
  fields[0].querySelector("input")?.select();
}

/**
 * @param {string} label
 * @param {string} value
 */
function copyField(label, value) {
  const field = el("input", { value, readOnly: true, "aria-label": label });
  const copy = el("button", { type: "button", class: "primary" }, "Copy");
  copy.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value);
      copy.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard of its own.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  });
  return el("div", { class: "field" }, field, copy);
}

/**
 * Asks for a friend's code or link. A mistyped one leaves the running game alone.
 * @param {NonNullable<Rooms["idIn"]>} idIn
 * @param {(id: string) => unknown} join
 */
export function askForCode(idIn, join) {
  const field = el("input", { "aria-label": "Code or link", autocomplete: "off", required: true });
  field.spellcheck = false;
  const problem = el("p", { role: "alert", hidden: true });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    const id = idIn(field.value);
    if (id) return void join(id);
    event.preventDefault();
    problem.hidden = false;
    problem.textContent = "That is not a whole code or link. Ask your friend to copy it again.";
  }
  const submit = el("button", { class: "primary" }, "Join");
  openDialog(
    "Join a friend",
    el("p", null, "Type or paste what Invite shows on your friend's screen."),
    el("form", { method: "dialog", class: "field", onsubmit }, field, submit),
    problem,
    choice("Close"),
  );
}
