import { el, setText } from "./dom.js";

/** @typedef {{ characters: number, bytes: number }} Limit */

/**
 * The module's own limits, which it enforces. They are here so that a box can show them.
 * @type {Limit}
 */
export const CHAT_LIMIT = { characters: 200, bytes: 480 };
/** @type {Limit} */
export const NAME_LIMIT = { characters: 24, bytes: 64 };

const SHOWN_FROM_SHARE = 0.7;

/**
 * Keeps a box from being sent while its text is too long, and cuts nothing. Returns a counter to
 * put beside it, which shows as the limit nears. Code that sets the text fires `input` after it.
 * @param {HTMLInputElement} input
 * @param {Limit} limit
 */
export function limitText(input, limit) {
  const counter = el("output", { class: "counter", "aria-label": "Length", "aria-live": "off" });
  input.addEventListener("input", () => {
    const text = input.value.trim();
    const count = [...text].length;
    const most = mostLike(text, limit);
    setText(counter, count >= most * SHOWN_FROM_SHARE ? `${count} / ${most}` : "");
    counter.classList.toggle("over", count > most);
    input.setCustomValidity(count > most ? `Too long: ${most} of these characters fit.` : "");
  });
  return counter;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function setBoxText(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

/**
 * How many characters like those of `text` fit. It is exact once the text is too long.
 * @param {string} text
 * @param {Limit} limit
 */
function mostLike(text, { characters, bytes }) {
  const { read, written } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  const fitting = [...text.slice(0, read)].length;
  if (read < text.length) return Math.min(characters, fitting);
  return written === 0 ? characters : Math.min(characters, Math.floor((fitting * bytes) / written));
}
