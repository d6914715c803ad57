import { el } from "#player/dom.js";

/** @typedef {{ name: string, bytes: Uint8Array }} RecordingFile */

/** Long enough for the browser to have begun the download. */
const LINK_LIFETIME_MS = 60_000;

/**
 * The recording that was last made or opened. It lasts while the user moves between pages.
 * @type {RecordingFile | undefined}
 */
export let latest;

/**
 * @param {Uint8Array} bytes
 * @param {string} [name]
 */
export function keepRecording(bytes, name) {
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "-");
  latest = { name: name ?? `torchpass-${time}.tprec`, bytes };
  return latest;
}

/** @param {RecordingFile} file */
export function download({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS);
}
