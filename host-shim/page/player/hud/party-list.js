import { choice } from "../dialog.js";
import { el, setText } from "../dom.js";
import { ScoreTable } from "./scores.js";

/** @import { PartyMember, View } from "torchpass" */
/** @import { Player } from "./index.js" */

/** Enough of a `userId` to tell two bans apart. */
const SHOWN_ID_LENGTH = 8;

/** What the Party dialog holds: the players, and for the host the lock and the bans. */
export class PartyList {
  #table;
  #lock = el("button", { type: "button" });
  #lockState = el("span", { role: "status" });
  #lockRow = el("div", { class: "entry" }, this.#lockState, this.#lock);
  #banRows = el("div", { class: "scrolls" });
  #bans = el("section", { "aria-label": "Banned" }, el("h3", null, "Banned"), this.#banRows);
  #listedBans = "";
  #reclaimRow;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const remove = (/** @type {PartyMember} */ member) => confirmRemoval(member, player);
    this.#table = new ScoreTable(player, {
      muting: true,
      remove: player.isShared ? remove : undefined,
    });
    const onclick = () => player.seat.reclaim?.();
    this.#reclaimRow = el(
      "div",
      { class: "entry" },
      el("span", null, "You opened this room, and another player is its host."),
      el("button", { type: "button", onclick }, "Take the room back"),
    );
    const parts = [this.#table.element, this.#lockRow, this.#bans, this.#reclaimRow];
    this.element = el("div", { class: "party-list" }, parts);
  }

  /** @param {View} view */
  update(view) {
    const { seat, isShared, act } = this.#player;
    const { bans, locked = false } = view;
    this.#table.update(view);
    this.#reclaimRow.hidden = !seat.isOpener || seat.owner === seat.me;
    this.#lockRow.hidden = !bans || !(isShared || locked);
    setText(
      this.#lockState,
      locked
        ? "Locked: only those who have a character here can join."
        : "Anyone with the link can join.",
    );
    setText(this.#lock, locked ? "Unlock the room" : "Lock the room");
    this.#lock.onclick = () => act({ type: "lock", on: !locked });
    this.#listBans(bans ?? []);
  }

  /** @param {NonNullable<View["bans"]>} bans */
  #listBans(bans) {
    this.#bans.hidden = bans.length === 0;
    const listed = JSON.stringify(bans);
    if (listed === this.#listedBans) return;
    this.#listedBans = listed;
    const rows = bans.toReversed().map(({ userId, name }) => {
      const who = name || `Player ${userId.slice(0, SHOWN_ID_LENGTH)}`;
      const onclick = () => this.#player.act({ type: "unban", userId });
      const props = { type: "button", "aria-label": `Lift ban on ${who}`, onclick };
      return el("div", { class: "entry" }, el("bdi", null, who), el("button", props, "Lift ban"));
    });
    this.#banRows.replaceChildren(...rows);
  }
}

/**
 * @param {PartyMember} member
 * @param {Player} player
 */
function confirmRemoval({ netId, name }, { dialogs, act, seat }) {
  // By `userId`, so that leaving while this dialog is open does not escape the ban.
  const userId = seat.players?.find((player) => player.netId === netId)?.userId;
  const ban = userId && choice("Ban", () => act({ type: "ban", userId }), { class: "danger" });
  dialogs.open(
    "Remove a player?",
    el("p", null, el("b", null, el("bdi", null, name)), " can come back after a kick."),
    ban &&
      el(
        "p",
        null,
        "A ban stays with the campaign, whoever hosts it, until it is lifted. A player can get " +
          "round it with another browser, unless you also lock the room.",
      ),
    el(
      "div",
      { class: "row" },
      choice("Cancel", undefined, { class: "primary" }),
      choice("Kick", () => act({ type: "kick", netId })),
      ban,
    ),
  );
}
