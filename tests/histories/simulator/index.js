import { check } from "./checkers.js";
import { Story } from "./story.js";

/** Plays one seed. `tell` gives the story in words. */
export async function simulate(seed, planted) {
  const story = new Story(seed, planted);
  await story.run();
  const tell = () => [
    ...story.browsers.map(
      ({ name, store, storeDelayMs }) =>
        `${name}'s store has ${Object.keys(store).join(", ")}, and takes ${storeDelayMs} ms`,
    ),
    ...story.log.map(({ atMs, tab, what }) => `${atMs} ms: ${tab ? `${tab.label} ` : ""}${what}`),
  ];
  return { ...(await check(story)), tell };
}
