import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule } from "torchpass";
import { loadInspector } from "torchpass/inspect";
import { Bench } from "../../www/lab/bench/index.js";
import { isBehind } from "../../www/lab/holdings.js";
import { isSettled, Ledger } from "../../www/lab/ledger.js";
import { Truth } from "../../www/lab/truth.js";

const STEP_MS = 200;
const MAX_WAIT_MS = 600_000;
const CRASHES = 6;

test("a reward that is still on its way at a crash is late, and not called lost", async (t) => {
  const bench = new Bench({ behaviour: "dungeon", module: await loadModule() }, 4, "late");
  t.after(() => bench.close());
  bench.pacer.stop();
  bench.room.conditions = { delayMs: 200, jitterMs: 40, loss: 0.2 };
  bench.watch({ joined: (seat) => seat.session.act({ type: "autopilot", on: true }) });
  const ledger = new Ledger(bench, new Truth(bench, await loadInspector()));
  await bench.fillTo(4);

  function runUntil(done) {
    for (let waitedMs = 0; !done(); waitedMs += STEP_MS) {
      assert.ok(waitedMs < MAX_WAIT_MS, `${done} never held`);
      bench.clock.advance(STEP_MS);
    }
  }
  const rowOf = (viewer, { netId }) => viewer.view().party.find((row) => row.netId === netId);
  const isOwed = (seat) => {
    const [own, owners] = [rowOf(seat, seat), rowOf(bench.owner, seat)];
    return own && owners && isBehind(own, owners);
  };

  for (let crash = 0; crash < CRASHES; crash++) {
    runUntil(() => bench.present.every((seat) => seat.view().ready) && bench.present.some(isOwed));
    const { owner } = bench;
    bench.crash(owner);
    const [handover] = ledger.handovers;
    runUntil(() => isSettled(handover));
    await bench.rejoin(owner);
    runUntil(() => isSettled(handover));
    assert.deepEqual(
      handover.audits.flatMap(({ losses }) => losses),
      [],
    );
  }
});

test("what the last player's crash loses is called lost", async (t) => {
  const bench = new Bench({ behaviour: "dungeon", module: await loadModule() }, 1, "last");
  t.after(() => bench.close());
  bench.pacer.stop();
  const ledger = new Ledger(bench, new Truth(bench, await loadInspector()));
  const seat = await bench.add();
  seat.session.act({ type: "autopilot", on: true });
  // A disk so slow that the crash comes before any write.
  seat.store.putIf = () => new Promise(() => {});
  for (let waitedMs = 0; !(seat.view().party[0]?.xp > 0); waitedMs += STEP_MS) {
    assert.ok(waitedMs < MAX_WAIT_MS, "no xp was earned");
    bench.clock.advance(STEP_MS);
  }
  const { xp } = seat.view().party[0];
  bench.crash(seat);
  await bench.rejoin(seat);
  bench.clock.advance(5 * STEP_MS);
  assert.deepEqual(ledger.handovers[0].audits[0].losses.slice(0, 1), [`${xp} xp`]);
});
