// Plays Lanternfall with scripted parties on a virtual clock, to tune it.
// Usage: node benches/lanternfall.js [parties | queen]

import { Party } from "../tests/lanternfall/party.js";
import { playToTheEnd, playToTheLift, tryTheQueen } from "../tests/lanternfall/walkthrough.js";

const SEEDS = 10;
const TRIO = ["knight", "ranger", "mender"];

const PARTIES = [
  ...TRIO.map((heroClass) => ({ classes: [heroClass], bots: 0 })),
  ...TRIO.map((heroClass) => ({ classes: [heroClass], bots: 3 })),
  { classes: TRIO, bots: 0 },
  { classes: [...TRIO, ...TRIO, "ranger", "mender"], bots: 0 },
];

const CHALLENGERS = [
  { classes: TRIO, dodges: true },
  { classes: TRIO, dodges: false },
  { classes: ["ranger", "ranger", "mender"], dodges: true },
  { classes: ["knight", "mender", "mender"], dodges: true },
  { classes: ["knight", "ranger", "ranger"], dodges: true },
];

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

async function playWithEachParty() {
  printRow("Players", "Bots", "Minutes", "Words read", "Falls", "Tries at the Queen");
  for (const [index, { classes, bots }] of PARTIES.entries()) {
    const party = await Party.of(classes, { bots });
    await playToTheLift(party, index % 2 ? "marsh" : "mill");
    const attempts = await playToTheEnd(party);
    const minutes = (party.clock.now() / 60_000).toFixed(1);
    const words = [...new Set(party.heroes[0].lines)].join(" ").split(" ").length;
    const falls = party.heroes.reduce((sum, hero) => sum + hero.falls, 0);
    printRow(classes.join(", "), bots, minutes, words, falls, attempts.length);
    await party.leave();
  }
}

async function fightWithEachTrio() {
  const party = await Party.of(TRIO);
  await playToTheLift(party, "mill");
  const save = await party.leave();
  printRow("Classes", "Dodges", `Wins of ${SEEDS}`, "Seconds to win", "Falls", "Potions");
  for (const { classes, dodges } of CHALLENGERS) {
    const results = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      results.push(await tryTheQueen(save, classes, { seed, dodges }));
    }
    const wins = results.filter((result) => result.won);
    const mean = (some, key) =>
      (some.reduce((sum, it) => sum + it[key], 0) / some.length).toFixed(1);
    const seconds = wins.length > 0 ? mean(wins, "seconds") : "";
    printRow(
      classes.join(", "),
      dodges ? "Yes" : "No",
      wins.length,
      seconds,
      mean(results, "falls"),
      mean(results, "potions"),
    );
  }
}

const [only] = process.argv.slice(2);
if (only !== "queen") await playWithEachParty();
if (only !== "parties") await fightWithEachTrio();
