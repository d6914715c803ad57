// Lanternfall's quests, as a party plays them. The party gathers after each step.

import assert from "node:assert/strict";
import { distance } from "./chart.js";
import { buy, chooseClass, converse, explore, follow, gather, goTo } from "./errands.js";
import { pause, pickUp, placesOf, reach, talk, talkUntil, VILLAGE, walkTo } from "./errands.js";
import { Party } from "./party.js";

export const WOOD = "Mothwood";
export const WORKS = "The Waterworks";
export const HOLLOWS = "The Hollows";
export const LANTERN = "The Lantern";
const INN = "The Wick and Kettle";

export const [NEAR_GATE] = placesOf(WORKS, "Near gate");
export const [FAR_GATE] = placesOf(WORKS, "Far gate");
export const IN_THE_LOCK = { x: FAR_GATE.x, y: FAR_GATE.y + 1 };
export const PAST_THE_LOCK = { x: FAR_GATE.x, y: FAR_GATE.y - 1 };
const [LEVER] = placesOf(WORKS, "Lock lever");

const ARENA = { x: placesOf(LANTERN, "north")[0].x, y: placesOf(LANTERN, "east")[0].y };
const MOST_ATTEMPTS = 6;
const WEAPONS = { knight: /blade/, ranger: /bow/, mender: /lamp/ };

export async function driveOffMoths(party, heroes = party.heroes) {
  await party.does(chooseClass, heroes);
  await party.does(function* (hero) {
    yield* talkUntil(() => hero.hasDone("moths"), hero, VILLAGE, "Odile");
  }, heroes);
}

/** `side` is who has the water by now, if anyone: that decides where Hob and Sedge are. */
export async function deliverLetters(party, side) {
  const deliver = (kind, level, name) =>
    party.does((hero) => talkUntil(() => hero.count(kind) === 0, hero, level, name));
  const seeFenwick = (isDone) =>
    party.does((hero) => talkUntil(() => isDone(hero), hero, VILLAGE, "Fenwick"));
  await seeFenwick((hero) => hero.quest("letters"));
  for (const kind of ["letter-hob", "letter-sedge", "letter-marrow"]) {
    await party.does((hero) => gather(hero, WOOD, kind));
  }
  await deliver("letter-sedge", side === "mill" ? VILLAGE : WOOD, "Sedge");
  await deliver("letter-hob", side === "marsh" ? VILLAGE : "The mill", "Hob");
  await deliver("letter-marrow", INN, "Marrow");
  await seeFenwick((hero) => hero.hasDone("letters"));
}

export const stockUp = (party, potions = 3) =>
  party.does((hero) => buy(hero, "Tansy's shop", "Tansy", "potion", potions));

export async function fetchStarglass(party, heroes = party.heroes) {
  await party.does(function* (hero) {
    yield* talkUntil(() => hero.quest("glass"), hero, VILLAGE, "Brannoch");
    yield* goTo(hero, HOLLOWS);
  }, heroes);
  let glass;
  const isFound = () => (glass ??= heroes.map((hero) => hero.named("starglass")).find(Boolean));
  const [leader] = heroes;
  await party.does(function* (hero) {
    yield* hero === leader ? explore(isFound, hero, HOLLOWS) : follow(isFound, hero, leader);
    while (hero.count("starglass") === 0) {
      yield* goTo(hero, HOLLOWS);
      yield* pickUp(hero, "starglass", glass);
    }
  }, heroes);
  await party.does((hero) => goTo(hero, VILLAGE), heroes);
}

export const forgeWeapons = (party, heroes = party.heroes) =>
  party.does(function* (hero) {
    const weapon = WEAPONS[hero.heroClass];
    yield* talkUntil(() => hero.hasDone("glass"), hero, VILLAGE, "Brannoch", weapon);
  }, heroes);

export async function reachTheLock(party) {
  await party.does((hero) => goTo(hero, WORKS));
  await party.does((hero) => walkTo(hero, WORKS, LEVER, 2));
}

export const reachTheLever = (hero) => reach(hero, WORKS, "Lock lever");
export const pullLever = (hero) => talk(hero, WORKS, "Lock lever");

export async function passTheLockTogether(party) {
  const [walker, puller] = party.heroes;
  await party.does((hero) => walkTo(hero, WORKS, IN_THE_LOCK), [walker]);
  await party.does(
    function* (hero) {
      while (walker.sees("door").some((it) => it.gate && !it.open && it.y === FAR_GATE.y)) {
        yield* pullLever(hero);
      }
    },
    [puller],
  );
  await party.does((hero) => walkTo(hero, WORKS, PAST_THE_LOCK), [walker]);
}

export function* parkGolem(hero) {
  yield* walkTo(hero, WORKS, placesOf(WORKS, "golem")[0], 2);
  while (hero.me.possessions.length === 0) {
    yield hero.ask({ type: "possess", entity: hero.named("golem").id });
  }
  yield* walkTo(hero, WORKS, NEAR_GATE);
  yield* pause(hero, 300);
  while (hero.me.possessions.length > 0) yield hero.ask({ type: "release" });
}

export function* passTheLockWithGolem(hero) {
  yield* parkGolem(hero);
  yield* pullLever(hero);
  yield* walkTo(hero, WORKS, PAST_THE_LOCK);
}

