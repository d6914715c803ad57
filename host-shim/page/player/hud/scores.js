import { choice } from "../dialog.js";
import { el, focusedNear, setText } from "../dom.js";
import { classTitle } from "./class-words.js";
import { portrait } from "./widgets.js";

/**
 * @typedef {import("torchpass").View} View
 * @typedef {import("torchpass").PartyMember} PartyMember
 * @typedef {import("./index.js").Player} Player
 * @typedef {{ muting: boolean, remove?: (member: PartyMember) => void }} TableOptions
 */

/** Every member, best score first. */
export class ScoreTable {
  #body = el("tbody");
  /** @type {Map<number, ReturnType<typeof scoreRow>>} */
  #rows = new Map();
  #player;
  #options;

  /**
   * @param {Player} player
   * @param {TableOptions} options
   */
  constructor(player, options) {
    this.#player = player;
    this.#options = options;
    const isOpen = player.view().match?.mode === "open";
    const head = el(
      "tr",
      null,
      el("th", null, "Player"),
      isOpen && el("th", { class: "where" }, "Where"),
      el("th", null, "Level"),
      el("th", null, "Score"),
      options.muting && el("th", { class: "choices-for", "aria-label": "Actions" }),
    );
    const table = el("table", { class: "sheet scores" }, el("thead", null, head), this.#body);
    this.element = el("div", { class: "scrolls" }, table);
  }

  /** @param {View} view */
  update(view) {
    const { party } = view;
    for (const [netId, row] of this.#rows) {
      if (party.some((member) => member.netId === netId)) continue;
      row.element.remove();
      this.#rows.delete(netId);
    }
    // Rows keep their first order, so that a button does not move from under a finger.
    for (const member of [...party].sort((a, b) => (b.score ?? 0) - (a.score ?? 0))) {
      const row =
        this.#rows.get(member.netId) ?? scoreRow(member.netId, this.#player, this.#options);
      if (!this.#rows.has(member.netId)) this.#body.append(row.element);
      this.#rows.set(member.netId, row);
      row.update(member, view);
    }
  }
}

/**
 * @param {number} netId
 * @param {Player} player
 * @param {TableOptions} options
 */
function scoreRow(netId, { seat, view, act, art }, { muting, remove }) {
  const [name, place, level, score] = [el("bdi"), el("bdi"), el("td"), el("td")];
  const mine = netId === seat.me;
  const [join, mute, removal] = [1, 2, 3].map(() => el("button", { type: "button" }));
  const [picture, heroClass] = [portrait(art), el("small", { class: "muted" })];
  const title = el("span", null, picture.element, name, mine && " (you)", heroClass);
  const who = el("td", { class: "who" }, title);
  const where = view().match?.mode === "open" && el("td", { class: "where" }, place);
  const choices = muting && el("td", { class: "choices-for" }, mine ? [] : [join, mute, removal]);
  return {
    element: el("tr", null, who, where, level, score, choices),
    /**
     * @param {PartyMember} member
     * @param {View} view
     */
    update(member, { me, bans, classes }) {
      picture.update(member, classes);
      setText(heroClass, classTitle(classes, member.class));
      setText(name, member.name);
      setText(place, member.levelName ?? "");
      [name.title, place.title] = [member.name, member.levelName ?? ""];
      setText(level, String(member.level));
      setText(score, String(member.score ?? 0));
      /** @type {(button: HTMLButtonElement, label: string, onclick: () => void) => void} */
      const offer = (button, label, onclick) => {
        setText(button, label);
        Object.assign(button, { ariaLabel: `${label} ${member.name}`, onclick });
      };
      const on = !member.muted;
      offer(join, "Join", () => act({ type: "joinFriend", netId }));
      offer(mute, on ? "Mute" : "Unmute", () => act({ type: "mute", netId, on }));
      offer(removal, "Remove", () => remove?.(member));
      join.hidden = !where || !me?.canJoinFriend;
      removal.hidden = !remove || !bans;
    },
  };
}

/**
 * The player who moved the party on, if that was another.
 * @param {View} view
 * @param {number} me
 */
export function callerIn({ match, party }, me) {
  return party.find(({ netId }) => netId === match?.calledBy && netId !== me)?.name;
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
  #caller = el("bdi");
  #why = el("p", { role: "status", hidden: true }, this.#caller, " asked for a new match.");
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
    const caller = callerIn(view, this.#player.seat.me);
    this.#why.hidden = caller === undefined;
    setText(this.#caller, caller ?? "");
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
      this.#why,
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
