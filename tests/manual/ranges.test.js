// The ranges in the tables of docs/worlds.md are those that the compiler enforces.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { textOf } from "./pages.js";

const LEVEL = "[[levels]]\ngenerate = {}";

/** For each table, by its heading or its first column's: a world in which the next line goes there. */
const PLACES = {
  "Key of `generate`": "[[levels]]\n[levels.generate]",
  "Key of a wave": `${LEVEL}\n[[levels.waves]]\nmonsters = { rat = 1 }`,
  "Key of `[player]`": `${LEVEL}\n[player]`,
  "Key of `[curve]`": `${LEVEL}\n[curve]`,
  Attacks: `${LEVEL}\n[attacks.fireball]`,
  Items: `${LEVEL}\n[items.thing]`,
  Monsters: `${LEVEL}\n[monsters.rat]`,
  Loot: `${LEVEL}\n[loot.chest]`,
};
/** These keys belong to one shape of attack. */
const ELSEWHERE = { "Attacks speed": `${LEVEL}\n[attacks.arrow]` };

function* ranges() {
  let table;
  for (const line of textOf("docs/worlds.md").split("\n")) {
    table = /^(?:### |\| (?=Key of))([^|]*[^| ])/.exec(line)?.[1] ?? table;
    const row = /^\| `(\w+)`.*\| ([\d.]+)–([\d.]+)(?:, whole)? \|/.exec(line);
    if (row) yield { table, key: row[1], least: Number(row[2]), most: Number(row[3]) };
  }
}

async function problemWith(toml) {
  const files = new Map([["world.toml", Buffer.from(`name = "Ranges"\n${toml}`)]]);
  return compileWorld(files).then(
    () => "",
    (error) => error.message,
  );
}

test("each key takes both ends of its range, and nothing beyond them", async () => {
  const rows = [...ranges()];
  assert.ok(rows.length >= 30);
  for (const { table, key, least, most } of rows) {
    const place = ELSEWHERE[`${table} ${key}`] ?? PLACES[table];
    const tried = (value) => problemWith(`${place}\n${key} = ${value}`);
    const step = Number.isInteger(least) ? 1 : least / 2;
    assert.deepEqual([await tried(least), await tried(most)], ["", ""], `${table}: ${key}`);
    assert.match(await tried(least - step), new RegExp(key), `${table}: ${key} below ${least}`);
    assert.match(await tried(most + 1), new RegExp(key), `${table}: ${key} above ${most}`);
  }
});
