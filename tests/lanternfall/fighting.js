// How a scripted player fights. It is the same for every class: the view says what each can do.

import { distance, nearest, towards } from "./chart.js";

const NOTICE_TILES = 8;
const MELEE_TILES = 3;
/** One who shoots backs away from a monster that is nearer than this. */
const CROWDED_TILES = 4;
const DRINK_BELOW = 0.35;
const STILL = [0, 0];

const healthOf = (someone) => someone.hp / someone.maxHp;

function isWorthUsing(ability, { me, chart, foe, friends, wayOut }) {
  const inRange = [me, ...friends].filter((it) => !it.down && distance(me, it) <= ability.range);
  switch (ability.kind) {
    case "heal":
      return inRange.some((it) => it.maxHp - it.hp >= 25);
    case "shield":
      return distance(me, foe) <= NOTICE_TILES;
    case "dash":
      return wayOut && distance(me, foe) < MELEE_TILES && chart.isClear(me, wayOut, ability.range);
    default:
      return distance(me, foe) <= ability.range + 0.5;
  }
}

function strike(hero, foe, friends, wayOut) {
  const { me, chart } = hero;
  const aim = towards(me, foe);
  if (me.attack.cooldown < 0.2 && distance(me, foe) <= me.attack.range + me.attack.radius / 2) {
    hero.act({ type: "attack", aim });
  }
  for (const [index, ability] of (me.abilities ?? []).entries()) {
    const isReady = ability.unlocked && ability.cooldown === 0;
    if (isReady && isWorthUsing(ability, { me, chart, foe, friends, wayOut })) {
      hero.act({ type: "ability", index, aim: ability.kind === "dash" ? wayOut : aim });
    }
  }
}

/** Closes in to the weapon's range, or backs away round whatever is behind. */
function keepRange(hero, foe, foes) {
  const { me, chart } = hero;
  const closest = nearest(me, foes);
  if (me.attack.range > MELEE_TILES && distance(me, closest) < CROWDED_TILES) {
    const [x, y] = towards(closest, me).map((part) => part / (distance(me, closest) || 1));
    const ways = [
      [x, y],
      [-y, x],
      [y, -x],
    ];
    return ways.find((way) => chart.isClear(me, way, 2));
  }
  const range = Math.min(me.attack.range * 0.9, 6);
  return distance(me, foe) > range ? chart.wayTo(me, foe, 1) : STILL;
}

/** Fights, and raises the fallen. Returns the way to walk, or nothing if all is calm. */
export function fight(hero) {
  const { me, view } = hero;
  const isNoticed = (it) => it.boss || it.windup || distance(me, it) < NOTICE_TILES;
  const foes = hero.sees("monster").filter((it) => !it.friendly && isNoticed(it));
  const friends = hero.sees("player");
  const fallen = nearest(
    me,
    friends.filter((it) => it.down),
  );
  if (foes.length === 0 && !fallen && view.match.phase !== "fighting") return undefined;

  const potion = me.items.find((item) => item.class === "potion");
  if (potion && healthOf(me) < DRINK_BELOW) hero.ask({ type: "use", ...hero.slotOf(potion) });

  // A boss's helpers come first, but one with a sword leaves those far off to its friends.
  const goesFar = me.attack.range > MELEE_TILES || friends.length === 0;
  const isTheirs = (it) => !it.boss && (goesFar || distance(me, it) < CROWDED_TILES);
  const foe = nearest(me, foes.filter(isTheirs)) ?? nearest(me, foes);
  const wayOut = hero.dodging.wayOut(me, hero.chart);
  if (foe) strike(hero, foe, friends, wayOut);
  if (fallen && distance(me, fallen) < 1.3) hero.ask({ type: "revive", entity: fallen.id });
  if (wayOut) return wayOut;

  if (!fallen && !foe) return undefined;
  const way = (fallen ? hero.chart.wayTo(me, fallen, 1) : keepRange(hero, foe, foes)) ?? STILL;
  const length = Math.hypot(...way) || 1;
  const ahead = { x: me.x + (way[0] / length) * 0.6, y: me.y + (way[1] / length) * 0.6 };
  return hero.dodging.dangerAt(ahead) > 0 ? STILL : way;
}
