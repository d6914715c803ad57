// Prints the figures of docs/performance.md.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { chart } from "./chart.js";
import { runColyseus, Scenes, timeColyseusTicks } from "./colyseus.js";
import { runCrowdedLoad } from "./crowded.js";
import { runOpenWorld } from "./open-world.js";
import * as scenarios from "./scenarios.js";
import { quantile, runStandardLoad } from "./standard.js";
import { coldModule, longestCallMs, mediansInTurns, medianTickMs, timeTicks } from "./timing.js";

const VRCHAT_BYTES_PER_SECOND = 11_000;
const RUNS = 5;

const wasm = readFileSync(new URL("../../dist/torchpass.wasm", import.meta.url));
const module = new WebAssembly.Module(wasm);
const world = await scenarios.arena();

/** @param {() => number} measure */
const medianOfRuns = (measure) => quantile(Array.from({ length: RUNS }, measure), 0.5);
/** @param {number} value */
const round = (value) => Number(value.toPrecision(3));
/** @param {number} bytes */
const mebibytes = (bytes) => round(bytes / 2 ** 20);

async function standard() {
  const scenes = new Scenes();
  const ours = await runStandardLoad(module, { world }, scenes.watch);
  const ticks = scenes.finish();
  const theirs = runColyseus(ticks);
  const times = Array.from({ length: RUNS }, () =>
    mediansInTurns([timeTicks(module, ours.tape), timeColyseusTicks(ticks)]),
  );
  const row = (/** @type {typeof ours | typeof theirs} */ load, /** @type {number} */ side) => ({
    "entities in view": round(load.entitiesInView),
    "bytes to a guest each tick": round(load.bytesPerGuestTick),
    "tick, ms": round(
      quantile(
        times.map((pair) => pair[side]),
        0.5,
      ),
    ),
  });
  console.table({ Torchpass: row(ours, 0), "@colyseus/schema": row(theirs, 1) });
  const ratios = times.map(([ourMs, theirMs]) => round(ourMs / theirMs));
  console.log(`Our tick against theirs, in each run: ${ratios.join(", ")}`);
  console.table({
    "snapshots to a guest each second": round(ours.snapshotsPerSecond),
    "upload, B/s": round(ours.uploadBytesPerSecond),
    "of which journal, B/s": round(ours.journalBytesPerSecond),
    "torchpass.wasm, bytes": wasm.length,
    "gzipped, bytes": gzipSync(wasm).length,
  });
}

async function crowded() {
  // A cap that is never reached lifts the pacing, and shows what that costs a guest.
  const caps = { "no cap": undefined, "a cap of 100 MB/s": 100_000_000 };
  const rows = [];
  for (const [name, uploadBytesPerSecond] of Object.entries(caps)) {
    const load = await runCrowdedLoad(module, { uploadBytesPerSecond });
    const row = {
      "played, s": round(load.playedMs / 1000),
      "upload, KB/s": round(load.uploadBytesPerSecond / 1000),
      "busiest second, KB": round(load.peakBytesPerSecond / 1000),
      blows: load.blows,
      "cause shown on time, %": round(load.shareOfBlowsSeen * 100),
      "longest call, ms": round(longestCallMs(() => module, load.tape).longestMs),
    };
    rows.push([name, row]);
  }
  console.table(Object.fromEntries(rows));
}

async function callbacks() {
  const takeover = scenarios.takeoverTape(module, world);
  const tapes = {
    "standard load, with joins and checkpoints": (await runStandardLoad(module, { world })).tape,
    "takeover by a guest with no journal": takeover.tape,
    "the same, with 8,191 monsters": scenarios.takeoverTape(module, await scenarios.horde()).tape,
    "change to a generated level of 256×256": await scenarios.levelChangeTape(module, "generated"),
    "change to a map of 1,024×1,024": await scenarios.levelChangeTape(module, "drawn"),
  };
  const rows = Object.entries(tapes).map(([name, tape]) => {
    const warm = longestCallMs(() => module, tape);
    const cold = longestCallMs(() => coldModule(wasm), tape);
    const [longest, uncompiled, start] = [warm.longestMs, cold.longestMs, cold.startMs].map(round);
    return [name, { "longest, ms": longest, "on a cold engine": uncompiled, "start, cold": start }];
  });
  console.table(Object.fromEntries(rows));
  console.log(`All 63 players were ready ${takeover.resumedMs} ms after the notice.`);
}

/** @param {Parameters<typeof runStandardLoad>[1]} options */
async function cost(options) {
  const load = await runStandardLoad(module, options);
  return {
    players: load.room.seats.size,
    "entities in view": round(load.entitiesInView),
    "tick, ms": round(medianOfRuns(() => medianTickMs(module, load.tape))),
    "upload, KB/s": round(load.uploadBytesPerSecond / 1000),
  };
}

async function scale() {
  /** @type {Awaited<ReturnType<typeof cost>>[]} */
  const rows = [];
  for (const count of [4, 16, 32, 48, 64]) rows.push(await cost({ world, count }));
  console.table(rows);
  console.table({ "2,000 monsters": await cost({ world: await scenarios.tenArenas() }) });
  const points = (/** @type {"tick, ms" | "upload, KB/s"} */ key) =>
    rows.map((row) => ({ players: row.players, value: row[key] }));
  const series = {
    "The owner's tick, ms": points("tick, ms"),
    "The owner's upload, KB/s": points("upload, KB/s"),
  };
  writeFileSync(new URL("../../docs/images/cost.svg", import.meta.url), chart(series));
}

async function cap() {
  const rows = [];
  const capped = [16, 32, 64].map((count) => ({
    count,
    uploadBytesPerSecond: VRCHAT_BYTES_PER_SECOND,
  }));
  for (const options of [{ count: 16 }, ...capped]) {
    const load = await scenarios.staleness(module, { world, ...options });
    rows.push({
      ...options,
      "entities in view": round(load.entitiesInView),
      "busiest second, B": load.peakBytesPerSecond,
      "stale, median ms": load.medianMs,
      "90th percentile": load.p90Ms,
      "not matched, %": round(load.unmatched * 100),
    });
  }
  console.table(rows);
}

function memory() {
  const rows = scenarios.memoryUnderChurn(module, world, 60).map((sample, index) => ({
    minutes: 10 * (index + 1),
    "owner, MiB": mebibytes(sample.ownerBytes),
    "largest guest, MiB": mebibytes(sample.guestBytes),
  }));
  console.table(rows);
}

async function open() {
  const standardTape = (await runStandardLoad(module, { world })).tape;
  const rows = [];
  for (const liveLevels of [16, 64]) {
    const run = await runOpenWorld(module, liveLevels, 60_000);
    rows.push({
      "levels played on": run.levels,
      "in conversation": run.talking,
      "tick, ms": round(medianOfRuns(() => medianTickMs(module, run.ownersTape))),
      "against the standard tick": round(
        medianOfRuns(
          () => medianTickMs(module, run.ownersTape) / medianTickMs(module, standardTape),
        ),
      ),
      "owner's longest call, ms": round(longestCallMs(() => module, run.ownersTape).longestMs),
      "heir's longest call, ms": round(longestCallMs(() => module, run.heirsTape).longestMs),
      "takeover, ms": run.resumedMs,
      "most memory, MiB": mebibytes(run.mostBytes),
    });
  }
  console.table(rows);
}

export const PARTS = { standard, crowded, callbacks, scale, cap, memory, open };
export const MACHINE = `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`;
