// A small world with loot in reach, and players who run the real module.

import { writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { join } from "torchpass";
import { atEnd, temporaryFolder, until } from "../helpers.js";

const [WIDTH, HEIGHT, TILE_PX] = [12, 10, 16];

/** A walled room. Everyone starts at (5, 6); `objects` are `[class, name, x, y]`, in tiles. */
export function roomMap(objects) {
  const isEdge = (x, y) => x === 0 || y === 0 || x === WIDTH - 1 || y === HEIGHT - 1;
  const data = Array.from({ length: WIDTH * HEIGHT }, (_, tile) =>
    Number(isEdge(tile % WIDTH, Math.floor(tile / WIDTH))),
  );
  const placed = [["spawn", "", 5, 6], ...objects].map(([type, name, x, y], index) => ({
    id: index + 1,
    type,
    name,
    point: true,
    x: (x + 0.5) * TILE_PX,
    y: (y + 0.5) * TILE_PX,
  }));
  const size = { width: WIDTH, height: HEIGHT };
  const tileSize = { tilewidth: TILE_PX, tileheight: TILE_PX };
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    ...size,
    ...tileSize,
    tilesets: [{ firstgid: 1, name: "walls", tilecount: 1, columns: 1, ...tileSize }],
    layers: [
      { type: "tilelayer", name: "collision", ...size, data },
      { type: "objectgroup", name: "things", objects: placed },
    ],
  });
}

/** Two potions, each within reach of where players start. */
export const LOOT = [
  ["item", "potion", 5, 5],
  ["item", "potion", 6, 6],
];

export async function mapFile(t, objects = LOOT) {
  const path = joinPath(temporaryFolder(t), "room.tmj");
  await writeFile(path, roomMap(objects));
  return path;
}

export async function play(t, transport) {
  const session = await join({ transport });
  atEnd(t, () => session.leave());
  await until(() => session.view().ready, "a player to be ready");
  return session;
}

export const carried = (session) => session.view().me?.items.map((item) => item.kind) ?? [];
export const lying = (session) => session.view().entities?.filter((e) => e.type === "item") ?? [];

/** Resolves once the owner has confirmed it. */
export async function takePotion(session, hand) {
  const before = carried(session).length;
  const potion = await until(() => lying(session)[0]);
  session.act({ type: "pickUp", entity: potion.id, hand });
  await until(() => carried(session).length > before, "a potion to be picked up");
}
