import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * The new file appears whole or not at all.
 *
 * @param {string} target
 * @param {Uint8Array} bytes
 */
export async function replaceFile(target, bytes) {
  await mkdir(dirname(target), { recursive: true });
  const partial = join(dirname(target), `.${randomUUID()}.partial`);
  const file = await open(partial, "wx");
  try {
    await file.writeFile(bytes);
    await file.sync();
    await file.close();
    await rename(partial, target);
  } catch (error) {
    await file.close();
    await rm(partial, { force: true });
    throw error;
  }
}
