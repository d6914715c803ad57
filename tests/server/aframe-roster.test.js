import assert from "node:assert/strict";
import { test } from "node:test";
import { prove } from "../../host-shim/page/aframe/identity.js";
import { readSeats } from "../../host-shim/page/aframe/roster.js";

const stored = new Map();
const storage = { getItem: (key) => stored.get(key), setItem: (...item) => stored.set(...item) };
Object.defineProperty(globalThis, "localStorage", { value: storage });

const occupant = (roomJoinTime, fieldValue) => ({
  roomJoinTime,
  apiField: { game: { fieldValue } },
});
const playersIn = async (occupants) =>
  (await readSeats(occupants, "game", [])).map((s) => s.player);

test("a userId returns with its key, and a copied card proves nothing", async () => {
  const card = { name: "Ada", ...(await prove("Ada", "first")) };
  const [first, copier, returned] = await playersIn({
    first: occupant(1, { ...card, netId: 1 }),
    copier: occupant(2, { ...card, netId: 2 }),
    returned: occupant(3, { name: "Ada", netId: 3, ...(await prove("Ada", "returned")) }),
  });
  assert.match(first.userId, /^\S{24}$/);
  assert.equal(returned.userId, first.userId);
  assert.equal(copier.userId, undefined);
});

test("players are listed oldest first, without bystanders, bad cards or repeated netIds", async () => {
  const players = await playersIn({
    young: occupant(30, { name: "Young", netId: 9 }),
    clash: occupant(40, { name: "Clash", netId: 7 }),
    old: occupant(20, { name: "Old", netId: 7 }),
    bystander: { roomJoinTime: 1 },
    wide: occupant(2, { name: "Wide", netId: 40_000 }),
    nameless: occupant(3, { netId: 5 }),
    empty: occupant(4, null),
  });
  assert.deepEqual(
    players.map(({ name }) => name),
    ["Old", "Young"],
  );
});
