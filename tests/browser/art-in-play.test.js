import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { compilePath } from "../../host-shim/node/disk.js";
import { until } from "../helpers.js";
import { compile, layer, objects, png, point, swatches, tileset, tmx } from "./art-files.js";
import { barePage } from "./art-support.js";

const [GRASS, WALL, ROOF, LEAVES] = [
  [40, 200, 40],
  [120, 120, 120],
  [200, 0, 0],
  [0, 80, 0],
];
const HERO = { down: [255, 0, 255], left: [0, 255, 255], right: [255, 255, 0], up: [0, 0, 255] };
const [IMP, PEARL] = [
  [255, 128, 0],
  [128, 0, 255],
];

const FILES = {
  "tiles.png": swatches([GRASS, WALL, ROOF, PEARL]),
  "tree.png": swatches([LEAVES], 48),
  "hero.png": png(48, 64, (_, y) => Object.values(HERO)[y >> 4]),
  "imp.png": swatches([IMP]),
  "story.yarn": "title: Lamp\n---\n<<declare $world_lit = false>>\nA lamp.\n===\n",
};

/** A lawn with a wall along column 12. The hero starts at (8, 6). */
function lawn({ parts = [], toml = "", level = "" }) {
  const cells = (name, gidAt) => layer(name, 20, 12, gidAt);
  const map = tmx(20, 12, [
    tileset(1, "tiles.png"),
    tileset(10, "tree.png", { height: 48 }),
    cells("ground", () => 1),
    cells("collision", (x) => x === 12 && 2),
    ...parts.map((part) => (Array.isArray(part) ? cells(...part) : part)),
    objects([point("spawn", 8, 6)]),
  ]);
  const hero = '[player]\nsprite = { image = "hero.png", frame = [16, 16] }';
  return compile({
    ...FILES,
    "lawn.tmx": map,
    "world.toml": `scripts = ["story.yarn"]\n[[levels]]\nmap = "lawn.tmx"\n${level}\n${hero}\n${toml}`,
  });
}

