// Reads and works conversations as a player does.

import { button, dialog } from "./play-support.js";

export const talk = (page) => dialog(page, "Conversation");
export const hears = (page, text) => talk(page).getByText(text).waitFor();
export const talkEnds = (page) => talk(page).waitFor({ state: "hidden" });
export const goalIs = (page, text) => page.locator(".goal", { hasText: text }).waitFor();

/** Holds a key until `arrival` is on the page. Walls keep a slow machine from overshooting. */
export async function walkUntil(page, key, arrival) {
  await page.keyboard.down(key);
  await arrival.waitFor();
  await page.keyboard.up(key);
}

/** Walks up to whatever has this prompt, and presses E. */
export async function walkAndUse(page, key, prompt) {
  await walkUntil(page, key, button(page, prompt));
  await page.keyboard.press("KeyE");
}
