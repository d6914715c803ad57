import assert from "node:assert/strict";
import { test } from "node:test";
import { readSave } from "torchpass";
import { simulate } from "./simulator/index.js";
import { module } from "./tab.js";

const SEEDS = 60;

/** Whether `checker` finds a fault within the fixed seeds. */
async function catches(checker, planted) {
  for (let seed = 0; seed < SEEDS; seed++) {
    const { faults } = await simulate(seed, planted);
    if (faults.some((fault) => fault.startsWith(`${checker}:`))) return true;
  }
  return false;
}

test("friends who meet, part, reload and lose the network keep every confirmed reward", async () => {
  let [wentBack, warps, medals] = [0, 0, 0];
  for (let seed = 0; seed < SEEDS; seed++) {
    const { faults, counts, tell } = await simulate(seed);
    assert.deepEqual(faults, [], [`seed ${seed}`, ...tell(), ...faults].join("\n"));
    wentBack += counts.wentBack;
    warps += counts.warps;
    medals += counts.medalsSeen;
  }
  assert.ok(wentBack > 0, "no story had two histories to choose from");
  assert.ok(warps >= 20, `${warps} warps`);
  assert.ok(medals >= 20, `${medals} medals`);
});

test("a tab that closes keeps a reward that another tab's slow write has just replaced", async () => {
  assert.deepEqual((await simulate(1054)).faults, []);
});

test("a player whose first reward came with its welcome is told when that goes back", async () => {
  const { faults, counts } = await simulate(3273);
  assert.deepEqual(faults, []);
  assert.ok(counts.wentBack > 0);
});

test("one seed gives one story", async () => {
  const [first, second] = [await simulate(3), await simulate(3)];
  assert.deepEqual([first.tell(), first.counts], [second.tell(), second.counts]);
});

test("the checker catches a store in which the longer-played save of a campaign wins", async () => {
  const store = (real) => ({
    list: real.list,
    async put({ campaign, bytes }) {
      if (campaign.includes("--")) return;
      const summary = readSave(module, bytes);
      await real.put({ campaign: summary.campaign, revision: summary.playedMs, bytes });
    },
  });
  assert.ok(await catches("kept", { store }));
});

test("the checker catches a session that does not say when progress goes back", async () => {
  const tab = (it) => (it.events = it.events.filter(({ name }) => name === "warning"));
  assert.ok(await catches("told", { tab }));
});

test("the checker catches a store that breeds copies", async () => {
  const store = (real) => ({
    list: real.list,
    put: (save) =>
      real.put({ ...save, campaign: `${save.campaign.slice(0, 16)}-${save.revision}` }),
  });
  assert.ok(await catches("copies", { store }));
});

test("the checker catches a quest that is forgotten while its reward is kept", async () => {
  const tab = ({ session }) => {
    const view = Object.getPrototypeOf(session).view.bind(session);
    session.view = () => ({ ...view(), me: view().me && { ...view().me, quests: [] } });
  };
  assert.ok(await catches("paid", { tab }));
});
