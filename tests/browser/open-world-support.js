// A village with a house to the west and a cave to the east.

import { tiledMap } from "./play-support.js";

const legend = {
  H: ["warp", "", { to: "House" }],
  C: ["warp", "", { to: "Cave" }],
  V: ["warp", "", { to: "Village", at: "well" }],
  w: ["spawn", "well"],
  c: ["chest", "", { items: "gem, gem" }],
  o: ["monster", "ogre"],
};

/** No warp is in line with the well, so a key that is still held on arrival leads nowhere. */
const VILLAGE = `
  #########
  #H*...*C#
  #H..@..C#
  #...w...#
  #########`;

const HOUSE = `
  #######
  #.*...#
  ##@..V#
  #######`;

const CAVE = `
  #######
  #V.*.c#
  #V..@o#
  #######`;

/** The ogre stands its ground, and outlasts any test without felling anyone. */
export const OPEN_WORLD = {
  "world.toml": `name = "Three places"
    mode = "open"
    player.hp = 5000
    monsters.ogre = { like = "rat", hp = 60000, speed = 0 }
    levels = [
      { name = "Village", map = "village.tmj" },
      { name = "House", map = "house.tmj" },
      { name = "Cave", map = "cave.tmj" },
    ]`,
  "village.tmj": tiledMap(VILLAGE, { legend }),
  "house.tmj": tiledMap(HOUSE, { legend }),
  "cave.tmj": tiledMap(CAVE, { legend }),
};
