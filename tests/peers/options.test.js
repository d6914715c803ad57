import assert from "node:assert/strict";
import { test } from "node:test";
import { inviteCode, inviteLink, joinPeerRoom, openPeerRoom } from "torchpass/peers";
import { newCode } from "../../host-shim/page/peers/invite.js";
import { iceServers, signalUrls } from "../../host-shim/page/peers/options.js";

const CODE = "K7QM-20WD-9H1B";

test("a link carries its code in the fragment alone", () => {
  const link = inviteLink(CODE, "https://games.example/cave/?lang=de#old");
  assert.equal(link, `https://games.example/cave/?lang=de#join=${CODE}`);
  assert.equal(inviteLink("k7qm 2owd 9hlb", link), link);
  assert.throws(() => inviteLink("nonsense", link), /code must be/);
});

test("a code is found however it is typed or pasted", () => {
  const texts = [
    CODE,
    "k7qm20wd9h1b",
    " k7qm 2Owd 9hlb\n",
    "K7QM–20WD–9HIB.",
    "“K7QM-20WD-9H1B”",
    "Ｋ７ＱＭ－２０ＷＤ－９Ｈ１Ｂ",
    "\u200eK7QM-20WD-9H1B\u00a0",
    `#join=${CODE}`,
    `Come and play (https://games.example/#join=${CODE}).`,
    `https://games.example/#mute&join=${CODE.toLowerCase()}&x=1`,
  ];
  for (const text of texts) assert.equal(inviteCode(text), CODE, text);
  const others = ["", "K7QM-20WD-9H1", `${CODE}B`, "K7QM-20WD-9H1U", "https://games.example/"];
  for (const text of [...others, undefined]) assert.equal(inviteCode(text), undefined, text);
});

test("new codes differ, and read back as they are", () => {
  const codes = new Set(Array.from({ length: 200 }, newCode));
  assert.equal(codes.size, 200);
  for (const code of codes) assert.equal(inviteCode(code), code);
});

test("signalling is named by the address that the server prints, or by its WebSocket", () => {
  assert.deepEqual(signalUrls("http://127.0.0.1:8080/"), ["ws://127.0.0.1:8080/"]);
  assert.deepEqual(signalUrls(["HTTPS://a.example/game/", new URL("wss://b.example")]), [
    "wss://a.example/game/",
    "wss://b.example/",
  ]);
  for (const signal of ["a.example", "ftp://a.example", "", [], null]) {
    assert.throws(() => signalUrls(signal), /signal must be an address/);
  }
});

test("STUN and TURN servers are read from text, with TURN's password", () => {
  const given = { urls: ["turns:c.example"], username: "u", credential: "p" };
  const texts = ["stun://a.example:3478", "turn:1700:ada:p@ss@[::1]:3478?transport=tcp"];
  assert.deepEqual(iceServers([...texts, given]), [
    { urls: "stun:a.example:3478" },
    { urls: "turn:[::1]:3478?transport=tcp", username: "1700:ada", credential: "p@ss" },
    given,
  ]);
  assert.deepEqual(iceServers([]), []);
  for (const ice of ["a.example:3478", "turn:a.example", "stun:u:p@a.example", {}, null]) {
    assert.throws(() => iceServers([ice]), /ice must be "stun:HOST:PORT"/);
  }
});

test("wrong arguments are named, and so is a host that has no WebRTC", async () => {
  const open = { name: "Ada", behaviour: "party", signal: "http://127.0.0.1:1/", ice: [] };
  await assert.rejects(openPeerRoom({ ...open, behaviour: "chess" }), /behaviour must be/);
  await assert.rejects(openPeerRoom({ ...open, name: " " }), /name must be/);
  await assert.rejects(openPeerRoom({ ...open, world: [1] }), /world must be a Uint8Array/);
  await assert.rejects(openPeerRoom({ ...open, world: new Uint8Array(0) }), /world must have/);
  await assert.rejects(joinPeerRoom({ ...open, code: CODE, onProgress: 1 }), /onProgress must/);
  await assert.rejects(joinPeerRoom({ ...open, code: "12345" }), { code: "noSuchRoom" });
  await assert.rejects(openPeerRoom(open), { name: "RoomError", code: "unsupported" });
});
