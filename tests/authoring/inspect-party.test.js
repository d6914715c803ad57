import assert from "node:assert/strict";
import test from "node:test";

import { loadModule, Peer } from "torchpass";
import { loadInspector } from "torchpass/inspect";

const inspector = await loadInspector();

test("the packets of a join are decoded as the module sent them", async () => {
  const players = [1, 2].map((netId) => ({ netId, name: `Player ${netId}` }));
  const options = { behaviour: "party", owner: 1, players, seed: 1 };
  const [owner, guest] = [new Peer(await loadModule()), new Peer(await loadModule())];
  const sent = (effects) => effects.find((effect) => effect.type === "send").bytes;
  owner.start({ ...options, me: 1 }, 0);
  const request = sent(guest.start({ ...options, me: 2 }, 0));
  assert.deepEqual(inspector.packet("party", request), { type: "JOIN_REQUEST" });
  assert.deepEqual(inspector.packet("party", sent(owner.onMessage(2, request, 5000))), {
    type: "STATE",
    members: [1, 2].map((netId) => ({ netId, hp: 100, maxHp: 100, level: 1, xp: 0 })),
  });
  assert.equal(inspector.state(owner.inspect()), null);
});

test("bytes that are no packet are described and do not throw", () => {
  assert.equal(inspector.packet("party", Uint8Array.of(2, 9)).type, "unreadable");
});
