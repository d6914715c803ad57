// The worlds that come with Torchpass. The page offers them unless its server has one of its own.

import { el } from "#player/dom.js";
import { serverConfig } from "./config.js";

/** @typedef {(typeof SHIPPED)[number]} ShippedWorld */

/** A newcomer gets the first. The one that `isServed` is also the server's `world.tpworld`. */
const SHIPPED = [
  { id: "lanternfall", name: "Lanternfall", isServed: false },
  { id: "emberdeep", name: "Emberdeep", isServed: true },
];

const LAST_PLAYED_KEY = "torchpass.last-world";

const address = new URLSearchParams(location.search);
/** A room's link names no world if it is from release 0.1, or if its host dropped one on the page. */
const isGuessed = address.has("room") && !address.has("world");

/** The one that the address names, or else the one that was played last. */
async function choose() {
  const { watching, dedicated } = await serverConfig;
  // A plain file server says neither, and has only the world that was put beside the page.
  if (watching !== false || dedicated) return undefined;
  const withId = (/** @type {string | null} */ id) => SHIPPED.find((world) => world.id === id);
  const forRoom = address.has("room") ? SHIPPED.find(({ isServed }) => isServed) : undefined;
  return withId(address.get("world")) ?? forRoom ?? withId(lastPlayed()) ?? SHIPPED[0];
}

/** This tab's, for as long as the page lasts. Nothing if the page does not offer them. */
export const shippedChoice = choose();

export function lastPlayed() {
  try {
    return localStorage.getItem(LAST_PLAYED_KEY);
  } catch {
    return null;
  }
}

/**
 * The address gets it too, so that a reload stays in it whatever another tab plays.
 * @param {ShippedWorld} world
 */
export function notePlayed({ id }) {
  if (isGuessed) return;
  const url = new URL(location.href);
  url.searchParams.set("world", id);
  history.replaceState(history.state, "", url);
  try {
    localStorage.setItem(LAST_PLAYED_KEY, id);
  } catch {
    // Storage is blocked or full. The address still names the world.
  }
}

/**
 * Puts a link to each in the place of the masthead's link to the game.
 * @param {ShippedWorld} chosen
 * @returns {(isOffered: boolean) => void} Switches between those links and that one.
 */
export function linkShippedWorlds(chosen) {
  const plain = /** @type {HTMLElement} */ (document.querySelector('nav a[href="#play"]'));
  const links = SHIPPED.map((world) =>
    el("a", { href: world === chosen ? "#play" : `?world=${world.id}` }, world.name),
  );
  plain.after(...links);
  return (isOffered) => {
    plain.hidden = isOffered;
    for (const link of links) link.hidden = !isOffered;
  };
}
