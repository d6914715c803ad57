import { USUAL_VOLUME } from "#player/sound.js";

/**
 * @typedef {object} Settings
 * @property {string} name
 * @property {number} bots Teammates in the shipped world.
 * @property {number} botsInOwnWorld A creator wants to find things before a bot does.
 * @property {boolean} sound
 * @property {boolean} tookOver The player has taken its character from the bot, for good.
 * @property {boolean} hasMapCampaigns The campaigns that all bare maps once shared were handed on.
 * @property {number} musicVolume From 0 to 1.
 * @property {number} effectsVolume
 */

export const MAX_BOTS = 3;

const MOODS = ["Bold", "Brave", "Keen", "Lucky", "Merry", "Quick", "Quiet", "Sly", "Stout", "Wild"];
const BEASTS = ["Badger", "Crow", "Fox", "Hare", "Lynx", "Moth", "Newt", "Otter", "Owl", "Wren"];

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

/** @param {string} [taken] */
export function randomName(taken) {
  for (;;) {
    const name = `${anyOf(MOODS)} ${anyOf(BEASTS)}`;
    if (name !== taken) return name;
  }
}

/** @type {Settings} */
export const settings = {
  name: randomName(),
  bots: MAX_BOTS,
  botsInOwnWorld: 0,
  sound: true,
  tookOver: false,
  hasMapCampaigns: false,
  musicVolume: USUAL_VOLUME.music,
  effectsVolume: USUAL_VOLUME.effects,
};

/** @type {Partial<Settings>} Only these are stored, so that the rest follow the site's defaults. */
const chosen = {};
let storageKey = "";

/**
 * Call it once, before anything reads or changes a setting.
 * @param {string} key Where this site keeps them.
 * @param {Partial<Settings>} [defaults]
 */
export function loadSettings(key, defaults) {
  storageKey = key;
  Object.assign(settings, defaults);
  changeSettings({ name: settings.name, ...storedSettings() });
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, Object.assign(chosen, changes));
  try {
    localStorage.setItem(storageKey, JSON.stringify(chosen));
  } catch {
    // Storage is blocked or full, so the settings last as long as the page.
  }
}

/** @returns {Partial<Settings>} Those stored that still have the right type. */
function storedSettings() {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
    const kept = Object.entries(settings).filter(
      ([key, usual]) => typeof stored[key] === typeof usual,
    );
    return Object.fromEntries(kept.map(([key]) => [key, stored[key]]));
  } catch {
    return {};
  }
}
