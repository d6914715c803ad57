// Scripted evenings for the tests of this folder.

import assert from "node:assert/strict";
import { Campaigns, memoryStore } from "torchpass";
import { SplitRoom, STEP_MS, StepClock } from "./network.js";
import { browserOf, module, Tab } from "./tab.js";

const LONGEST_WAIT_MS = 30_000;

/** `traits` are those of every browser. Each join has its own seed, unless `options` gives one. */
export function friends(traits) {
  const clock = new StepClock();
  const browsers = {};
  let joins = 0;

  const browser = (name) => (browsers[name] ??= browserOf(name, memoryStore(), traits));
  const newRoom = (options) => new SplitRoom(clock, options);

  async function wait(durationMs) {
    for (let waitedMs = 0; waitedMs < durationMs; waitedMs += STEP_MS) await clock.step();
  }

  async function until(isDone) {
    for (let waitedMs = 0; !isDone(); waitedMs += STEP_MS) {
      assert.ok(waitedMs < LONGEST_WAIT_MS, `still false after ${waitedMs} ms: ${isDone}`);
      await clock.step();
    }
  }

  const open = (name, room = newRoom(), options = {}) =>
    new Tab(clock, browser(name), room, { seed: ++joins, ...options });

  /** Opens a tab, and gives its room a second to look at the player's save. */
  async function enter(...args) {
    const tab = open(...args);
    await until(() => tab.rewards || tab.errors.length > 0);
    await wait(1000);
    return tab;
  }

  async function take(tab, letter) {
    const relic = `relic-${letter}`;
    await until(() => tab.rewards);
    tab.take(relic);
    await until(() => tab.rewards?.items.includes(relic));
  }

  async function leave(...tabs) {
    for (const tab of tabs) tab.leave();
    await wait(2000);
  }

  /** Plays alone: takes a relic, if one is named, and then idles. */
  async function playAlone(name, letter, idleMs = 0, options = {}) {
    const tab = await enter(name, newRoom(), options);
    if (letter) await take(tab, letter);
    await wait(idleMs);
    await leave(tab);
    return tab;
  }

  /** A and B each take their own relic in one room, and leave. */
  async function playTogether(room = newRoom()) {
    const tabs = [await enter("A", room), await enter("B", room)];
    await take(tabs[0], "a");
    await take(tabs[1], "b");
    await leave(tabs[0]);
    await leave(tabs[1]);
  }

  const campaigns = (name) => new Campaigns(browser(name).store, module);

  /** The relics in each of a player's campaigns, as sorted strings of letters. */
  async function saved(name) {
    const list = await campaigns(name).list();
    return list.map(({ summary }) => letters(summary.characters.flatMap((it) => it.items))).sort();
  }

  const scripts = { open, enter, take, leave, playAlone, playTogether };
  return { browser, newRoom, wait, until, campaigns, saved, ...scripts };
}

function letters(relics) {
  return relics
    .map((relic) => relic.at(-1))
    .sort()
    .join("");
}

/** The relics that a tab's player is shown. */
export const held = (tab) => letters(tab.rewards.items);

/** Whether a player was told that progress went back. */
export const wasTold = (tab) => tab.heard("rolledBack").length + tab.heard("restarted").length > 0;