test("a world's art in play", async (t) => {
  const { page, call, share, errors } = await barePage(t);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const play = async (options) => call("play", share(await lawn(options)));
  const shows = (x, y, colour) =>
    until(
      async () => isDeepStrictEqual(await call("colourAt", x, y), colour),
      `${colour} at ${x}, ${y}`,
    );
  const brightness = async (x, y) => (await call("colourAt", x, y))[1] / GRASS[1];
  const IN_SIGHT = [5.5, 3.5];
  const BEHIND_THE_WALL = [15.5, 6.5];

  await t.test("by day the whole map shows, and what is out of sight is dimmed", async () => {
    await play({ parts: [objects([point("item", 15, 4, "gem")])] });
    await shows(...IN_SIGHT, GRASS);
    const dimmed = await brightness(...BEHIND_THE_WALL);
    assert.ok(dimmed > 0.6 && dimmed < 0.8, String(dimmed));
    assert.deepEqual((await call("view")).entities, []);
  });

  await t.test(
    "dusk is darker and still whole, and the dark hides what is unexplored",
    async () => {
      await play({ level: 'light = "dusk"' });
      await until(async () => (await brightness(...IN_SIGHT)) > 0.65);
      assert.ok((await brightness(...IN_SIGHT)) < 0.9);
      assert.ok((await brightness(...BEHIND_THE_WALL)) > 0.35);
      await play({ level: 'light = "dark"' });
      await until(async () => (await brightness(...IN_SIGHT)) > 0.45);
      assert.ok((await brightness(...BEHIND_THE_WALL)) < 0.1);
    },
  );

  await t.test("a walking sheet shows the row of the way that the hero goes", async () => {
    await play({});
    for (const [way, dir] of Object.entries({
      left: [-1, 0],
      up: [0, -1],
      down: [0, 1],
      right: [1, 0],
    })) {
      await call("act", { type: "move", dir });
      await until(async () => (await call("countColour", HERO[way])) > 900, way);
    }
  });

  await t.test("a roof hides a monster, and only the one over the hero fades", async () => {
    const isRoof = (x, y) =>
      (x >= 7 && x <= 10 && y >= 5 && y <= 7) || (x >= 3 && x <= 5 && y === 3);
    const imp = '[monsters.imp]\nlike = "turret"\nsprite = "imp.png"';
    await play({
      parts: [["roofs", (x, y) => isRoof(x, y) && 3], objects([point("monster", 4, 3, "imp")])],
      toml: imp,
    });
    await shows(4.5, 3.5, ROOF);
    await until(async () => (await call("colourAt", 10.5, 7.5))[1] > 100);
    const [red] = await call("colourAt", 10.5, 7.5);
    assert.ok(red > 90, "the roof is still there");
    const [, green, blue] = await call("colourAt", 8.2, 6.2);
    assert.ok(Math.max(green, blue) > 130, "the hero shows through it");
    await call("act", { type: "move", dir: [0, 1] });
    await shows(10.5, 7.5, ROOF);
  });

  await t.test(
    "a tall tile or object hides who is behind its foot, and not who is before it",
    async () => {
      const imps = [
        [3, 3],
        [5, 5],
        [7, 2],
        [10, 4],
      ].map(([x, y]) => point("monster", x, y, "imp"));
      const trees = [
        'gid="10" x="112" y="64" width="16" height="48"',
        'gid="10" x="160" y="72" width="16" height="48"',
      ];
      await play({
        parts: [
          ["trees", (x, y) => y === 4 && (x === 3 || x === 5) && 10],
          objects([...imps, ...trees]),
        ],
        toml: '[monsters.imp]\nlike = "turret"\nsprite = { image = "imp.png", size = 2 }',
      });
      await shows(5.5, 4.5, IMP);
      await shows(3.5, 3.2, LEAVES);
      await shows(2.75, 3.2, IMP);
      await shows(7.5, 2.2, LEAVES);
      await shows(10.5, 4.2, IMP);
    },
  );

  await t.test(
    "a roof stays on the walls behind which the hero walks, and lifts off those around",
    async () => {
      const roof = ["roof", (x, y) => x >= 6 && x <= 10 && y >= 4 && y <= 8 && 3];
      const isFaded = async (x, y) => (await call("colourAt", x, y))[1] > 40;
      const isAround = (x, y) => Math.max(Math.abs(x - 8), Math.abs(y - 6)) === 2;
      await play({ parts: [["collision", (x, y) => isAround(x, y) && y === 8 && 2], roof] });
      await until(() => isFaded(9.5, 7.5));
      await shows(8.5, 8.2, ROOF);
      await play({ parts: [["collision", (x, y) => isAround(x, y) && 2], roof] });
      await until(() => isFaded(8.5, 8.2));
    },
  );

  await t.test("items, chests and projectiles are drawn as their tiles and sprites", async () => {
    const placed = [
      'type="item" name="gem" gid="4" x="64" y="64"',
      'type="item" name="gem" gid="3" x="64" y="128"',
      'type="chest" gid="3" x="96" y="48" width="32" height="16"',
    ];
    const toml = '[attacks.fists]\nshape = "projectile"\nspeed = 1\nrange = 9\nsprite = "imp.png"';
    await play({ parts: [objects(placed)], toml });
    await shows(7.75, 2.5, ROOF);
    await until(async () => (await call("colourAt", 4.5, 3.3))[2] === PEARL[2]);
    // An item has a faint glow over its own colours.
    await until(async () => {
      const [red, , blue] = await call("colourAt", 4.5, 7.3);
      return red >= ROOF[0] && blue < 50;
    });
    assert.equal(await call("countColour", IMP), 0);
    await call("act", { type: "attack", aim: [-1, 0] });
    await until(async () => (await call("countColour", IMP)) > 500);
  });

  await t.test("of two props on one tile, the one that is there is drawn", async () => {
    const prop = (name, gid, when) => `<object type="prop" name="${name}" gid="${gid}"
      x="64" y="64" width="16" height="16"><properties><property name="talk" value="Lamp"/>
      <property name="when" value="${when}"/></properties></object>`;
    const lamps = prop("Dark", 3, "not $world_lit") + prop("Lit", 4, "$world_lit");
    await play({ parts: [`<objectgroup name="lamps">${lamps}</objectgroup>`] });
    await shows(4.5, 3.5, ROOF);
  });

  await t.test("a click on a tall monster's head hits it", async () => {
    const toml = `[attacks.fists]
      range = 9
      hit_radius = 0.3
      [monsters.imp]
      like = "rat"
      hp = 5000
      speed = 0
      attacks = []
      sprite = { image = "imp.png", size = 4 }`;
    await play({ parts: [objects([point("monster", 4, 6, "imp")])], toml });
    await shows(4.5, 3.5, IMP);
    await page.mouse.click(320 - 4 * 32, 240 - 3 * 32);
    await until(async () => (await call("view")).entities[0].hp < 5000);
  });

  await t.test("a class's sprite takes the place of the hero's", async () => {
    await play({ toml: '[classes.imp]\nsprite = "imp.png"' });
    assert.equal(await call("countColour", IMP), 0);
    await call("act", { type: "chooseClass", name: "imp" });
    await shows(8.5, 6.3, IMP);
  });

  await t.test(
    "each shot of a pattern is shown on the ground, and its gaps are clear",
    async () => {
      const toml = `[monsters.imp]
      like = "rat"
      speed = 0
      attacks = ["cross"]
      [attacks.cross]
      shape = "projectile"
      damage = 1
      range = 6
      windup_s = 5
      shots = 4
      spread = 360`;
      await play({ parts: [objects([point("monster", 5, 6, "imp")])], toml });
      const isRedder = async (x, y) => (await call("colourAt", x, y))[0] > GRASS[0] + 20;
      for (const lane of [
        [5.5, 3.5],
        [5.5, 9.5],
        [2.5, 6.5],
      ])
        await until(() => isRedder(...lane));
      await shows(3.5, 4.5, GRASS);
    },
  );

  await t.test("a world that the first release compiled is drawn with its tiles", async () => {
    const world = readFileSync(new URL("../fixtures/worlds/version-1.tpworld", import.meta.url));
    const [colour] = await call("pictureColours", share(world), [[24, 24]]);
    const source = new URL("../fixtures/worlds/source/", import.meta.url);
    const { bytes } = await compilePath(fileURLToPath(source));
    assert.deepEqual([colour], await call("pictureColours", share(bytes), [[24, 24]]));
    await call("play", share(world));
  });

  await t.test("none of this downloads the compiler", () => {
    assert.deepEqual(
      [
        ...new Set(
          fetched.filter((url) => url.endsWith(".wasm")).map((url) => new URL(url).pathname),
        ),
      ],
      ["/dist/torchpass.wasm"],
    );
  });

  assert.deepEqual(errors, []);
});
