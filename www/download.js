import { el } from "#player/dom.js";

/** Long enough for the browser to have begun the download. */
const LINK_LIFETIME_MS = 60_000;

/** @param {{ name: string, bytes: Uint8Array }} file */
export function downloadFile({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS);
}
