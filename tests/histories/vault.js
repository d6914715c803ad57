// A world in which a reward is one action away, and no two items are alike.

import { compileWorld } from "torchpass/authoring";
import { roomMap } from "../server/players.js";

export const RELICS = [..."abcdefghijkl"].map((letter) => `relic-${letter}`);

const TOML = `name = "Vault"
  [player]
  bag_slots = ${RELICS.length}
  [items]
  ${RELICS.map((relic) => `${relic} = {}`).join("\n")}
  [monsters.dummy]
  like = "rat"
  hp = 1
  speed = 0
  attacks = []
  [[levels]]
  name = "The vault"
  map = "vault.tmj"`;

const map = JSON.parse(
  roomMap([...RELICS.map((relic) => ["item", relic, 5, 5]), ["monster", "dummy", 6, 6]]),
);
map.layers[1].objects.at(-1).properties = [{ name: "respawn_s", type: "float", value: 0.5 }];

const files = { "world.toml": TOML, "vault.tmj": JSON.stringify(map) };
const encoded = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);

export const VAULT = (await compileWorld(new Map(encoded), "world.toml")).bytes;

/** What a view shows of its player's rewards, all of them confirmed. */
export function rewardsIn(view, netId) {
  const row = view.party.find((member) => member.netId === netId);
  if (!view.ready || !view.me || !row) return undefined;
  return { level: row.level, xp: row.xp, items: view.me.items.map(({ kind }) => kind).sort() };
}

export function hasAll(rewards, wanted) {
  const isAsFar =
    rewards.level === wanted.level ? rewards.xp >= wanted.xp : rewards.level > wanted.level;
  return isAsFar && wanted.items.every((kind) => rewards.items.includes(kind));
}
