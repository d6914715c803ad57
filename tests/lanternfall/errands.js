// The things that a player sets out to do. Each is a plan for `Hero`, and each starts again from
// wherever its player wakes after a fall or a crash.

import { distance, nearest } from "./chart.js";
import { isNamed } from "./hero.js";
import { WORLD } from "./world.js";

export const VILLAGE = "Lanternfall";

/** The level that each is entered from, and the spawn beside the way in. */
const WAYS_IN = {
  "The Wick and Kettle": [VILLAGE, "inn"],
  "Tansy's shop": [VILLAGE, "shop"],
  "The mill": [VILLAGE, "mill"],
  "The Hollows": [VILLAGE, "cave"],
  "The Lantern": [VILLAGE, "lift"],
  Mothwood: [VILLAGE, "east"],
  "The Waterworks": ["Mothwood", "works"],
};

/** How long a player waits for the next line before it takes a conversation to be over. */
const SILENCE_MS = 900;

/** Where the map has something. This stands in for the directions that people give. */
export function placesOf(level, name, kind) {
  const { objects } = WORLD.report.levels.find((it) => it.name === level);
  const isWanted = (it) => isNamed(it.name, name) && (!kind || it.class === kind);
  return objects.filter(isWanted).map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
}

export function* pause(hero, durationMs) {
  for (const endMs = hero.nowMs + durationMs; hero.nowMs < endMs;) yield;
}

function nextLevel(from, to) {
  if (to === VILLAGE) return WAYS_IN[from][0];
  return WAYS_IN[to][0] === from ? to : nextLevel(from, WAYS_IN[to][0]);
}

/** The way to walk for a level other than the one that the hero is on. */
function wayToLevel(hero, level) {
  const { me, chart, place } = hero;
  const next = nextLevel(place, level);
  const isInward = WAYS_IN[next]?.[0] === place;
  const candle = me.items.find((item) => item.kind === "candle");
  const isFarOut = ["Mothwood", "The Waterworks", "The Hollows"].includes(place);
  if (candle && isFarOut && !isInward) {
    hero.ask(
      hero.view.dialogue ? { type: "choose", option: 0 } : { type: "use", ...hero.slotOf(candle) },
    );
    return undefined;
  }
  const warp = nearest(
    me,
    hero.sees("warp").filter((it) => it.to === next),
  );
  const [spawn] = placesOf(place, isInward ? WAYS_IN[next][1] : /.*/, "spawn");
  return chart.wayTo(me, warp ?? spawn);
}

export function* goTo(hero, level) {
  while (hero.place !== level) yield wayToLevel(hero, level);
}

export function* walkTo(hero, level, spot, within = 0.3) {
  while (hero.place !== level || distance(hero.me, spot) > within) {
    yield hero.place === level ? hero.chart.wayTo(hero.me, spot) : wayToLevel(hero, level);
  }
}

/** Walks up to someone or something, until the prompt is for it. */
export function* reach(hero, level, name) {
  const [spot] = placesOf(level, name);
  for (;;) {
    if (hero.place !== level) {
      yield wayToLevel(hero, level);
      continue;
    }
    if (hero.view.dialogue) yield* converse(hero);
    const { me, chart } = hero;
    const thing = hero.named(name);
    if (thing && me.prompt?.entity === thing.id && !me.moving) break;
    if (me.prompt?.action === "pickUp") hero.ask({ type: "interact" });
    const isThere = thing && me.prompt?.entity === thing.id;
    yield isThere ? undefined : chart.wayTo(me, thing ?? spot, 1.1);
  }
  yield* pause(hero, 150);
}

/** Hears out a conversation. It gives the first answer that matches `answer`, or else the first. */
export function* converse(hero, answer) {
  let lastId;
  for (let heardMs = hero.nowMs; hero.view.dialogue || hero.nowMs < heardMs + SILENCE_MS; yield) {
    const { dialogue } = hero.view;
    if (!dialogue) continue;
    heardMs = hero.nowMs;
    if (dialogue.id === lastId) continue;
    lastId = dialogue.id;
    const options = dialogue.options ?? [];
    hero.lines.push(dialogue.text, ...options.map((option) => option.text));
    const wanted = options.findIndex((it) => it.available && answer?.test(it.text));
    const option = wanted >= 0 ? wanted : options.findIndex((it) => it.available);
    hero.act({ type: "choose", option: option >= 0 ? option : undefined });
  }
}

export function* talk(hero, level, name, answer) {
  yield* reach(hero, level, name);
  hero.act({ type: "interact" });
  yield* converse(hero, answer);
}

export function* talkUntil(isDone, hero, level, name, answer) {
  while (!isDone()) yield* talk(hero, level, name, answer);
}

/** One thought's work towards picking up an item, which is looked for from `spot`. */
export function* pickUp(hero, kind, spot) {
  const { me, chart } = hero;
  const item = nearest(
    spot,
    hero.sees("item").filter((it) => it.kind === kind),
  );
  if (item && me.prompt?.action === "pickUp") hero.ask({ type: "interact" });
  yield chart.wayTo(me, item ?? spot);
}

/** Picks up every quest item of a kind that the map has. */
export function* gather(hero, level, kind) {
  for (const spot of placesOf(level, kind)) {
    const before = hero.count(kind);
    while (hero.count(kind) === before) {
      yield* walkTo(hero, level, spot, 2);
      yield* pickUp(hero, kind, spot);
    }
  }
}

/** Buys from someone until it has `count` of a kind, or too few coins. */
export function* buy(hero, level, seller, kind, count) {
  while (!hero.view.shop) yield* talk(hero, level, seller);
  const { price } = hero.view.shop.wares.find((ware) => ware.kind === kind);
  while (hero.view.shop && hero.count(kind) < count && hero.count("coin") >= price) {
    yield hero.ask({ type: "buy", kind });
  }
  while (hero.view.shop) yield hero.ask({ type: "endTalk" });
}

export function* chooseClass(hero) {
  while (hero.me.class !== hero.heroClass) {
    yield hero.ask({ type: "chooseClass", name: hero.heroClass });
  }
}

/** Explores a generated level until `isDone`, and then patrols it, since monsters wander. */
export function* explore(isDone, hero, level) {
  let patrol = [];
  while (!isDone()) {
    const { chart, me, place } = hero;
    let way = place === level ? chart.wayToUnexplored(me) : wayToLevel(hero, level);
    if (!way && place === level) {
      if (patrol.length === 0) patrol = chart.landmarks();
      way = chart.wayTo(me, patrol[0]);
      if (!way || distance(me, patrol[0]) < 2) patrol.shift();
    }
    yield way;
  }
}

/** Keeps with another hero until `isDone`. */
export function* follow(isDone, hero, leader) {
  while (!isDone()) {
    if (hero.place !== leader.place) yield wayToLevel(hero, leader.place);
    else
      yield distance(hero.me, leader.me) > 2 ? hero.chart.wayTo(hero.me, leader.me, 1) : undefined;
  }
}