export const reachTheWheel = (party, heroes = party.heroes) =>
  party.does((hero) => walkTo(hero, WORKS, placesOf(WORKS, "Great wheel")[0], 2.5), heroes);

/** `sideOf` gives each hero's push: "mill" or "marsh". */
export const turnTheWheel = (party, sideOf, heroes = party.heroes) =>
  party.does(function* (hero) {
    const answer = new RegExp(`^Send it to .*${sideOf(hero)}\\.`);
    yield* talkUntil(() => hero.hasDone("water"), hero, WORKS, "Great wheel", answer);
    yield* converse(hero);
  }, heroes);

export async function makeAmends(party, side, heroes = party.heroes) {
  const [loser, kind] = side === "mill" ? ["Sedge", "frogspawn"] : ["Hob", "glowlily"];
  const seeLoser = (isDone) =>
    party.does((hero) => talkUntil(() => isDone(hero), hero, VILLAGE, loser), heroes);
  await seeLoser((hero) => hero.quest("amends").text.startsWith("Bring"));
  await party.does((hero) => gather(hero, WOOD, kind), heroes);
  await seeLoser((hero) => hero.hasDone("amends"));
}

/** Makes one attempt, and says how it went. */
export async function fightTheQueen(party, heroes = party.heroes) {
  const total = (key) => heroes.reduce((sum, hero) => sum + hero[key], 0);
  await party.does((hero) => walkTo(hero, VILLAGE, placesOf(VILLAGE, "lift")[0], 1.5), heroes);
  await party.does((hero) => goTo(hero, LANTERN), heroes);
  for (const hero of heroes) hero.plan = lookForTheQueen(hero);
  await party.until(() => heroes[0].view.match.phase === "fighting");
  const potions = () => heroes.reduce((sum, hero) => sum + hero.count("potion"), 0);
  const before = {
    ms: party.clock.now(),
    falls: total("falls"),
    damage: heroes.map((hero) => hero.damageTaken),
    potions: potions(),
  };

  const phases = new Set();
  let left = 1;
  const hasWon = () => heroes.some((hero) => hero.named("flame"));
  await party.until(() => {
    const queen = heroes.map((hero) => hero.named("moth-queen")).find(Boolean);
    if (queen) phases.add(queen.phase ?? 0);
    if (queen) left = queen.hp / queen.maxHp;
    // The fallen wake in the village only once nobody is left standing.
    return hasWon() || heroes.every((hero) => hero.place === VILLAGE);
  });
  for (const hero of heroes) hero.plan = undefined;
  return {
    won: hasWon(),
    left: hasWon() ? 0 : left,
    phases: phases.size,
    seconds: (party.clock.now() - before.ms) / 1000,
    falls: total("falls") - before.falls,
    damage: heroes.map((hero, index) => hero.damageTaken - before.damage[index]),
    potions: before.potions - potions(),
  };
}

function* lookForTheQueen(hero) {
  // A pillar may hide her, or what she drops, from any one place.
  for (let turn = 0; hero.place === LANTERN; turn += 2) {
    const spot = { x: ARENA.x + 2.5 * Math.cos(turn), y: ARENA.y + 2.5 * Math.sin(turn) };
    while (hero.place === LANTERN && distance(hero.me, spot) > 1) {
      yield hero.chart.wayTo(hero.me, spot);
    }
  }
}

export async function lightTheLantern(party, heroes = party.heroes) {
  const flame = heroes.map((hero) => hero.named("flame")).find(Boolean);
  await party.does(function* (hero) {
    while (hero.count("flame") === 0) yield* pickUp(hero, "flame", flame);
    yield* talkUntil(() => hero.hasDone("lantern"), hero, LANTERN, /^The (dark )?Lantern$/);
  }, heroes);
  await party.does((hero) => talkUntil(() => hero.hasDone("home"), hero, VILLAGE, "Odile"), heroes);
}

/** Everything up to the last preparations for the Queen. `side` is who gets the water. */
export async function playToTheLift(party, side) {
  await driveOffMoths(party);
  await deliverLetters(party);
  await reachTheLock(party);
  if (party.heroes.length > 1) await passTheLockTogether(party);
  else await party.does(passTheLockWithGolem);
  await reachTheWheel(party);
  await turnTheWheel(party, () => side);
  await makeAmends(party, side);
  await stockUp(party);
  await fetchStarglass(party);
}

/** The rest. A party that loses to the Queen buys potions and tries again. */
export async function playToTheEnd(party) {
  await forgeWeapons(party);
  const attempts = [await fightTheQueen(party)];
  while (!attempts.at(-1).won) {
    assert.ok(attempts.length < MOST_ATTEMPTS, `The Queen wins: ${JSON.stringify(attempts)}`);
    await stockUp(party, 10);
    attempts.push(await fightTheQueen(party));
  }
  await lightTheLantern(party);
  return attempts;
}

/** One attempt on the Queen, by the characters of a save from `playToTheLift`, in these classes. */
export async function tryTheQueen(save, classes, { seed, dodges = true } = {}) {
  const party = await Party.of(classes, { save, seed });
  await party.does(chooseClass);
  await forgeWeapons(party);
  for (const hero of party.heroes) hero.dodges = dodges;
  const result = await fightTheQueen(party);
  await party.leave();
  return result;
}
