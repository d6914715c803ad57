// Whatever the manual points to is there.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../tools/incremental.js";
import { inRoot } from "../../tools/paths.js";
import { headingsIn, PAGES, textOf, withoutSnippets } from "./pages.js";

/** As GitHub makes one of a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** Checks that `isThere` holds for each thing that `pattern` captures in `files`. */
function assertAllThere(files, pattern, isThere, read = textOf) {
  const found = files.flatMap((file) =>
    [...read(file).matchAll(pattern)].map(([, name]) => ({ file, name })),
  );
  assert.ok(found.length >= 5, `${pattern} finds too little`);
  assert.deepEqual(
    found.filter(({ file, name }) => !isThere(name, file)).map((it) => `${it.file}: ${it.name}`),
    [],
  );
}

const exists = (path) => existsSync(inRoot(path));

test("every link leads to a file, and to a heading if it names one", () => {
  function leadsSomewhere(link, page) {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return exists(target) && (!anchor || headingsIn(textOf(target)).map(anchorOf).includes(anchor));
  }
  const prose = (page) => withoutSnippets(textOf(page)).replace(/`.*?`/g, "");
  assertAllThere(PAGES, /]\((?!https?:)(.*?)\)/g, leadsSomewhere, prose);
});

test("the README lists every page", () => {
  const [, contents] = textOf("README.md").split("## Manual");
  assert.deepEqual(
    PAGES.filter((page) => page.startsWith("docs/") && !contents.includes(`(${page})`)),
    [],
  );
});

test("every source file that the manual names exists", () => {
  const path = /[` ]((?:src|tests|host-shim|tools|benches|examples|www|worlds)\/[\w./-]*[\w/])/g;
  assertAllThere(PAGES, path, exists);
});

test("every npm script that the manual names exists", () => {
  const { scripts } = JSON.parse(readFileSync(inRoot("package.json")));
  assertAllThere(PAGES, /npm run ([\w:-]+)/g, (name) => name in scripts);
});

test("every page that the source names exists", () => {
  const sources = ["src", "host-shim", "www", "tools", "benches", "worlds"]
    .flatMap((folder) => filesUnder(folder))
    .filter((path) => /\.(rs|js|toml|yarn)$/.test(path));
  assertAllThere(sources, /(docs\/[\w-]+\.md)/g, exists);
});
