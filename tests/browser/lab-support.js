// Reads and works the party page, the lab and the replay page as a user does: by what they show.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS } from "../helpers.js";
import { openPage } from "./support.js";

const POLL_INTERVAL_MS = 100;

/** Opens a page for one test, which fails if the page reported any error. */
export async function visit(t, path, options) {
  const { page, errors, close } = await openPage({ path, ...options });
  t.after(async () => {
    await close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Opens the lab on a seeded room, and waits until its four players are playing. */
export async function openLab(t, { world, ...options } = {}) {
  const page = await visit(t, "/?seed=7#lab", options);
  if (world) await page.getByLabel("World", { exact: true }).selectOption(world);
  await allPlaying(page, 4);
  return page;
}

export function allPlaying(page, count) {
  const playing = page.locator(".pane:has(.veil[hidden]) .footer", { hasText: "Knows" });
  return until(
    () => playing.count(),
    (found) => found === count,
  );
}

/** Reads until `wanted` accepts the value, and names the last value if it never does. */
export async function until(read, wanted = Boolean) {
  const deadlineMs = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (wanted(value)) return value;
    assert.ok(Date.now() < deadlineMs, `${wanted} never held of ${JSON.stringify(value)}`);
    await sleep(POLL_INTERVAL_MS);
  }
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export const slide = (page, name, value) => page.getByRole("slider", { name }).fill(String(value));

export const setSpeed = (page, label) => page.getByLabel("Speed").selectOption({ label });

/** Waits until a player's own panel shows this role. */
export function hasRole(page, name, role) {
  return panel(page, name).locator(`.badge[data-role="${role}"]`).waitFor();
}

/** The level and xp in a text such as "Level 2, 30 xp". */
export function progressIn(text) {
  const [, level, xp] = /level (\d+), (\d+) xp/i.exec(text) ?? [];
  return { level: Number(level), xp: Number(xp) };
}

export const isAtLeast = (one, other) =>
  one.level > other.level || (one.level === other.level && one.xp >= other.xp);

export const hasEarned = (progress) => isAtLeast(progress, { level: 1, xp: 1 });

export async function progressOf(page, name) {
  return progressIn(await panel(page, name).locator(".progress-line").textContent());
}

/** Waits until a player has more xp than it has now. */
export async function earnsMore(page, name) {
  const read = () => progressOf(page, name);
  const start = await until(read, ({ level }) => level > 0);
  await until(read, (now) => now.level > 0 && !isAtLeast(start, now));
}

/** How many of a canvas's pixels have this colour, or are not black if none is given. */
export function countPixels(canvas, colour) {
  return canvas.evaluate((element, wanted) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      const near = (value, channel) => Math.abs(data[at + channel] - value) < 12;
      if (data[at + 3] > 100 && (wanted ? wanted.every(near) : ![0, 0, 0].every(near))) count++;
    }
    return count;
  }, colour);
}

export function scrollsSideways(page) {
  return page.locator("#page").evaluate((frame) => frame.scrollWidth > frame.clientWidth);
}
