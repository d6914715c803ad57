import { downloadFile } from "../download.js";

/** @typedef {{ name: string, bytes: Uint8Array }} RecordingFile */

/**
 * The recording that was last made or opened. It lasts while the user moves between pages.
 * @type {RecordingFile | undefined}
 */
export let latest;

/** @type {Set<object>} The recorders and recordings that exist nowhere but in this page. */
const unsaved = new Set();

/** @param {BeforeUnloadEvent} event */
const askToStay = (event) => event.preventDefault();

/**
 * While anything is unsaved, the browser asks before the page is closed or reloaded.
 * @param {object} recording
 * @param {boolean} isUnsaved
 */
export function markUnsaved(recording, isUnsaved) {
  if (isUnsaved) unsaved.add(recording);
  else unsaved.delete(recording);
  if (unsaved.size > 0) addEventListener("beforeunload", askToStay);
  else removeEventListener("beforeunload", askToStay);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [name] That of the file that it came from. Without one, it was made here.
 */
export function keepRecording(bytes, name) {
  if (latest?.bytes === bytes) return latest;
  if (latest) markUnsaved(latest, false);
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "-");
  latest = { name: name ?? `torchpass-${time}.tprec`, bytes };
  markUnsaved(latest, name === undefined);
  return latest;
}

/** @param {RecordingFile} file */
export function download(file) {
  markUnsaved(file, false);
  downloadFile(file);
}

/** @type {((file: File) => unknown) | undefined} The Replay page's, while it is showing. */
let openOffer;
/** @type {File | undefined} */
let waitingOffer;

/**
 * Plays a file on the Replay page, whichever page it was dropped on.
 * @param {File} file
 */
export function offerRecording(file) {
  if (openOffer) return void openOffer(file);
  waitingOffer = file;
  location.hash = "replay";
}

/**
 * Sets what opens offered files from now on, and returns the one that was waiting.
 * @param {typeof openOffer} open
 */
export function takeOffers(open) {
  const waiting = waitingOffer;
  [openOffer, waitingOffer] = [open, undefined];
  return waiting;
}
