// Times the compiler on long scripts, and the owner's tick under the worst of them.
// Usage: node benches/stories.js

import { loadModule } from "torchpass";
import { compileWorld } from "torchpass/authoring";
import { LoadRoom } from "./load/room.js";

const RUNS = 5;

const WORLD = `scripts = ["story.yarn"]
items.sword.price = 30
shops.smith.sells = ["sword"]
levels = [{ generate = {} }]`;

/** Twenty lines, with a quest and variables of its own. */
const node = (number, count) => `title: Person${number}
---
<<declare $paid${number} = false>>
<<once>>
    Person: We have not met, {name()}. [b]Welcome[/b] to house ${number}.
<<endonce>>
<<quest errand${number} "Bring {3 - count("gem")} more gems">>
=> Person: Well? <<if visited("Person${(number + 1) % count}")>>
=> Person: Have you brought [plural value={count("gem")} one="it" other="them"/]?
-> Here. <<if count("gem") >= 3 and not $paid${number}>>
    <<take gem 3>>
    <<give coin {10 + dice(6)}>>
    <<set $paid${number} to true>>
    <<set $world_errands += 1>>
    <<complete errand${number}>>
-> What do you sell?
    <<shop smith>>
-> Who else lives here?
    <<jump Person${(number + 1) % count}>>
===
`;

const filesOf = (toml, script) =>
  new Map([
    ["world.toml", Buffer.from(toml)],
    ["story.yarn", Buffer.from(script)],
  ]);

async function timeCompiler(lines) {
  const count = lines / 20;
  const script = Array.from({ length: count }, (_, number) => node(number, count)).join("");
  const files = filesOf(WORLD, script);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const startMs = performance.now();
    await compileWorld(files);
    times.push(Math.round(performance.now() - startMs));
  }
  const [firstMs] = times;
  return { lines, firstMs, medianMs: times.sort((a, b) => a - b)[RUNS >> 1] };
}

// The very first run also loads the compiler, as `torchpass build` does.
console.table([await timeCompiler(5000), await timeCompiler(20_000)]);

/** Each of 64 players runs `work` `times` times over, on every tick that it is let. */
async function timeTicks(work, times) {
  const script = `title: Busy\n---\n${`${work}\n`.repeat(times)}<<wait 0>>\n<<jump Busy>>\n===`;
  const toml =
    'scripts = ["story.yarn"]\nlevels = [{ generate = { monsters = {} }, on_enter = "Busy" }]';
  const { bytes } = await compileWorld(filesOf(toml, script));
  const room = new LoadRoom(await loadModule(), { world: bytes }, null);
  room.onEvent = (_netId, _name, data) => {
    if (data.code === "scriptFault") throw new Error(data.text);
  };
  for (let joined = 0; joined < 64; joined++) room.join();
  room.run(2000);
  const { peer } = room.seats.get(room.owner);
  const onTick = peer.onTick.bind(peer);
  const ticks = [];
  peer.onTick = (nowMs) => {
    const startMs = performance.now();
    const effects = onTick(nowMs);
    ticks.push(performance.now() - startMs);
    return effects;
  };
  room.run(5000);
  const medianMs = ticks.sort((a, b) => a - b)[ticks.length >> 1];
  return { work, times, medianTickMs: Number(medianMs.toFixed(1)) };
}

console.table([
  await timeTicks("<<set $n += 1>>", 1),
  await timeTicks("<<set $n += 1>>", 2400),
  await timeTicks("<<set $s to string($n / 7 + 0.001)>>", 250),
  await timeTicks('<<quest q "A line of the log">>', 270),
  await timeTicks('<<announce "Hear ye">>', 16),
]);
