import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { join } from "torchpass";
import { serve } from "torchpass/server";
import { Password } from "../../host-shim/server/password.js";
import { atEnd, COMMAND, temporaryFolder, until } from "../helpers.js";
import { mapFile, play } from "./players.js";
import { enter, startServeCommand, startServer } from "./support.js";

function torchpass(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr });
    });
  });
}

test("an operator kicks, bans and locks while the server runs, and a kill undoes none of it", async (t) => {
  const saves = temporaryFolder(t);
  const args = ["--dedicated", "--saves", saves, "--world", await mapFile(t)];
  let server = await startServeCommand(t, ...args);
  const room = (...words) => torchpass("room", ...words, "--saves", saves);
  const visit = (name) => enter(t, server, name, { id: server.room });
  const ada = await play(t, await visit("Ada"));
  const pest = await play(t, await visit("Sly Fox"));

  const { stdout } = await room("list");
  assert.match(
    stdout,
    /^The room is open.*\nPlayers: 2\n +2 {2}\w{32} {2}Ada\n +3 .*Sly Fox\nBanned: 0\n$/,
  );
  assert.match((await room("ban", "sly", "fox")).stdout, /Players: 1\n.*\nBanned: 1\n.*Sly Fox\n/);
  assert.match((await room("lock")).stdout, /^The room is locked/);
  assert.match((await room("kick", "2")).stdout, /Players: 0/);
  await until(() => ada.closed && pest.closed);
  assert.deepEqual([ada.view().link, pest.view().link], ["removed", "removed"]);
  const unknown = await room("kick", "Bo");
  assert.deepEqual(
    [unknown.code, unknown.stderr],
    [1, 'torchpass room: Nobody who is in the room is "Bo".\n'],
  );

  await server.stop("SIGKILL");
  assert.match((await room("list")).stderr, /No dedicated server is running/);
  server = await startServeCommand(t, ...args);
  await until(() => / is banned/.test(server.output()));
  await assert.rejects(visit("Sly Fox"), { code: "removed" });
  await play(t, await visit("Ada"));
  const stranger = await join({ transport: await visit("Stranger") });
  atEnd(t, () => stranger.leave());
  await until(() => stranger.view().link === "locked");

  const lifted = JSON.parse((await room("unban", "Sly Fox", "--json")).stdout);
  assert.deepEqual([lifted.bans, lifted.locked], [[], true]);
  await play(t, await visit("Sly Fox"));
  await room("unlock");
  await until(() => stranger.view().ready);
});

test("orders need the token in a file that only the server's user can read", async (t) => {
  const saves = temporaryFolder(t);
  const server = await startServer(t, { dedicated: true, saves, world: await mapFile(t) });
  const path = joinPath(saves, "control.json");
  if (process.platform !== "win32") assert.equal((await stat(path)).mode & 0o077, 0);
  const { port, token } = JSON.parse(await readFile(path, "utf8"));
  const send = (given, body) =>
    fetch(`http://127.0.0.1:${port}/`, {
      method: "POST",
      headers: { authorization: `Bearer ${given}` },
      body,
    });
  for (const wrong of ["", "0".repeat(token.length)]) {
    assert.equal((await send(wrong, '{"verb":"lock"}')).status, 401);
  }
  for (const body of ["{", "null", '{"verb":"burn"}'])
    assert.equal((await send(token, body)).status, 400);
  assert.equal((await (await send(token, '{"verb":"list"}')).json()).locked, false);
  await server.close();
  await assert.rejects(stat(path), { code: "ENOENT" });
});

test("a misused order is explained before any server is looked for", async () => {
  const answers = await Promise.all(
    [[], ["burn"], ["ban"], ["lock", "Ada"]].map((words) => torchpass("room", ...words)),
  );
  for (const { code, stderr } of answers)
    assert.deepEqual([code, /Usage:/.test(stderr)], [2, true]);
});

test("a dedicated server with a password seats only those who give it", async (t) => {
  const args = ["--dedicated", "--saves", temporaryFolder(t), "--password", "sésame"];
  const server = await startServeCommand(t, ...args, "--world", await mapFile(t));
  const visit = (password) => enter(t, server, "Ada", { id: server.room, password });
  await assert.rejects(visit(), { code: "wrongPassword", message: /needs a password/ });
  await assert.rejects(visit("sesame"), { code: "wrongPassword", message: /not the room's/ });
  await assert.rejects(visit(["sésame"]), { code: "wrongPassword" });
  await play(t, await visit("se\u0301same "));
  assert.doesNotMatch(server.output(), /same/);
  await assert.rejects(serve({ port: 0, password: "x" }), /dedicated/);
  await assert.rejects(serve({ port: 0, dedicated: true, password: " " }), /A password must be/);
});

test("an address that keeps guessing has to wait, and others do not", () => {
  const password = new Password("right");
  for (let guess = 0; guess < 10; guess++) {
    assert.throws(() => password.check(`guess ${guess}`, "guesser", 1), /not the room's/);
  }
  assert.throws(() => password.check("right", "guesser", 2), /Too many/);
  password.check("right", "friend", 2);
  password.check("right", "guesser", 60_001);
});
