// Plays a recording through in a worker, which a page can stop, before the page itself runs it.

import { outOfTime, STALL_LIMIT_MS } from "./time-limit.js";

/**
 * Resolves if every call returned in time, whether or not the hashes matched.
 *
 * @param {Uint8Array} bytes
 * @param {number} timeLimitMs
 * @returns {Promise<void>}
 */
export async function tryInWorker(bytes, timeLimitMs) {
  const worker = new Worker(new URL("./trial-worker.js", import.meta.url), { type: "module" });
  const deadlineMs = performance.now() + timeLimitMs;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  try {
    await new Promise((resolve, reject) => {
      const waitForProgress = () => {
        clearTimeout(timer);
        const waitMs = Math.min(deadlineMs - performance.now(), STALL_LIMIT_MS);
        timer = setTimeout(() => reject(outOfTime()), waitMs);
      };
      worker.onmessage = ({ data }) => (data === "done" ? resolve(undefined) : waitForProgress());
      worker.onerror = () => reject(new Error("the worker that tries a recording did not run"));
      worker.postMessage(bytes);
      waitForProgress();
    });
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}
