// Players in a simulated room of peers, and the checks that hold at every moment.

import assert from "node:assert/strict";
import { PeerTransport } from "../../../host-shim/page/peers/transport.js";
import { PeerNetwork } from "./network.js";

const STEP_MS = 50;
const GREETING_MS = 1000;

export class SimulatedRoom {
  /** Those who are in, or on their way in. */
  players = [];
  /** What happened, for a failure's report. */
  story = [];
  #Transport;

  constructor(seed, conditions, Transport = PeerTransport) {
    this.network = new PeerNetwork(seed, conditions);
    this.#Transport = Transport;
  }

  get nowMs() {
    return this.network.clock.now();
  }

  note(text) {
    this.story.push(`${(this.nowMs / 1000).toFixed(2)} ${text}`);
  }

  /**
   * A page that starts to enter. Its `transport` or its `error` is set once it knows. With
   * `listens: false` the caller gives the transport to a session.
   */
  add({ user, listens = true, ...entry } = {}) {
    const page = this.network.addPage(user);
    const player = {
      page,
      name: page.name,
      resets: 0,
      warnings: 0,
      met: new Set(),
      startedAtMs: this.nowMs,
    };
    const me = { id: page.id, name: page.name };
    this.#Transport.enter({ code: "code", me, mesh: page, clock: page, ...entry }).then(
      (transport) => {
        player.transport = transport;
        this.note(`${player.name} is in`);
        if (listens) this.#listen(player);
      },
      (error) => this.#tell(player, error),
    );
    this.players.push(player);
    return player;
  }

  /** Opens the room, and lets players in one by one until it has `size`. */
  async fill(size, { world, behaviour = "party", ...entry } = {}) {
    while (this.players.length < size) {
      const opening = { behaviour, isReopening: false };
      const player = this.add(this.players.length > 0 ? entry : { opening, world, ...entry });
      await this.until(() => player.transport, 15_000, `${player.name} gets in`);
    }
    await this.until(() => this.agree(), 5000, "the room forms");
    // Time for the last player's links to the other guests to open.
    await this.run(2500);
    return [...this.players];
  }

  kill(player) {
    this.note(`${player.name} is killed`);
    this.network.kill(player.page);
    this.#remove(player);
  }

  leave(player) {
    this.note(`${player.name} leaves`);
    player.transport.close();
    this.#remove(player);
  }

  freeze(player, durationMs) {
    this.note(`${player.name} freezes for ${durationMs} ms`);
    player.page.frozenUntilMs = this.nowMs + durationMs;
  }

  /** The player whom `player` takes for the owner, if it is alive. */
  ownerOf({ transport }) {
    const owner = transport?.players.find(({ netId }) => netId === transport.owner);
    return this.players.find(({ name }) => name === owner?.name);
  }

  /** The players as `player` lists them: the most senior first. */
  rosterOf({ transport }) {
    return transport.players.map(({ name }) => this.players.find((each) => each.name === name));
  }

  /** Whether `group` has one owner among it, and each lists the group and nobody else. */
  agree(group = this.players) {
    const owner = group.length > 0 && this.ownerOf(group[0]);
    if (!group.includes(owner) || !group.every((each) => this.ownerOf(each) === owner))
      return false;
    const roster = JSON.stringify(owner.transport.players);
    return (
      owner.transport.players.length === group.length &&
      group.every(({ transport }) => JSON.stringify(transport.players) === roster)
    );
  }

  /** Lets time pass. `check` is called at each step. */
  async run(durationMs, check = () => {}) {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs; check()) {
      this.network.clock.advance(STEP_MS);
      await null;
    }
  }

  /** Gives the time that `condition` took to hold, which must be within `limitMs`. */
  async until(condition, limitMs, what) {
    const startMs = this.nowMs;
    while (!condition()) {
      assert.ok(this.nowMs - startMs < limitMs, `${what} within ${limitMs} ms`);
      await this.run(STEP_MS);
    }
    return this.nowMs - startMs;
  }

  #remove(player) {
    this.players = this.players.filter((other) => other !== player);
  }

  #tell(player, error) {
    this.note(`${player.name} is told: ${error.message.slice(0, 40)}`);
    Object.assign(player, { error, toldAtMs: this.nowMs });
    this.#remove(player);
  }

  /** Stands in for a game: it keeps a roster from the notices alone, and greets everyone by name. */
  #listen(player) {
    const { transport, page, name } = player;
    const namesIn = () => new Map(transport.players.map((each) => [each.netId, each.name]));
    let names = namesIn();
    transport.listen({
      joined({ netId, name }) {
        assert.ok(!names.has(netId), "notices: a netId that is in use never joins");
        names.set(netId, name);
      },
      left: (netId) => assert.ok(names.delete(netId), "notices: only a player who is in leaves"),
      ownerChanged: (netId) => {
        assert.ok(netId === null || names.has(netId), "notices: the owner is in the room");
        this.note(`${name} follows ${names.get(netId) ?? "nobody"}`);
      },
      message(from, bytes) {
        const sender = String.fromCharCode(...bytes);
        assert.equal(names.get(from), sender, "senders: a packet comes under its sender's netId");
      },
      reset: () => {
        names = namesIn();
        player.resets += 1;
        this.note(`${name} starts afresh under ${names.get(transport.owner)}`);
      },
      warning: () => (player.warnings += 1),
      closed: (reason) => this.#tell(player, new Error(reason)),
    });
    page.every(GREETING_MS, () => {
      assert.deepEqual(names, namesIn(), "notices: they add up to the roster");
      for (const other of names.values()) player.met.add(other);
      transport.send("all", Buffer.from(name), false);
    });
  }
}
