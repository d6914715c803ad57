// The shipped open world, played by scripted players at 150 ms and 5% loss.
// `node benches/lanternfall.js` plays more seeds, and parties of other sizes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { towards } from "./chart.js";
import { chooseClass, goTo, pause, placesOf, talk, VILLAGE, walkTo } from "./errands.js";
import { Party } from "./party.js";
import { WORLD } from "./world.js";
import * as play from "./walkthrough.js";

const { FAR_GATE, HOLLOWS, WORKS } = play;
const TRIO = ["knight", "ranger", "mender"];
const QUESTS = ["amends", "glass", "home", "lantern", "letters", "moths", "water"];
const CRASH_EVERY_MS = 45_000;
const SEEDS = [1, 2];

/** Makes a result once, for all the tests that start from it. */
function shared(make) {
  let result;
  return () => (result ??= make());
}

/** The save of three who gave the water to the mill, and are ready for the Queen. */
const atTheLift = shared(async () => {
  const party = await Party.of(TRIO, { crashEveryMs: CRASH_EVERY_MS });
  await play.playToTheLift(party, "mill");
  assert.ok(party.crashes >= 5);
  return party.leave();
});

/** The save of the same three, at the end. */
const atTheEnd = shared(async () => {
  const party = await Party.of(TRIO, { save: await atTheLift(), crashEveryMs: CRASH_EVERY_MS });
  await play.playToTheEnd(party);
  assert.ok(party.crashes >= 1);
  return party.leave();
});

/** The save of three who have come to the lock, and not touched its lever. */
const atTheLock = shared(async () => {
  const party = await Party.of(["ranger", "knight", "mender"]);
  await party.does(chooseClass);
  await play.reachTheLock(party);
  return party.leave();
});

function assertFinished(hero) {
  const done = hero.me.quests.filter((quest) => quest.done).map((quest) => quest.id);
  assert.deepEqual(done.toSorted(), QUESTS, hero.name);
}

/** Which of the signs of the choice and the ending can be seen from the village's bridge. */
async function signsInVillage(party, hero) {
  await party.does((hero) => walkTo(hero, VILLAGE, placesOf(VILLAGE, "shop")[0]), [hero]);
  await party.does((hero) => pause(hero, 500), [hero]);
  const fromTheShop = hero.view.entities.map((it) => it.name);
  await party.does((hero) => walkTo(hero, VILLAGE, placesOf(VILLAGE, "Odile")[0], 1), [hero]);
  const seen = [...fromTheShop, ...hero.view.entities.map((it) => it.name)];
  const signs = ["Bread", "Sedge", "Lily", "Hob", "Lit lamp", "Dark lamp"];
  return signs.filter((name) => seen.includes(name));
}

const isPastTheLock = (hero) => hero.place === WORKS && hero.me.y < FAR_GATE.y - 0.5;
const sideOf = (hero) => (hero.quest("amends").text.includes("Sedge") ? "mill" : "marsh");

test("Lanternfall builds with no warning", () => {
  assert.deepEqual(WORLD.report.warnings, []);
});

test("a newcomer of any class has a goal at once, and a fight and a reward within a minute", async () => {
  for (const heroClass of TRIO) {
    const party = await Party.of([heroClass]);
    const [hero] = party.heroes;
    await party.until(() => hero.me?.quests.length > 0, 5000);
    assert.match(hero.me.quests[0].text, /Talk to Odile/);
    assert.ok(hero.named("Odile"));
    await play.driveOffMoths(party);
    assert.ok(hero.firstHitMs > 0 && hero.count("coin") >= 20 && hero.level === 2);
    // Half of the minute is left for a person to choose a class and to read.
    assert.ok(party.clock.now() < 30_000, `${heroClass}: ${party.clock.now()} ms`);
    await party.leave();
  }
});

test("three finish every quest on the mill's side, though the owner keeps crashing", async () => {
  const party = await Party.of(TRIO, { save: await atTheEnd() });
  await party.does((hero) => goTo(hero, VILLAGE));
  party.heroes.forEach(assertFinished);
  assert.deepEqual(await signsInVillage(party, party.heroes[0]), ["Bread", "Sedge", "Lit lamp"]);
  await party.leave();
});

test("two finish every quest on the marsh's side, though the owner keeps crashing", async () => {
  const party = await Party.of(["knight", "ranger"], { crashEveryMs: CRASH_EVERY_MS });
  assert.deepEqual(await signsInVillage(party, party.heroes[0]), ["Dark lamp"]);
  await play.playToTheLift(party, "marsh");
  await play.playToTheEnd(party);
  party.heroes.forEach(assertFinished);
  assert.ok(party.crashes >= 5);
  assert.deepEqual(await signsInVillage(party, party.heroes[0]), ["Lily", "Hob", "Lit lamp"]);
  await party.leave();
});

test("one who comes after the ending finishes every quest alone, and the choice stands", async () => {
  const party = await Party.of([]);
  const hero = await party.add("Latecomer", "knight", await atTheEnd());
  await play.driveOffMoths(party);
  await play.deliverLetters(party, "mill");
  await play.reachTheWheel(party);
  await play.turnTheWheel(party, () => "marsh");
  assert.equal(sideOf(hero), "mill");
  await play.makeAmends(party, "mill");
  await play.stockUp(party);
  await play.fetchStarglass(party);
  await play.playToTheEnd(party);
  assertFinished(hero);
  await party.leave();
});

