import { titleOf } from "./words.js";

/** @import { View } from "torchpass" */
/** @typedef {NonNullable<View["classes"]>[number]} HeroClass */
/** @typedef {HeroClass["abilities"][number]} Ability */

/** @type {Record<string, string>} */
const CONDITIONS = {
  slow: "Slowed",
  stun: "Stunned",
  burn: "Burning",
  push: "Pushed",
  shield: "Shield",
  taunt: "Taunted",
  dash: "Dashing",
};

/** @param {string} effect */
export const conditionOf = (effect) => CONDITIONS[effect] ?? titleOf(effect);

/**
 * @param {View["classes"]} classes
 * @param {string | undefined} name
 */
export const classTitle = (classes, name) => classes?.find((it) => it.name === name)?.title ?? "";

/**
 * Its creator's description, or else what its kind does; and its cooldown.
 * @param {Ability} ability
 */
export function describeAbility({ description, kind, range, intervalMs }) {
  const tiles = Number(range.toFixed(1));
  const whom = range > 0 ? `you and friends within ${tiles} tiles` : "you";
  const usual = {
    attack: `An attack that reaches ${tiles} tiles.`,
    heal: `Heals ${whom}.`,
    shield: `Shields ${whom}.`,
    taunt: `Monsters within ${tiles} tiles attack you.`,
    dash: `A dash of ${tiles} tiles.`,
  }[kind];
  return `${description ?? usual} Every ${intervalMs / 1000} s.`;
}

/** @param {Ability} ability */
export function stateOf({ unlocked, level, cooldownMs }) {
  if (!unlocked) return `at level ${level}`;
  return cooldownMs > 0 ? `in ${Math.ceil(cooldownMs / 1000)} s` : "ready";
}

/**
 * A line for each ability that a level has just brought.
 * @param {Ability[]} before
 * @param {Ability[]} now
 */
export function abilityNews(before, now) {
  const wasLocked = (/** @type {string} */ name) =>
    before.some((it) => it.name === name && !it.unlocked);
  return now
    .filter(({ name, unlocked }) => unlocked && wasLocked(name))
    .map((ability) => `New ability: ${ability.title}. ${describeAbility(ability)}`);
}
