import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { join } from "torchpass";
import { openRoom } from "torchpass/rooms";
import { openPage, PATIENCE_MS } from "../browser/support.js";

async function until(read) {
  for (const startMs = performance.now(); performance.now() - startMs < PATIENCE_MS;) {
    const value = read();
    if (value) return value;
    await pause(100);
  }
  assert.fail(`still false: ${read}`);
}

/** A browser joins a room in the server's own world and walks, and the room's owner sees it. */
export async function assertPlayable(context, url) {
  const response = await fetch(new URL("world.tpworld", url));
  assert.equal(response.status, 200);
  const world = new Uint8Array(await response.arrayBuffer());
  const transport = await openRoom({ server: url, name: "Owner", behaviour: "dungeon", world });
  const owner = await join({ transport });
  context.after(() => owner.leave());

  const { page, errors, close } = await openPage({ url, path: `/?room=${transport.id}` });
  context.after(close);
  const visitor = () => owner.view().entities?.find((entity) => entity.type === "player");
  const start = await until(visitor);
  await page.locator("canvas").first().waitFor();
  await page.keyboard.down("ArrowRight");
  await until(() => visitor()?.x > start.x + 0.25);
  assert.deepEqual(errors, []);
}
