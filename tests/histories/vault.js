// A world in which a reward is one action away, and no two items are alike.

import { compileWorld } from "torchpass/authoring";
import { roomMap } from "../server/players.js";

export const RELICS = [..."abcdefghijkl"].map((letter) => `relic-${letter}`);

const MEDALS = ["medal-1", "medal-2", "medal-3"];

/** Only its variable keeps it from giving a medal twice. */
const SHRINE = `title: Shrine
---
<<if $vows < ${MEDALS.length}>>
  <<set $vows += 1>>
  <<give medal-{$vows}>>
  <<quest vows "{$vows}">>
<<endif>>
===`;

const RULES = `scripts = ["shrine.yarn"]
  [player]
  bag_slots = ${RELICS.length + MEDALS.length}
  [items]
  ${[...RELICS, ...MEDALS].map((kind) => `${kind} = {}`).join("\n")}
  [monsters.dummy]
  like = "rat"
  hp = 1
  speed = 0
  attacks = []`;

/** With `warpTo`, a warp to that level lies one step west of the spawn. */
function roomOf(relics, warpTo) {
  const lying = relics.map((relic) => ["item", relic, 5, 5]);
  const warps = warpTo ? [["warp", "", 4, 6]] : [];
  const things = [["prop", "Shrine", 5, 6], ...lying, ...warps, ["monster", "dummy", 6, 6]];
  const map = JSON.parse(roomMap(things));
  const { objects } = map.layers[1];
  objects[1].properties = [{ name: "talk", type: "string", value: "Shrine" }];
  objects.at(-1).properties = [{ name: "respawn_s", type: "float", value: 0.5 }];
  if (warpTo) objects.at(-2).properties = [{ name: "to", type: "string", value: warpTo }];
  return JSON.stringify(map);
}

async function vaultOf(mode, rooms) {
  const levels = Object.keys(rooms).map((name) => `{ name = "${name}", map = "${name}.tmj" }`);
  const toml = `name = "Vault"\nmode = "${mode}"\nlevels = [${levels}]\n${RULES}`;
  const maps = Object.entries(rooms).map(([name, map]) => [`${name}.tmj`, Buffer.from(map)]);
  const files = new Map([
    ["world.toml", Buffer.from(toml)],
    ["shrine.yarn", Buffer.from(SHRINE)],
    ...maps,
  ]);
  return (await compileWorld(files, "world.toml")).bytes;
}

export const VAULT = await vaultOf("run", { "The vault": roomOf(RELICS) });

/** The same relics, shared between two levels. */
export const OPEN_VAULT = await vaultOf("open", {
  Upstairs: roomOf(RELICS.slice(0, 6), "Downstairs"),
  Downstairs: roomOf(RELICS.slice(6), "Upstairs"),
});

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

/** Whether a player has the shrine's medals once each, and just those that its quest counts. */
export function hasEarnedItsMedals({ items, quests }) {
  const medals = items.map(({ kind }) => kind).filter((kind) => MEDALS.includes(kind));
  return medals.sort().join() === MEDALS.slice(0, Number(quests[0]?.text ?? 0)).join();
}
