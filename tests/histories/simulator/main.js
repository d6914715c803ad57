// Usage: npm run simulate:saves [-- COUNT [FIRST_SEED]]

import { simulate } from "./index.js";

const [count = 10_000, first = 0] = process.argv.slice(2).map(Number);
if (![count, first].every((number) => Number.isSafeInteger(number) && number >= 0)) {
  console.error("Usage: npm run simulate:saves [-- COUNT [FIRST_SEED]]");
  process.exit(2);
}

const totals = {};
let failed = 0;
for (let seed = first; seed < first + count; seed++) {
  const { faults, counts, tell } = await simulate(seed);
  if (count === 1) console.log(tell().join("\n"));
  for (const [name, value] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + value;
  if (faults.length === 0) continue;
  failed++;
  console.log(`seed ${seed}: ${count === 1 ? faults.join("\n") : faults[0]}`);
}
const { user, system } = process.cpuUsage();
console.log(totals);
console.log(
  `${failed} of ${count} seeds failed, in ${Math.round((user + system) / 1e6)} CPU-seconds`,
);
process.exitCode = failed > 0 ? 1 : 0;
