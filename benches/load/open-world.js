// 64 players spread over the levels of an open world that has 256 of 64×64, each with 12 rats.
// 16 of them are in a conversation.
import { compileWorld } from "torchpass/authoring";
import { LoadRoom, TICK_MS } from "./room.js";

const PLAYERS = 64;
const LEVELS = 256;
const SIDE = 64;
const RATS = 12;
const TILE_PX = 16;
const TALKERS = 16;
const ANSWER_EVERY_MS = 1000;

/** The first players to arrive somewhere are drawn into a talk that never ends. */
const STORY = `title: Arrival
---
<<if $world_talkers < ${TALKERS}>>
  <<set $world_talkers += 1>>
  <<jump Riddle>>
<<endif>>
===
title: Riddle
---
<<quest riddles "Answer riddle {visited_count("Riddle") + 1}">>
Voice: Tell me, {name()}, what has {dice(100)} legs and follows you through these fields?
-> A rat, and then some more rats.
  <<give coin>>
-> I do not know.
<<jump Riddle>>
===`;

/**
 * @param {string} type
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {Record<string, string | number>} [own]
 */
function object(type, name, x, y, own = {}) {
  const properties = Object.entries(own).map(([name, value]) => ({ name, value }));
  return { type, name, x: (x + 0.5) * TILE_PX, y: (y + 0.5) * TILE_PX, point: true, properties };
}

/** @param {object[]} objects */
function field(objects) {
  const size = { width: SIDE, height: SIDE, tilewidth: TILE_PX, tileheight: TILE_PX };
  const layers = [{ type: "objectgroup", name: "things", objects }];
  return JSON.stringify({ type: "map", orientation: "orthogonal", ...size, layers });
}

/**
 * On the first level, each player starts beside a warp of its own. Every other level is drawn, and
 * the rest are generated.
 * @param {number} liveLevels
 */
async function openWorld(liveLevels) {
  const gates = Array.from({ length: PLAYERS }, (_, seat) => [
    object("spawn", "", 0, seat),
    object("warp", "", 1, seat, { to: `Level ${2 + (seat % liveLevels)}` }),
  ]);
  const rats = Array.from({ length: RATS }, (_, index) =>
    object("monster", "rat", 24 + 5 * (index % 4), 26 + 5 * Math.floor(index / 4), {
      respawn_s: 5,
    }),
  );
  const generated = `generate = { width = ${SIDE}, height = ${SIDE}, monsters = { rat = ${RATS} } }`;
  const levels = Array.from({ length: LEVELS - 1 }, (_, index) =>
    index % 2 === 0 ? 'map = "field.tmj"' : generated,
  );
  const greeting = levels.map((level) => `${level}\non_enter = "Arrival"`);
  const tables = ['map = "gates.tmj"', ...greeting].map((level) => `[[levels]]\n${level}`);
  const files = {
    // Nobody falls, which would take them back to the first level.
    "world.toml": [
      'mode = "open"',
      'scripts = ["story.yarn"]',
      "player.hp = 60000",
      ...tables,
    ].join("\n"),
    "story.yarn": STORY,
    "gates.tmj": field(gates.flat()),
    "field.tmj": field([object("spawn", "", 32, 32), ...rats]),
  };
  const encoded = Object.entries(files).map(
    ([path, text]) => /** @type {const} */ ([path, new TextEncoder().encode(text)]),
  );
  return (await compileWorld(new Map(encoded))).bytes;
}

/**
 * Everyone walks into a warp at once and roams there. Then the owner crashes, and a guest that holds
 * no journal takes over.
 * @param {WebAssembly.Module} module
 * @param {number} liveLevels
 * @param {number} roamMs
 */
export async function runOpenWorld(module, liveLevels, roamMs) {
  const room = new LoadRoom(module, { world: await openWorld(liveLevels) }, null);
  /** @type {import("./room.js").Call[][][]} */
  const [ownersTape, heirsTape] = [[[]], [[]]];
  room.tapes.set(room.owner, ownersTape).set(PLAYERS, heirsTape);
  for (let joined = 0; joined < PLAYERS; joined++) room.join();
  room.run(1500);
  room.actAll({ type: "move", dir: [1, 0] });
  room.run(2000);
  room.actAll({ type: "autopilot", on: true, style: "roam" });
  room.run(roamMs, () => {
    if (room.nowMs % ANSWER_EVERY_MS === 0) room.actAll({ type: "choose", option: 0 });
  });
  const views = () => [...room.seats.values()].map(({ peer }) => peer.view());
  const levels = new Set(views().map((view) => view.match?.level)).size;
  const talking = views().filter((view) => view.dialogue).length;
  const seats = [...room.seats.values()];

  room.crash(room.owner, PLAYERS);
  let resumedMs = 0;
  for (; !views().every((view) => view.ready) && resumedMs < 10_000; resumedMs += TICK_MS) {
    room.run(TICK_MS);
  }
  room.run(1000);
  const mostBytes = Math.max(...seats.map(({ memory }) => memory.buffer.byteLength));
  return { levels, talking, mostBytes, resumedMs, ownersTape, heirsTape };
}
