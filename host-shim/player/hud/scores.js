import { choice } from "../dialog.js";
import { el, focusedNear, setText } from "../dom.js";
import { heroIcon } from "../draw/icons.js";

/**
 * @typedef {import("torchpass").View} View
 * @typedef {import("./index.js").Player} Player
 */

/** Every member, best score first. */
export class ScoreTable {
  #body = el("tbody");
  /** @type {Map<number, ReturnType<typeof scoreRow>>} */
  #rows = new Map();
  #player;
  #muting;

  /**
   * @param {Player} player
   * @param {{ muting: boolean }} options
   */
  constructor(player, { muting }) {
    this.#player = player;
    this.#muting = muting;
    const isOpen = player.view().match?.mode === "open";
    const titles = [
      "Player",
      ...(isOpen ? ["Where"] : []),
      "Level",
      "Score",
      ...(muting ? ["Chat"] : []),
    ];
    const head = el("tr", null, ...titles.map((title) => el("th", null, title)));
    const table = el("table", { class: "sheet scores" }, el("thead", null, head), this.#body);
    this.element = el("div", { class: "scrolls" }, table);
  }

  /** @param {View} view */
  update({ party, me }) {
    for (const [netId, row] of this.#rows) {
      if (party.some((member) => member.netId === netId)) continue;
      row.element.remove();
      this.#rows.delete(netId);
    }
    // Rows keep their first order, so that a button does not move from under a finger.
    for (const member of [...party].sort((a, b) => (b.score ?? 0) - (a.score ?? 0))) {
      const row =
        this.#rows.get(member.netId) ?? scoreRow(member.netId, this.#player, this.#muting);
      if (!this.#rows.has(member.netId)) this.#body.append(row.element);
      this.#rows.set(member.netId, row);
      row.update(member, Boolean(me?.canJoinFriend));
    }
  }
}

/**
 * @param {number} netId
 * @param {Player} player
 * @param {boolean} muting
 */
function scoreRow(netId, { seat, view, act, art }, muting) {
  const [name, level, score] = [el("bdi"), el("td"), el("td")];
  const mine = netId === seat.me;
  const mute = el("button", { type: "button" });
  const place = el("bdi");
  const join = el(
    "button",
    { type: "button", onclick: () => act({ type: "joinFriend", netId }) },
    "Join",
  );
  const where = view().match?.mode === "open" && el("td", { class: "where" }, place, !mine && join);
  const who = el("td", null, heroIcon(art(), netId), name, mine && " (you)");
  return {
    element: el("tr", null, who, where, level, score, muting && el("td", null, !mine && mute)),
    /**
     * @param {import("torchpass").PartyMember} member
     * @param {boolean} canJoin
     */
    update(member, canJoin) {
      setText(place, member.levelName ?? "");
      join.hidden = !canJoin;
      join.ariaLabel = `Join ${member.name}`;
      setText(name, member.name);
      setText(level, String(member.level));
      setText(score, String(member.score ?? 0));
      setText(mute, member.muted ? "Unmute" : "Mute");
      mute.ariaLabel = `${mute.textContent} ${member.name}`;
      mute.onclick = () => act({ type: "mute", netId, on: !member.muted });
    },
  };
}

/** @param {View} view */
export function isOver({ match }) {
  return match?.phase === "victory" || match?.phase === "wipe";
}

/** The result screen. It follows the match's phase, so a late joiner sees it too. */
export class Result {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** @type {ScoreTable | undefined} */
  #table;
  #total = el("p", { class: "total" });
  #next = el("p", { class: "muted" });
  #wasOver = false;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {View} view */
  update(view) {
    const over = isOver(view);
    if (over && !this.#wasOver) this.open();
    this.#wasOver = over;
    if (!over) return this.close();
    this.#table?.update(view);
    setText(this.#total, `Party score ${view.match?.score}`);
    // A game that is only being watched goes on by itself.
    if (this.#dialog) this.#dialog.dataset.pauses = String(!view.autopilot);
    const wait = this.#player.isPaused()
      ? "The next match waits for you."
      : `The next match starts in ${view.match?.secondsLeft} s.`;
    setText(this.#next, `Everyone keeps their level and items. ${wait}`);
  }

  open() {
    const won = this.#player.view().match?.phase === "victory";
    const again = () => this.#player.act({ type: "newMatch" });
    this.#table = new ScoreTable(this.#player, { muting: false });
    this.#player.dialogs.closeAll();
    this.#dialog = this.#player.dialogs.open(
      won ? "Victory" : "The party has fallen",
      this.#total,
      this.#table.element,
      this.#next,
      el(
        "div",
        { class: "row" },
        choice("New match", again, { class: "primary" }),
        choice("Close"),
      ),
    );
    this.#dialog.classList.add("result", won ? "won" : "lost");
    this.#dialog.dataset.unasked = "true";
    // Not on a button: the attack key is probably still held.
    if (focusedNear(this.#dialog)) this.#dialog.focus({ preventScroll: true });
  }

  close() {
    this.#dialog?.close();
    this.#dialog = this.#table = undefined;
  }
}
