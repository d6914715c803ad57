import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { compilePath } from "../../host-shim/node/disk.js";
import { temporaryFolder } from "../helpers.js";
import { compile, layer, objects, png, swatches, tileset, tmx } from "./art-files.js";
import { barePage } from "./art-support.js";
import { writeFiles } from "./play-support.js";

/** Other games' maps, which cannot be kept in this project. */
const REAL_MAPS =
  process.env.TORCHPASS_REAL_MAPS ??
  fileURLToPath(new URL("../../../shared/real-towns", import.meta.url));

/** Qt and a canvas round differently when they blend. */
const TOLERANCE = 4;
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [1 << 31, 1 << 30, 1 << 29];

/** No two tiles are alike, and none is the same when flipped. */
const pattern = (x, y) => [
  (x * 37 + (y >> 2) * 11) % 256,
  (y * 13 + (x >> 2) * 29) % 256,
  (x >> 3) * 30,
];
const holed = (x, y) => ((x + y) % 7 === 0 ? [0, 0, 0, 0] : pattern(x + 5, y + 3));
const IMAGES = {
  "tiles.png": png(64, 32, pattern),
  "holed.png": png(64, 96, holed),
  "long.png": png(192, 16, pattern),
  "blocks.png": png(16, 16, (x, y) => [x < 8 ? 250 : 20, y < 8 ? 250 : 20, 90]),
};

const [WIDTH, HEIGHT] = [20, 12];
const cells = (gidAt, attributes, name = "more") => layer(name, WIDTH, HEIGHT, gidAt, attributes);
const mapOf = (parts, attributes) =>
  tmx(
    WIDTH,
    HEIGHT,
    [
      tileset(1, "tiles.png"),
      ...parts.filter(isTileset),
      GROUND,
      ...parts.filter((part) => !isTileset(part)),
    ],
    attributes,
  );
const isTileset = (part) => part.startsWith("<tileset");
const GROUND = cells((x, y) => 1 + ((x + 3 * y) % 8), "", "ground");
const TALL = tileset(20, "holed.png", { width: 32, height: 48 });
const scattered = (gid) => (x, y) => (x + y) % 3 === 0 && y > 2 && gid;
const image = (attributes) => `<imagelayer ${attributes}><image source="holed.png"/></imagelayer>`;
const collection = (tiles) =>
  `<tileset firstgid="40" name="loose" tilewidth="192" tileheight="16" columns="0">${tiles}</tileset>`;

/** Each with the share of pixels that may differ, which is only ever along a slanted edge. */
const MAPS = {
  "flipped and turned tiles, square or not": [
    mapOf([
      TALL,
      cells((x) => 2 | (x & 1 && FLIP_X) | (x & 2 && FLIP_Y) | (x & 4 && FLIP_DIAGONAL)),
      cells((x, y) => x % 4 === 0 && y % 5 === 4 && 21 | ((x / 4 + y) << 29)),
    ]),
  ],
  // On an image with holes: Tiled 1.8 wrongly darkens an opaque one by its tint's alpha.
  "opacity and tints, through groups": [
    mapOf([
      TALL,
      `<group opacity="0.8" tintcolor="#ff80c0">${cells(scattered(21), 'opacity="0.5" tintcolor="#c0ffff80"')}</group>`,
      cells((x, y) => x % 4 === 0 && y === 6 && 20, 'tintcolor="#4080ff"'),
    ]),
  ],
  "offsets of layers and tilesets, in pixels": [
    mapOf([
      tileset(20, "holed.png", { inside: '<tileoffset x="-5" y="7"/>' }),
      `<group offsetx="3" offsety="1">${cells(scattered(22), 'offsetx="9" offsety="21"')}</group>`,
    ]),
  ],
  ...Object.fromEntries(
    ["right-down", "right-up", "left-down", "left-up"].map((order) => [
      `large tiles in the order ${order}`,
      [
        mapOf(
          [TALL, cells((x, y) => x % 5 < 2 && y > 3 && y < 9 && 20 + ((x + y) % 4))],
          `renderorder="${order}"`,
        ),
      ],
    ]),
  ),
  "image layers, repeated or not": [
    mapOf([
      image('offsetx="40" offsety="9" opacity="0.7"'),
      image('offsetx="5" offsety="90" repeatx="1" tintcolor="#80ff80"'),
    ]),
  ],
  "a picture twelve cells long, across a multiple of sixteen": [
    mapOf([
      collection('<tile id="0"><image source="long.png"/></tile>'),
      cells((x, y) => x === 7 && y === 8 && 40),
    ]),
  ],
  "tile objects that are stretched, flipped or share a cell": [
    mapOf([
      tileset(20, "holed.png", { attributes: 'objectalignment="center"' }),
      objects([
        'gid="2" x="19" y="70" width="48" height="32"',
        `gid="${(3 | FLIP_X) >>> 0}" x="130" y="41" width="16" height="16"`,
        'gid="4" x="127" y="37" width="16" height="16"',
        'gid="21" x="200" y="100" width="32" height="32"',
        'gid="5" x="250" y="60" width="32" height="16" rotation="90"',
      ]),
    ]),
  ],
  "a tile object at a slant": [
    mapOf([
      tileset(20, "blocks.png"),
      objects(['gid="20" x="90" y="120" width="96" height="64" rotation="30"']),
    ]),
    // A pixel along its four sides and its two inner edges.
    (3 * (96 + 64)) / (WIDTH * HEIGHT * 16 * 16),
  ],
  "layers on a roof": [mapOf([cells(scattered(3), "", "roof"), cells((x) => x < 9 && 5)])],
};

