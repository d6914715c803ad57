// Each checker takes a finished story, and returns a sentence for each fault.

import { Campaigns, Peer } from "torchpass";
import { module } from "../tab.js";
import { hasAll } from "../vault.js";

/** An owner saves within a second of confirming a reward. The rest is for the slowest store. */
const UNSAVED_MS = 2000;
/** How long a takeover is given to finish and save before the next mishap in its room. */
const TAKEOVER_MS = 2000;

const opener = new Peer(module);

function opens(save, world) {
  const players = [{ netId: 1, name: "Checker" }];
  try {
    opener.start({ behaviour: "dungeon", me: 1, owner: null, players, world, save, seed: 1 }, 0);
    return true;
  } catch {
    return false;
  }
}

const describe = ({ tab, rewards, atMs }) =>
  `${tab.label} saw ${JSON.stringify(rewards)} at ${atMs} ms`;

/**
 * A reward is outside the promise if a tab of its room was killed before it could save, and no
 * standby was left in peace to carry on.
 */
function isOutsidePromise({ tab, atMs }, { witness, log }) {
  return witness.kills.some((kill) => {
    const isDisturbed = log.some(
      (entry) =>
        entry.room === tab.room &&
        entry.tab !== kill.tab &&
        entry.atMs >= kill.atMs &&
        entry.atMs < kill.atMs + TAKEOVER_MS,
    );
    const isNear = kill.tab.room === tab.room && Math.abs(kill.atMs - atMs) <= UNSAVED_MS;
    return isNear && (kill.standbys.length === 0 || isDisturbed);
  });
}

/** Judges a story, and counts what it held. */
export async function check(story) {
  const lists = [];
  for (const { store } of story.browsers) lists.push(await new Campaigns(store, module).list());
  const saves = lists.flat();
  const openable = saves.filter(({ bytes }) => opens(bytes, story.world));
  const { sightings } = story.witness;
  const isSaved = ({ tab, rewards }) =>
    openable.some(({ summary }) => {
      const own = summary.characters.find(({ userId }) => userId === tab.browser.name);
      return hasAll(own ?? { level: 1, xp: 0, items: [] }, rewards);
    });
  const lost = sightings.filter((sighting) => !isSaved(sighting));
  const wentBack = sightings.filter((sighting) => sighting.wentBack);

  const faults = {
    kept: lost
      .filter((sighting) => !isOutsidePromise(sighting, story))
      .map((sighting) => `${describe(sighting)}, which is in no save`),
    told: wentBack
      .filter((sighting) => !sighting.wasTold)
      .map((sighting) => `${describe(sighting)}, which went back untold`),
    paid: story.witness.mispaid.map(
      ({ tab, me, atMs }) =>
        `${describe({ tab, rewards: [me.quests, me.items], atMs })}, which disagree`,
    ),
    copies: story.browsers
      .filter((_, index) => story.isOrdinary && lists[index].length > 1)
      .map(({ name }) => `${name} has several campaigns after only reloads and handovers`),
    sound: [
      ...(openable.length < saves.length ? ["a stored save does not open"] : []),
      ...(story.hasHealed ? [] : ["play did not resume"]),
      ...story.tabs.flatMap((tab) => tab.errors.map((error) => `${tab.label}: ${error.message}`)),
    ],
  };
  const counts = {
    tabs: story.tabs.length,
    warps: story.tabs.reduce((sum, tab) => sum + tab.warps, 0),
    kills: story.witness.kills.length,
    rewardsSeen: sightings.length,
    medalsSeen: sightings.filter(({ rewards }) => rewards.items.includes("medal-1")).length,
    wentBack: wentBack.length,
    lostOutsidePromise: lost.length - faults.kept.length,
    forksKept: story.tabs.filter((tab) => tab.heard("saveForked").length > 0).length,
  };
  const sentences = Object.entries(faults).flatMap(([name, list]) =>
    list.map((it) => `${name}: ${it}`),
  );
  return { faults: sentences, counts };
}
