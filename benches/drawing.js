// Times the player's frames in Chromium with no GPU, in the shipped dungeon and in towns.
// Usage: node benches/drawing.js, after a build.

import { readFileSync } from "node:fs";
import { compile, layer, objects, png, point, tileset, tmx } from "../tests/browser/art-files.js";
import { openBarePage } from "../tests/browser/art-support.js";

const WINDOW = { width: 1280, height: 800 };
const WARM_UP_MS = 2000;
const MEASURED_MS = 10_000;
/** A frame that comes this long after the one before has missed its turn at 60 a second. */
const LATE_MS = 25;

const scatter = (x, y, salt) => (Math.imul(x * 73 + y * 9157 + salt, 2654435761) >>> 16) % 100;

/** Eight layers. Half of the ground is water, and there are trees to pass behind, and roofs. */
function town(side, tilePixels) {
  const colour = (x, y) => [(x * 5) % 256, (y * 7) % 256, (x + y) % 256];
  const patchy = (x, y) => [...colour(x, y), (x + y) % 5 < 2 ? 0 : 255];
  const frames = [0, 1, 2, 3].map((id) => `<frame tileid="${id}" duration="120"/>`).join("");
  const tile = { width: tilePixels, height: tilePixels };
  const cells = (name, gidAt) => layer(name, side, side, gidAt);
  const sprinkled = (salt, percent) => (x, y) =>
    scatter(x, y, salt) < percent && 100 + ((x + y) % 16);
  const map = tmx(side, side, [
    tileset(1, "solid.png", tile),
    tileset(50, "solid.png", {
      ...tile,
      inside: `<tile id="0"><animation>${frames}</animation></tile>`,
    }),
    tileset(100, "patchy.png", tile),
    tileset(200, "patchy.png", { width: tilePixels, height: 3 * tilePixels }),
    cells("ground", (x, y) => 1 + (scatter(x, y, 1) % 16)),
    cells("water", (x, y) => ((x + y) >> 3) % 2 && 50),
    cells("paths", sprinkled(2, 50)),
    cells("plants", sprinkled(3, 50)),
    cells("litter", sprinkled(4, 50)),
    cells("trees", (x, y) => scatter(x, y, 5) < 8 && 200),
    cells("roofs", (x, y) => x % 12 < 6 && y % 12 < 5 && 2),
    cells("over", sprinkled(6, 10)),
    objects([point("spawn", 8, 8)]),
  ]).replace(
    'tilewidth="16" tileheight="16"',
    `tilewidth="${tilePixels}" tileheight="${tilePixels}"`,
  );
  const [solid, holed] = [colour, patchy].map((paint) =>
    png(4 * tilePixels, 4 * tilePixels, paint),
  );
  return compile({ "town.tmx": map, "solid.png": solid, "patchy.png": holed });
}

/** Counts every canvas that is made, and keeps none alive. */
function watchCanvases() {
  const { getContext } = HTMLCanvasElement.prototype;
  const seen = new WeakSet();
  globalThis.canvases = [];
  HTMLCanvasElement.prototype.getContext = function (...args) {
    if (!seen.has(this)) globalThis.canvases.push(new WeakRef(this));
    seen.add(this);
    return getContext.apply(this, args);
  };
}

async function frameGaps(forMs) {
  const gaps = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < forMs;) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

/** The processor time of each task of the page's main thread, which other programs do not lengthen. */
function mainThreadTasksMs({ traceEvents }) {
  const thread = ({ pid, tid }) => `${pid} ${tid}`;
  const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread);
  const tasks = traceEvents.filter(
    (event) => event.name === "ThreadControllerImpl::RunTask" && mains.includes(thread(event)),
  );
  return tasks.map(({ tdur = 0 }) => tdur / 1000);
}

async function measure(name, world, action) {
  const { page, call, share, close } = await openBarePage(WINDOW);
  const tools = await page.context().newCDPSession(page);
  await page.evaluate(watchCanvases);
  await call("play", share(world), { hud: true });
  await call("act", action);
  await page.evaluate(frameGaps, WARM_UP_MS);
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  const gaps = await page.evaluate(frameGaps, MEASURED_MS);
  const tasksMs = mainThreadTasksMs(JSON.parse(await browser.stopTracing()));
  const workMs = tasksMs.reduce((sum, ms) => sum + ms) / gaps.length;
  const longMs = tasksMs.sort((a, b) => b - a)[Math.floor(gaps.length / 100)];
  await tools.send("HeapProfiler.collectGarbage");
  const pixels = await page.evaluate(() =>
    globalThis.canvases
      .flatMap((held) => held.deref() ?? [])
      .reduce((sum, it) => sum + it.width * it.height, 0),
  );
  await close();
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  const late = (100 * gaps.filter((gap) => gap > LATE_MS).length) / gaps.length;
  const mebibytes = (4 * pixels) / 2 ** 20;
  console.log(
    `| ${name} | ${rate.toFixed(1)} | ${late.toFixed(1)}% | ${workMs.toFixed(1)} ms | ${longMs.toFixed(1)} ms | ${mebibytes.toFixed(1)} MiB |`,
  );
}

const WALK = { type: "move", dir: [1, 0.6] };
const shipped = readFileSync(new URL("../dist/worlds/emberdeep.tpworld", import.meta.url));

console.log(
  "| World | Frames a second | Late frames | Work for a frame | 99th percentile | Canvases |\n|---|---|---|---|---|---|",
);
await measure("Emberdeep", shipped, { type: "autopilot", on: true, style: "teammate" });
await measure("Town of 256×256, 16-pixel tiles", await town(256, 16), WALK);
await measure("Town of 256×256, 32-pixel tiles", await town(256, 32), WALK);
await measure("Town of 1,024×1,024, 16-pixel tiles", await town(1024, 16), WALK);