test("eight who arrive at once share one swarm of moths, and each is paid once", async () => {
  const party = await Party.of([...TRIO, ...TRIO, "ranger", "mender"]);
  await play.driveOffMoths(party);
  await party.does((hero) => talk(hero, VILLAGE, "Odile"));
  for (const hero of party.heroes) assert.deepEqual([hero.count("candle"), hero.falls], [1, 0]);
  await party.leave();
});

test("two pass the lock if one works the lever", async () => {
  const party = await Party.of(["ranger", "knight"], { save: await atTheLock() });
  await play.passTheLockTogether(party);
  await party.does((hero) => walkTo(hero, WORKS, play.PAST_THE_LOCK));
  assert.ok(party.heroes.every(isPastTheLock));
  await party.leave();
});

test("one cannot pass the lock, even with a dash, until the golem holds a gate", async () => {
  const party = await Party.of(["ranger"], { save: await atTheLock() });
  const [hero] = party.heroes;
  const stoppedAt = new Set();
  function* pullAndRun() {
    yield* play.reachTheLever(hero);
    hero.act({ type: "interact" });
    const dash = hero.me.abilities.findIndex((it) => it.kind === "dash" && it.unlocked);
    hero.act({ type: "ability", index: dash, aim: towards(hero.me, FAR_GATE) });
    for (const endMs = hero.nowMs + 4000; hero.nowMs < endMs;) {
      assert.ok(!isPastTheLock(hero));
      yield towards(hero.me, play.PAST_THE_LOCK);
    }
    stoppedAt.add(Math.floor(hero.me.y));
  }
  await party.does(pullAndRun);
  await party.does(pullAndRun);
  assert.deepEqual([...stoppedAt], [play.NEAR_GATE.y + 0.5, FAR_GATE.y + 0.5]);
  await party.does(play.passTheLockWithGolem);
  assert.ok(isPastTheLock(hero));
  await party.leave();
});

test("most pushes turn the wheel, also if the first to push has crashed", async () => {
  const party = await Party.of(["ranger", "knight", "mender"], { save: await atTheLock() });
  const [first, ...others] = party.heroes;
  await play.passTheLockTogether(party);
  await play.reachTheWheel(party);
  await party.does((hero) => talk(hero, WORKS, "Great wheel", /Hob's mill/), [first]);
  await party.crash(first);
  await play.turnTheWheel(party, () => "marsh", others);
  await play.turnTheWheel(party, () => "mill", [first]);
  assert.deepEqual(party.heroes.map(sideOf), ["marsh", "marsh", "marsh"]);
  await party.leave();
});

test("the Hollows are new once they have stood empty, and so is the Glassback", async () => {
  const party = await Party.of(TRIO, { save: await atTheLift() });
  const [hero] = party.heroes;
  const layoutOfHollows = async () => {
    await party.does((hero) => goTo(hero, HOLLOWS));
    return hero.session.tiles(0).key;
  };
  const before = await layoutOfHollows();
  await play.forgeWeapons(party);
  await party.does((hero) => pause(hero, 61_000));
  assert.notEqual(await layoutOfHollows(), before);
  await play.fetchStarglass(party);
  assert.equal(hero.count("starglass"), 1);
  await party.leave();
});

/** The same characters' attempts on the Queen, one for each seed. */
async function attempts(classes, options) {
  const results = [];
  for (const seed of SEEDS) {
    results.push(await play.tryTheQueen(await atTheLift(), classes, { seed, ...options }));
  }
  return results;
}

const byAllThree = shared(() => attempts(TRIO));

test("a party that dodges beats the Queen in all her phases, and one that never does loses", async () => {
  for (const { won, phases } of await byAllThree()) assert.deepEqual([won, phases], [true, 4]);
  for (const { won } of await attempts(TRIO, { dodges: false })) assert.equal(won, false);
});

/** How many times worse than a knight, a ranger and a mender some others fare, by one measure. */
async function timesWorse(classes, measure) {
  const total = (results) => results.reduce((sum, result) => sum + measure(result), 0);
  return total(await attempts(classes)) / total(await byAllThree());
}

test("with a second ranger for the knight, the frail are hurt far more", async () => {
  const hurtOfTheFrail = ({ damage, seconds }) => (damage[1] + damage[2]) / seconds;
  const factor = await timesWorse(["ranger", "ranger", "mender"], hurtOfTheFrail);
  assert.ok(factor > 1.5, `${factor} times as much`);
});

test("with a second ranger for the mender, the party falls and drinks far more", async () => {
  const factor = await timesWorse(["knight", "ranger", "ranger"], (it) => it.falls + it.potions);
  assert.ok(factor > 1.5, `${factor} times as often`);
});

test("with a second mender for the ranger, the Queen lasts longer", async () => {
  const secondsForAllOfHer = ({ seconds, left }) => seconds / (1 - left);
  const factor = await timesWorse(["knight", "mender", "mender"], secondsForAllOfHer);
  assert.ok(factor > 1.15, `${factor} times as long`);
});
