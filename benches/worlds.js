// Times the world compiler below and past its limits. Usage: node benches/worlds.js
// Each case runs in a process of its own, so that its peak memory is its own.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { compilePath } from "../host-shim/node/disk.js";

const TILESET = `<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="plain.png"/></tileset>`;

const map = (side, body) =>
  `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="16" tileheight="16">
  ${TILESET}${body}</map>`;

const packed = (compression, bytes) =>
  `<layer><data encoding="base64" compression="${compression}">${bytes.toString("base64")}</data></layer>`;

/** Three layers of CSV, one of them scattered walls, and rats spread over the map. */
function level(side, objects) {
  const layer = (name, gid) => {
    const cells = Array.from({ length: side * side }, (_, index) => gid(index));
    return `<layer name="${name}"><data encoding="csv">${cells.join()}</data></layer>`;
  };
  const scattered = (index, every) => (Math.imul(index, 2654435761) >>> 8) % every === 0;
  const rats = Array.from({ length: objects }, (_, index) => {
    const [x, y] = [index * 7, index * 13].map((tile) => (tile % side) * 16 + 8);
    return `<object type="${index ? "monster" : "spawn"}" name="rat" x="${x}" y="${y}"/>\n`;
  });
  const layers = [
    layer("floor", () => 1),
    layer("moss", (index) => (scattered(index, 3) ? 1 : 0)),
    layer("collision", (index) => (scattered(index + 1, 10) ? 2 : 0)),
  ];
  return map(side, `${layers.join("")}<objectgroup>${rats.join("")}</objectgroup>`);
}

/** Blocks that each repeat a byte 128 Ki times, after a header that asks for a 64 MiB window. */
const zstdRuns = (count) => Buffer.from(`28b52ffd0080${"02001000".repeat(count)}`, "hex");

const CASES = {
  "8×8, 1 object": () => level(8, 1),
  "102×102, 80 objects": () => level(102, 80),
  "324×324, 819 objects": () => level(324, 819),
  "512×512, 5,000 objects": () => level(512, 5000),
  "1,024×1,024, 8,192 objects": () => level(1024, 8192),
  "declares 2 billion tiles a side": () => map(2e9, ""),
  "200 layers of 1,024×1,024": () =>
    map(1024, packed("zlib", deflateSync(Buffer.alloc(4 << 20))).repeat(200)),
  "zlib that inflates to 256 MiB": () =>
    map(1024, packed("zlib", deflateSync(Buffer.alloc(256 << 20)))),
  "zstd that inflates to 12 GiB": () => map(1024, packed("zstd", zstdRuns(100_000))),
  "templates that include each other": () =>
    map(8, '<objectgroup><object template="a.tx"/></objectgroup>'),
  "100,000 objects": () => level(64, 100_000),
  "100,000 objects in JSON": () => {
    const object = { id: 1, name: "rat", type: "monster", x: 8, y: 8, width: 0, visible: true };
    const layers = [{ type: "objectgroup", objects: Array(100_000).fill(object) }];
    return JSON.stringify({ width: 8, height: 8, tilewidth: 16, tileheight: 16, layers });
  },
  "a million nested groups": () => '{"layers":['.repeat(1e6) + "]}".repeat(1e6),
};

async function measure(path) {
  const compile = (file) =>
    compilePath(file).then(
      () => "compiled",
      () => "refused",
    );
  // Loading the module is the same for every case, and is left out of the time.
  await compile(`${path}.absent`);
  const startMs = performance.now();
  const result = await compile(path);
  const ms = Math.round(performance.now() - startMs);
  const peakMiB = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(JSON.stringify({ result, ms, peakMiB }));
}

/** A child's peak memory starts from its parent's, so the large texts are made in a child too. */
function inChild(...args) {
  return execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args]).toString();
}

function measureAll() {
  const folder = mkdtempSync(join(tmpdir(), "torchpass-bench-"));
  const path = join(folder, "map.tmx");
  try {
    copyFileSync(new URL("../worlds/arena/plain.png", import.meta.url), join(folder, "plain.png"));
    writeFileSync(join(folder, "a.tx"), '<template><object template="b.tx"/></template>');
    writeFileSync(join(folder, "b.tx"), '<template><object template="a.tx"/></template>');
    const rows = Object.keys(CASES).map((name) => {
      inChild("write", path, name);
      const runs = [1, 2, 3].map(() => JSON.parse(inChild("measure", path)));
      return [name, runs.sort((a, b) => a.ms - b.ms)[1]];
    });
    console.table(Object.fromEntries(rows));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [step, path, name] = process.argv.slice(2);
if (step === "write") writeFileSync(path, CASES[name]());
else if (step === "measure") await measure(path);
else measureAll();
