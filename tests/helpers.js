// What the JavaScript tests of every folder need: waiting, cleaning up, and the command line.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../host-shim/cli/torchpass.js", import.meta.url));

/** Tests wait for conditions, so a long limit costs nothing unless something is wrong. */
export const PATIENCE_MS = 120_000;

/** Waits until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check)) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** Repeats assertions until they hold, for what a later frame, packet or write brings about. */
export async function eventually(assertions) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await assertions();
    } catch (error) {
      if (error.code !== "ERR_ASSERTION" || performance.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

const cleanUps = new WeakMap();

/** Runs `cleanUp` when the test ends, the latest first, so that players leave before servers. */
export function atEnd(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      for (const step of cleanUps.get(t).reverse()) await step();
    });
  }
  cleanUps.get(t).push(cleanUp);
}

/** A folder that is removed when the test ends. */
export function temporaryFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "torchpass-")));
  atEnd(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
