import assert from "node:assert/strict";
import { test } from "node:test";
import { peerUserId } from "torchpass/peers";
import { roomUserId } from "torchpass/rooms";
import { Identity, idOf, isHello, isProved } from "../../host-shim/page/peers/identity.js";

const [ada, bo, liar] = ["Ada", "Bo", "the liar"].map(
  (name) => new Identity(`the secret that ${name} keeps`),
);

/** One end of a connection, whose certificate has this fingerprint. */
const endOf = (identity, ...fingerprints) => ({
  hello: identity.hello("Name"),
  sdp: ["v=0", ...fingerprints.map((each) => `a=fingerprint:sha-256 ${each}`), ""].join("\r\n"),
});

test("a userId follows from the secret, and is not the one that a server would give", () => {
  const secret = "the secret that Ada keeps";
  assert.equal(peerUserId({ secret }), ada.userId);
  assert.equal(idOf(ada.hello("Ada")), ada.id);
  assert.notEqual(ada.userId, roomUserId({ secret }));
  assert.notEqual(ada.userId, bo.userId);
  assert.notEqual(new Identity(secret).id, ada.id, "a second tab is another player");
  assert.throws(() => peerUserId({ secret: "short" }), /16 to 256 characters/);
});

test("a userId never changes, since saves know characters by it", () => {
  assert.equal(ada.userId, "13566b630e20db64d0c082eb8235f9fa");
});

test("a proof holds on its own connection, however each browser writes the fingerprints", async () => {
  const [a, b] = [endOf(ada, "AA"), endOf(bo, "BB")];
  const asBoSeesAda = { ...a, sdp: endOf(ada, "aa", "aa").sdp };
  assert.ok(await isProved(await ada.prove("room", a, b), "room", asBoSeesAda, b));
});

test("a key cannot be claimed without its secret", async () => {
  const [claimed, b] = [endOf(ada, "CC"), endOf(bo, "BB")];
  for (const proof of [await liar.prove("room", claimed, b), "00".repeat(64), "", null, {}]) {
    assert.equal(await isProved(proof, "room", claimed, b), false);
  }
});

test("a proof cannot be replayed on another connection, in another room, or to its signer", async () => {
  const [a, b] = [endOf(ada, "AA"), endOf(bo, "BB")];
  const proof = await ada.prove("room", a, b);
  assert.equal(await isProved(proof, "room", a, endOf(bo, "BB")), false);
  assert.equal(await isProved(proof, "another room", a, b), false);
  assert.equal(await isProved(proof, "room", { ...a, sdp: b.sdp }, a), false);
});

test("a peer between two others cannot pass their proofs on", async () => {
  const [a, b] = [endOf(ada, "AA"), endOf(bo, "BB")];
  // It passes the hellos on as they are, but must show a certificate of its own to each.
  for (const [toAda, toBo] of [
    [["CC"], ["CC"]],
    [
      ["BB", "CC"],
      ["AA", "CC"],
    ],
  ]) {
    const proof = await ada.prove("room", a, { ...b, sdp: endOf(liar, ...toAda).sdp });
    assert.equal(await isProved(proof, "room", { ...a, sdp: endOf(liar, ...toBo).sdp }, b), false);
  }
});

test("a hello with a name that the module would refuse is no hello", () => {
  assert.ok(isHello(ada.hello("勇者 🐉")));
  for (const name of ["", "half \ud83d", "a\nb", "x".repeat(33), 7]) {
    assert.equal(isHello(ada.hello(name)), false);
  }
});
