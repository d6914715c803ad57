import assert from "node:assert/strict";
import { join } from "torchpass";
import { openRoom } from "torchpass/rooms";
import { openPage } from "../browser/support.js";
import { until } from "../helpers.js";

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
