// What a seed can do to a room that is at rest, each with what must then hold. A failed check's
// message begins with the name of the promise that it guards.

import assert from "node:assert/strict";
import { MAX_PEERS } from "torchpass/peers";
import { addLiar } from "./liar.js";

/** Of the 4 s in which play resumes, this leaves the game one second for its takeover. */
const ELECTION_MS = 3000;
const HEALING_MS = 20_000;

const namesOf = (players) => players.map(({ name }) => name).join(" ");

/** A check that `players` still have the places that they have now, and have not been sent away. */
function keepPlaces(players, promise) {
  const before = players.map(({ resets }) => resets);
  return () => {
    const moved = players.filter(({ resets, error }, at) => resets !== before[at] || error);
    assert.ok(moved.length === 0, `${promise}: ${namesOf(moved)} lost a place`);
  };
}

/** The same, and that none of them follows another owner even for a moment. */
function keepOwner(room, players, promise) {
  const owner = room.ownerOf(players[0]);
  const places = keepPlaces(players, promise);
  return () => {
    places();
    const strayed = players.filter((player) => room.ownerOf(player) !== owner);
    assert.ok(strayed.length === 0, `${promise}: ${namesOf(strayed)} left ${owner.name}`);
  };
}

async function heal(room, check = () => {}) {
  room.note("the network heals");
  room.network.heal();
  const isAtRest = () => {
    check();
    const isAwake = room.players.every(({ page }) => page.isAwake);
    return isAwake && (room.players.length === 0 || room.agree());
  };
  const frozenMs = Math.max(0, ...room.players.map(({ page }) => page.frozenUntilMs - room.nowMs));
  await room.until(isAtRest, frozenMs + HEALING_MS, "convergence: everyone agrees");
  // Time for the links between guests to open again, and for a wrong agreement to come apart.
  await room.run(3000, check);
  await room.until(isAtRest, HEALING_MS, "convergence: everyone agrees");
}

/**
 * An owner cannot tell a stranger with a side as large as its own from a lying newcomer, so such
 * sides stay apart until a player joins or leaves.
 */
function areStrangersTied(room) {
  const owners = room.players.filter((player) => room.ownerOf(player) === player);
  const sizes = new Set(owners.map(({ transport }) => transport.players.length));
  const hasMetAll = (owner) => owners.every(({ name }) => owner.met.has(name));
  return sizes.size === 1 && !owners.every(hasMetAll);
}

async function loseOwner(room, remove) {
  const owner = room.ownerOf(room.players[0]);
  const survivors = room.rosterOf(owner).filter((player) => player !== owner);
  const check = keepPlaces(survivors, "succession");
  remove(owner);
  const tookMs = await room.until(() => room.agree(), ELECTION_MS, "succession: a new owner");
  assert.ok(room.ownerOf(survivors[0]) === survivors[0], "succession: the senior player owns");
  await heal(room, check);
  return tookMs;
}

