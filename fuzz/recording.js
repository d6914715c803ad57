// Usage: node fuzz/recording.js SECONDS
// Fuzzes the recording reader, keeping each input that takes V8's block coverage somewhere new.
import { randomInt } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";

const seconds = Number(process.argv[2]);
if (!(seconds > 0)) {
  console.error("Usage: node fuzz/recording.js SECONDS");
  process.exit(2);
}

// V8 counts blocks only in code that is compiled after it is asked to.
const inspector = new Session();
inspector.connect();
await inspector.post("Profiler.enable");
await inspector.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const { mutated, plays, seeds } = await import("./harness/recording.js");

const features = new Set();

/** Whether some block of the shim ran a new number of times, to the nearest power of two. */
async function foundSomethingNew() {
  const known = features.size;
  const { result } = await inspector.post("Profiler.takePreciseCoverage");
  for (const { scriptId, functions } of result.filter(({ url }) => url.includes("/host-shim/"))) {
    for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
      features.add(`${scriptId} ${startOffset} ${endOffset} ${Math.clz32(count)}`);
    }
  }
  return features.size > known;
}

function keepFailure(input) {
  const folder = new URL("artifacts/recording/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  const file = new URL(`crash-${Date.now()}`, folder);
  writeFileSync(file, input);
  console.error(`The input is in ${file.pathname}`);
}

const corpus = await seeds();
await inspector.post("Profiler.takePreciseCoverage");
const endMs = performance.now() + seconds * 1000;
let [runs, played] = [0, 0];
for (; performance.now() < endMs; runs++) {
  const input = mutated(corpus[randomInt(corpus.length)], randomInt);
  try {
    played += Number(plays(input));
  } catch (error) {
    keepFailure(input);
    throw error;
  }
  if (await foundSomethingNew()) corpus.push(input);
}
console.log(`#${runs} DONE replayed: ${played} features: ${features.size} kept: ${corpus.length}`);