test("the picture", async (t) => {
  const { call, share, errors } = await barePage(t);
  const folder = await writeFiles(temporaryFolder(t), IMAGES);

  /** Tiled draws the map at `path`, and the page draws `world`, which is by default the same map. */
  async function compare(path, { world, flags = [], ...moment } = {}) {
    const drawn = join(folder, "tiled.png");
    const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
    await promisify(execFile)("tmxrasterizer", ["--no-smoothing", ...flags, path, drawn], { env });
    world ??= (await compilePath(path)).bytes;
    return call("differingShare", share(world), share(readFileSync(drawn)), {
      tolerance: TOLERANCE,
      ...moment,
    });
  }
  const compareMap = async (map, options) =>
    compare(join(await writeFiles(folder, { "map.tmx": map }), "map.tmx"), options);
  const worldOf = (map, more) => compile({ ...IMAGES, ...more, "map.tmx": map });

  for (const [name, [map, allowed = 0]] of Object.entries(MAPS)) {
    await t.test(`is Tiled's for ${name}`, async () => {
      const differing = await compareMap(map);
      assert.ok(differing <= allowed, `${differing * 100}% of the pixels differ`);
    });
  }

  await t.test("is Tiled's at each frame of an animation, and not at another", async () => {
    const frames = [1, 5, 9].map((id) => `<frame tileid="${id}" duration="100"/>`).join("");
    const water = tileset(20, "holed.png", {
      inside: `<tile id="0"><animation>${frames}</animation></tile>`,
    });
    const map = mapOf([water, cells(scattered(20)), cells((x) => x % 2 && 23)]);
    const flags = ["--advance-animations", "150"];
    assert.equal(await compareMap(map, { flags, nowMs: 450 }), 0);
    assert.ok((await compareMap(map, { flags, nowMs: 250 })) > 0.05);
  });

  // Debian's Tiled predates these, so it is given a map that says the same in an older way.
  await t.test("shows only a tile's own part of an image", async () => {
    const part =
      '<tile id="0" x="16" y="16" width="16" height="16"><image source="tiles.png"/></tile>';
    const world = await worldOf(mapOf([collection(part), cells(scattered(40))]));
    assert.equal(await compareMap(mapOf([cells(scattered(6))]), { world }), 0);
  });

  await t.test("fits tiles to the grid, keeping their proportions if it is asked to", async () => {
    const fitted = (more) =>
      tileset(20, "blocks.png", {
        width: 8,
        height: 4,
        attributes: `tilerendersize="grid" ${more}`,
      });
    const one = cells((x, y) => x === 2 && y === 3 && 23);
    for (const [more, box] of [
      ["", 'y="64" height="16"'],
      ['fillmode="preserve-aspect-fit"', 'y="60" height="8"'],
    ]) {
      const twin = mapOf([
        tileset(20, "blocks.png", { width: 8, height: 4 }),
        objects([`gid="23" x="32" width="16" ${box}`]),
      ]);
      assert.equal(await compareMap(twin, { world: await worldOf(mapOf([fitted(more), one])) }), 0);
    }
  });

  await t.test("has each object's own opacity", async () => {
    const object = 'gid="2" x="19" y="70" width="48" height="32"';
    const world = await worldOf(mapOf([objects([`${object} opacity="0.4"`])]));
    assert.equal(await compareMap(mapOf([objects([object], 'opacity="0.4"')]), { world }), 0);
  });

  const flat = {
    "flat.png": swatches([
      [200, 100, 40],
      [100, 128, 255],
    ]),
  };
  const flatMap = (top, attributes) =>
    worldOf(
      tmx(4, 1, [tileset(1, "flat.png"), layer("a", 4, 1, (x) => x < 3 && 1), top], attributes),
      flat,
    );

  await t.test("blends a layer by its mode, over the map's background colour", async () => {
    const expected = { darken: [100, 100, 40], add: [255, 228, 255], difference: [100, 28, 215] };
    for (const [mode, colour] of Object.entries(expected)) {
      const world = await flatMap(
        layer("b", 4, 1, (x) => x === 0 && 2, `mode="${mode}"`),
        'backgroundcolor="#102030"',
      );
      const colours = await call("pictureColours", share(world), [
        [8, 8],
        [24, 8],
        [56, 8],
      ]);
      assert.deepEqual(colours, [colour, [200, 100, 40], [16, 32, 48]]);
    }
  });

  await t.test("moves a layer with the camera by its parallax", async () => {
    const far = layer("b", 4, 1, (x) => x === 1 && 2, 'parallaxx="0.5"');
    const world = share(await flatMap(far, 'parallaxoriginx="32"'));
    const isFar = async (left, columns) => {
      const colours = await call(
        "pictureColours",
        world,
        columns.map((x) => [x, 8]),
        { left },
      );
      return colours.map(([, , blue]) => blue === 255);
    };
    assert.deepEqual(await isFar(0, [15, 16, 31, 32]), [false, true, true, false]);
    assert.deepEqual(await isFar(16, [7, 8, 23, 24]), [false, true, true, false]);
  });

  await t.test("is Tiled's for real games' maps", { skip: !existsSync(REAL_MAPS) }, async (t) => {
    const maps = readdirSync(REAL_MAPS, { recursive: true }).filter((name) =>
      /\.tm[xj]$/.test(name),
    );
    assert.ok(maps.length > 0);
    for (const name of maps) {
      // Tiled also outlines the shapes in object layers, which only an editor shows.
      const path = join(REAL_MAPS, name);
      const { levels } = (await compilePath(path)).report;
      const flags = levels[0].layers.flatMap((layer) => ["--show-layer", layer.name]);
      const differing = await compare(path, { flags });
      t.diagnostic(`${name}: ${differing * 100}% of the pixels differ`);
      assert.ok(differing < 0.0001, name);
    }
  });

  assert.deepEqual(errors, []);
});
