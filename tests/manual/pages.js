// The manual's pages, taken apart.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { inRoot } from "../../tools/paths.js";

const FENCE = /^ *```(\w*)\n(.*?)^ *```$/gms;
const HEADING = /^#+ (.*)$/gm;

const inside = (folder) => readdirSync(inRoot(folder)).map((name) => `${folder}/${name}`);

export const PAGES = [
  "README.md",
  ...inside("docs").filter((path) => path.endsWith(".md")),
  ...[...inside("examples"), ...inside("worlds")]
    .map((folder) => `${folder}/README.md`)
    .filter((path) => existsSync(inRoot(path))),
];

export const textOf = (page) => readFileSync(inRoot(page), "utf8");
export const withoutSnippets = (text) => text.replace(FENCE, "");
export const headingsIn = (text) =>
  [...withoutSnippets(text).matchAll(HEADING)].map(([, heading]) => heading);

/** Each fenced block of a page, with the heading that it stands under. */
export function snippetsOf(page) {
  const text = textOf(page);
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: code, index }) => {
    return { page, heading: headingsIn(text.slice(0, index)).at(-1), language, code };
  });
}

/**
 * The one block of that language under that heading. Write the arguments out as strings:
 * snippets.test.js looks for these calls, and leaves their blocks to the tests that make them.
 */
export function snippet(page, heading, language) {
  const found = snippetsOf(page).filter((it) => it.heading === heading && it.language === language);
  assert.equal(found.length, 1, `${page} needs exactly one ${language} block under "${heading}"`);
  return found[0].code;
}
