import assert from "node:assert/strict";
import { test } from "node:test";
import { ARENA, python } from "./support.js";

/** Each report of play.py: its heading, and each member's xp since level 1. */
function reports(stdout) {
  return stdout
    .trim()
    .split("\n\n")
    .map((report) => {
      const rows = [...report.matchAll(/^#(\d+) {2}Lvl (\d+) .* XP (\d+)$/gm)];
      const total = (level, xp) => (level - 1) * 100 + (level - 1) * (level - 2) * 25 + xp;
      const xp = Object.fromEntries(rows.map(([, id, level, xp]) => [id, total(+level, +xp)]));
      return { heading: report.split("\n")[0], xp };
    });
}

for (const args of [["party"], ["dungeon", "--world", ARENA]]) {
  test(`the Python host plays ${args[0]} through a crash of its owner`, async () => {
    const { status, stdout, stderr } = await python("play.py", ...args);
    assert.equal(status, 0, stderr);
    const [before, after, later] = reports(stdout);
    assert.equal(before.heading, "Before the crash: owner #1, playing");
    assert.equal(after.heading, "2 s after it: owner #2, playing");
    assert.deepEqual(Object.keys(before.xp), ["1", "2", "3"]);
    assert.deepEqual(Object.keys(after.xp), ["2", "3"]);
    for (const id of [2, 3]) assert.ok(after.xp[id] >= before.xp[id], stdout);
    const sum = ({ xp }) => xp[2] + xp[3];
    assert.ok(sum(before) > 0 && sum(later) > sum(after), stdout);
  });
}

test("the Python host passes on the module's reason for refusing a world", async () => {
  const { status, stderr } = await python("play.py", "dungeon", "--world", "package.json");
  assert.equal(status, 1);
  assert.match(stderr, /^play: world: /);
});
