// What all the stores share.

import { checkBytes, checkObject, wrongArgument } from "../checks.js";

/** @import { Save } from "../types.js" */

/** @typedef {{ campaign: string, revision: number, savedAtMs: number }} Stamped */

/** A campaign becomes part of a file name, so it can hold no path. */
const CAMPAIGN = /^[\w-]{1,64}$/;

let lastStampMs = 0;

/** @param {Save} save */
export function checkSave(save) {
  checkObject("save", save);
  if (typeof save.campaign !== "string" || !CAMPAIGN.test(save.campaign)) {
    throw wrongArgument("campaign", '1 to 64 letters, digits, "_" or "-"', save.campaign);
  }
  if (!Number.isSafeInteger(save.revision) || save.revision < 0) {
    throw wrongArgument("revision", "a whole number, 0 or more", save.revision);
  }
  checkBytes("bytes", save.bytes);
}

/** The time of a write; never the same twice, so that "newest" has one meaning. */
export function stampMs() {
  lastStampMs = Math.max(Date.now(), lastStampMs + 1);
  return lastStampMs;
}

/**
 * The highest revision of each campaign, the last written first.
 *
 * @template {Stamped} Entry
 * @param {Entry[]} entries
 */
export function newestFirst(entries) {
  const rising = [...entries].sort((a, b) => a.revision - b.revision);
  const highest = new Map(rising.map((entry) => [entry.campaign, entry]));
  return [...highest.values()].sort((a, b) => b.savedAtMs - a.savedAtMs);
}

/**
 * When each campaign was last written.
 *
 * @param {Stamped[]} entries
 */
export function datesOf(entries) {
  return new Map(newestFirst(entries).map(({ campaign, savedAtMs }) => [campaign, savedAtMs]));
}
