// Usage: npm run simulate:peers [-- COUNT [FIRST_SEED]]

import { simulate } from "./index.js";

const [count = 1000, first = 0] = process.argv.slice(2).map(Number);
if (![count, first].every(Number.isInteger)) throw new Error("COUNT and FIRST_SEED are numbers.");

const faults = {};
let failures = 0;
for (let seed = first; seed < first + count; seed++) {
  const { ran = [], story, message } = await simulate(seed).catch((error) => error);
  if (count === 1) console.log(story.join("\n"));
  if (message) {
    failures += 1;
    console.log(message);
  }
  for (const { name, tookMs } of ran) {
    const row = (faults[name] ??= { times: 0 });
    row.times += 1;
    if (tookMs) row["slowest election, ms"] = Math.max(row["slowest election, ms"] ?? 0, tookMs);
  }
}
console.table(faults);
console.log(`${failures} of ${count} seeds failed.`);
process.exitCode = failures > 0 ? 1 : 0;
