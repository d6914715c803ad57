// Small dungeons, played as a user of the package would play them.

import { compileWorld } from "torchpass/authoring";
import { virtualRoom } from "./support.js";

const TILE_PX = 16;

/** `#` wall, `@` spawn, `p` potion, `r` rat. */
const OBJECTS = { "@": ["spawn", ""], p: ["item", "potion"], r: ["monster", "rat"] };

export async function worldOf(rows) {
  const width = rows[0].length;
  const cells = [...rows.join("")];
  const objects = cells.flatMap((cell, at) => {
    if (!OBJECTS[cell]) return [];
    const [x, y] = [at % width, Math.floor(at / width)].map((tile) => (tile + 0.5) * TILE_PX);
    return [{ id: at, type: OBJECTS[cell][0], name: OBJECTS[cell][1], x, y, point: true }];
  });
  const size = { width, height: rows.length };
  const tile = { tilewidth: TILE_PX, tileheight: TILE_PX };
  const map = {
    type: "map",
    orientation: "orthogonal",
    ...size,
    ...tile,
    tilesets: [{ firstgid: 1, name: "walls", tilecount: 1, columns: 1, ...tile }],
    layers: [
      { type: "tilelayer", name: "collision", ...size, data: cells.map((cell) => +(cell === "#")) },
      { type: "objectgroup", name: "things", objects },
    ],
  };
  const files = new Map([["map.tmj", new TextEncoder().encode(JSON.stringify(map))]]);
  return (await compileWorld(files, "map.tmj")).bytes;
}

/** A hall with a potion beside the spawn, and another behind a wall. */
export const HALL = await worldOf([
  "################",
  "#..........#...#",
  "#.@p.......#.p.#",
  "#..........#...#",
  "################",
]);

/** A room of players who are all ready, on a 100 ms round trip with some loss. */
export async function dungeonOf(names, options) {
  const network = { delayMs: 50, jitterMs: 10, loss: 0.02 };
  const room = virtualRoom({ behaviour: "dungeon", world: HALL, ...network, ...options });
  const sessions = [];
  for (const name of names) sessions.push(await room.enter(name));
  room.until(() => sessions.every((session) => session.view().ready));
  // The promise covers standbys that have been in the room for 2 s.
  room.clock.advance(3000);
  return { ...room, sessions };
}

export const inSight = (session, type) =>
  session.view().entities.filter((entity) => entity.type === type);

export const carried = (session) => session.view().me?.items.map((item) => item.kind) ?? [];

/** Takes the potion beside the spawn, and waits until the view shows it as confirmed. */
export function takePotion(session, until) {
  until(() => inSight(session, "item").length > 0);
  session.act({ type: "pickUp", entity: inSight(session, "item")[0].id, hand: "left" });
  until(() => carried(session).includes("potion"));
}