export const FAULTS = {
  killedOwner: (room) => loseOwner(room, (owner) => room.kill(owner)),

  leavingOwner: (room) => loseOwner(room, (owner) => room.leave(owner)),

  async killedOwnerAndHeir(room, dice) {
    if (room.players.length < 3) return;
    const owner = room.ownerOf(room.players[0]);
    const [heir, ...survivors] = room.rosterOf(owner).filter((player) => player !== owner);
    const check = keepPlaces(survivors, "succession");
    room.kill(owner);
    await room.run(dice.between(0, 3000), check);
    room.kill(heir);
    await heal(room, check);
  },

  async newcomer(room) {
    const check = keepOwner(room, [...room.players], "newcomer");
    const isFull = room.players.length === MAX_PEERS;
    const player = room.add();
    await heal(room, check);
    await room.until(() => player.transport ?? player.error, 15_000, "newcomer: it is told");
    assert.equal(player.error?.code, isFull ? "roomFull" : undefined, "newcomer: it gets in");
  },

  async lyingNewcomer(room, dice) {
    // Against a lone owner, the liar's side is as large.
    if (dice.pick([true, false])) {
      for (const player of dice.shuffled(room.players).slice(1)) room.leave(player);
      await heal(room);
    }
    const check = keepOwner(room, [...room.players], "newcomer");
    const liar = addLiar(room);
    await room.until(() => liar.roster, 5000, "newcomer: it hears of the room");
    await room.run(dice.between(0, 4000), check);
    const epoch = dice.pick([0, 1, liar.roster.epoch, liar.roster.epoch + 1, 2 ** 40]);
    room.note(`${liar.page.name} claims epoch ${epoch}`);
    liar.claim(epoch);
    await room.run(8000, check);
    room.network.kill(liar.page);
    await heal(room, check);
  },

  async badLink(room, dice) {
    const owner = room.ownerOf(room.players[0]);
    const guest = dice.pick(room.players.filter((player) => player !== owner));
    const rest = room.players.filter((player) => player !== guest);
    const [kind, across] = [dice.pick(["in", "out", "both ways"]), dice.pick([[owner], rest])];
    room.note(`${guest.name} is cut ${kind} from ${namesOf(across)}`);
    for (const { page } of across) {
      if (kind !== "out") room.network.cutOneWay(page, guest.page);
      if (kind !== "in") room.network.cutOneWay(guest.page, page);
    }
    const { warnings } = guest;
    const check = keepOwner(room, rest, "bad link");
    const durationMs = dice.pick([dice.between(200, 6000), dice.between(6000, 30_000)]);
    await room.run(Math.min(durationMs, 15_000), check);
    if (durationMs >= 15_000) {
      // One who hears nobody cannot tell its own fault from the others' end, and plays on.
      const isTold = guest.error || (across.length === rest.length && guest.warnings > warnings);
      assert.ok(isTold, "unreachable: a guest who cannot reach the owner is told in 15 s");
    }
    await room.run(durationMs - 15_000, check);
    await heal(room, check);
  },

  async split(room, dice) {
    const owner = room.ownerOf(room.players[0]);
    const larger = dice.shuffled(room.players);
    const smaller = larger.splice(0, dice.between(1, Math.floor(larger.length / 2)));
    room.note(`split: ${namesOf(larger)} | ${namesOf(smaller)}`);
    room.network.cut(...[larger, smaller].map((side) => side.map(({ page }) => page)));
    const warnings = new Map(room.players.map((player) => [player, player.warnings]));
    await room.run(dice.between(8000, 40_000), keepPlaces(room.players, "split"));
    assert.ok(room.agree(larger) && room.agree(smaller), "split: each side plays on");
    const isTie = larger.length === smaller.length;
    const warned = room.players.filter((player) => player.warnings > warnings.get(player));
    const atRisk = room.players.filter((player) => isTie || smaller.includes(player));
    assert.equal(namesOf(warned), namesOf(atRisk), "split: those whose side may lose are warned");
    const winners = isTie && smaller.includes(owner) ? smaller : larger;
    await heal(room, keepOwner(room, winners, "larger side"));
  },

  async frozenOwner(room, dice) {
    const owner = room.ownerOf(room.players[0]);
    const guests = room.players.filter((player) => player !== owner);
    const durationMs = dice.pick([dice.between(100, 1000), dice.between(3000, 40_000)]);
    const keep = durationMs <= 1000 ? keepOwner(room, room.players, "pause") : undefined;
    room.freeze(owner, durationMs);
    await heal(room, keep ?? keepPlaces(guests, "pause"));
  },

  async frozenGuest(room, dice) {
    const owner = room.ownerOf(room.players[0]);
    const guest = dice.pick(room.players.filter((player) => player !== owner));
    const durationMs = dice.pick([dice.between(100, 3000), dice.between(3000, 40_000)]);
    const steady = room.players.filter((player) => player !== guest || durationMs <= 3000);
    room.freeze(guest, durationMs);
    await heal(room, keepOwner(room, steady, "pause"));
  },

  /** Faults on top of each other, after which only convergence is promised. */
  async storm(room, dice) {
    for (let count = dice.between(3, 10); count > 0 && room.players.length > 0; count--) {
      const [one, other = one] = dice.shuffled(room.players);
      const cut = (how) => () => {
        room.note(`${one.name} is cut ${how} ${other.name}`);
        room.network.cutOneWay(one.page, other.page);
        if (how === "from") room.network.cutOneWay(other.page, one.page);
      };
      const isolate = () => {
        room.note(`${one.name} is cut off`);
        room.network.cut([one.page], room.network.pages);
      };
      const mend = () => {
        room.note("the network heals");
        room.network.heal();
      };
      const freeze = () => room.freeze(one, dice.between(500, 10_000));
      const kill = () => room.kill(one);
      const add = () => room.players.length < MAX_PEERS && room.add();
      dice.pick([cut("from"), cut("towards"), isolate, mend, freeze, kill, add])();
      await room.run(dice.between(0, 4000));
    }
    room.network.heal();
    await room.run(HEALING_MS);
    if (areStrangersTied(room)) {
      if (room.players.length < MAX_PEERS) room.add();
      else room.leave(room.players[0]);
    }
    await heal(room);
  },
};
