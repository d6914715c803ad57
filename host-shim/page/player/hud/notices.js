import { el, setText } from "../dom.js";
import { abilityNews } from "./class-words.js";
import { ComingsAndGoings } from "./comings.js";
import { countIn, stackName } from "./item-words.js";
import { currentQuest, questNews } from "./quests.js";
import { callerIn } from "./scores.js";
import { hudButton } from "./widgets.js";

/** @typedef {import("torchpass").View} View */

const MAX_TOASTS = 3;
const MAX_WARNINGS = 3;
const TOAST_MS = 2600;
const BANNER_MS = 2400;

/** Words in the middle of the screen: the state of the link, headlines, toasts and warnings. */
export class Notices {
  #lastWarning = "";
  #stopText = "";
  #status = el("p", { class: "status covers", role: "status" });
  #banner = el("p", { class: "banner", role: "status" });
  #toasts = el("div", { class: "toasts", role: "log", "aria-label": "Notices" });
  #warnings = el("div", { class: "warnings" });
  /** @type {Map<Element, number>} When each short-lived line goes. */
  #expiries = new Map();
  /** @type {Set<string>} Kinds that have been gained. The next view has their titles and counts. */
  #gained = new Set();
  /** @type {View["me"]} As the last update had it. */
  #me;
  #player;
  #owner;
  #comings;
  /** @type {string | undefined} */
  #caller;
  element = el(
    "div",
    { class: "notices" },
    this.#warnings,
    this.#status,
    this.#banner,
    this.#toasts,
  );

  /** @param {import("./index.js").Player} player */
  constructor(player) {
    this.#player = player;
    this.#owner = player.seat.owner;
    this.#comings = player.isShared ? new ComingsAndGoings(player.seat) : undefined;
  }

  /**
   * @param {View} view
   * @param {number} nowMs
   * @param {boolean} reconnecting
   */
  update(view, nowMs, reconnecting) {
    setText(this.#status, this.#stopText || statusOf(view, reconnecting));
    for (const [line, untilMs] of this.#expiries) {
      if (nowMs < untilMs) continue;
      line.remove();
      this.#expiries.delete(line);
    }
    for (const { name, hasLeft } of this.#comings?.update(view) ?? []) {
      this.#toast([el("bdi", null, name), hasLeft ? " left." : " joined."], 2 * TOAST_MS);
    }
    this.#sayWhoCalled(view);
    if (view.me && view.link === "playing") this.#tellOfGains(view.me);
    // A handover is often over within a frame, so its end is announced as well.
    const { owner, me } = this.#player.seat;
    const host = view.party.find(({ netId }) => netId === owner);
    if (owner === this.#owner || !host || view.link !== "playing") return;
    this.#owner = owner;
    const who = owner === me ? ["You are"] : [el("bdi", null, host.name), " is"];
    this.#toast(["The world changed hands. ", ...who, " the host now."], 3 * TOAST_MS);
  }

  /** @param {View} view */
  #sayWhoCalled(view) {
    const caller = callerIn(view, this.#player.seat.me);
    if (caller === this.#caller) return;
    this.#caller = caller;
    if (caller === undefined) return;
    const deed =
      view.match?.phase === "leaving"
        ? " reached the exit, and the party goes along."
        : " asked for a new match.";
    this.#toast([el("bdi", null, caller), deed], 2 * TOAST_MS);
  }

  /** @param {import("torchpass").Me} me */
  #tellOfGains(me) {
    const before = this.#me ?? me;
    this.#me = me;
    for (const kind of this.#gained) {
      const { title } = me.items.find((item) => item.kind === kind) ?? {};
      const count = countIn(me.items, kind) - countIn(before.items, kind);
      this.#toast(`Got: ${stackName({ kind, title, count })}`);
    }
    this.#gained.clear();
    const goal = currentQuest({ me });
    for (const news of questNews(before.quests ?? [], me.quests ?? [])) {
      // The line at the top shows the goal, so that one is only read out.
      const isGoal = goal !== undefined && news.endsWith(`: ${goal.text}`);
      this.#toast(news, 2 * TOAST_MS).classList.toggle("visually-hidden", isGoal);
    }
    for (const news of abilityNews(before.abilities ?? [], me.abilities ?? [])) {
      this.#toast(news, 3 * TOAST_MS);
    }
  }

  /** @param {import("torchpass").GameEvent} event */
  event({ name, data }) {
    const { autopilot, match } = this.#player.view();
    // In an open world, players pass from level to level all the time, and a lone wave is a boss.
    const isOpen = match?.mode === "open";
    if (name === "level") this.#headline(data.name, { isShown: !isOpen });
    else if (name === "wave") {
      this.#headline(`Wave ${data.wave} of ${data.waves}`, { isShown: !isOpen || data.waves > 1 });
    } else if (name === "refused" && !autopilot && !isShownElsewhere(data)) this.#toast(data.text);
    else if (name === "pickedUp") this.#gained.add(data.kind);
    else if (name === "announce") this.#toast(data.text, 3 * TOAST_MS);
    // A run ends with a dialog of results, and an open world plays on.
    else if (name === "result" && isOpen) this.#headline("Victory");
    else if (name === "levelUp" && data.netId === this.#player.seat.me) {
      this.#toast(`You reached level ${data.level}.`);
    } else if (name === "restarted" || name === "rolledBack" || name === "warning") {
      this.warn(data.text);
    } else if (name === "saveOffered") {
      const adopt = () => this.#player.act({ type: "adoptSave", netId: data.netId });
      this.warn(data.text, { label: "Play that save", act: adopt });
    }
  }

  /** @param {string} text Why the game cannot go on. */
  showStop(text) {
    this.#stopText = text;
  }

  /**
   * @param {string} text It stays until it is dismissed.
   * @param {{ label: string, act: () => void }} [choice] Something to do about it.
   */
  warn(text, choice) {
    if (text === this.#lastWarning && this.#warnings.childElementCount > 0) return;
    this.#lastWarning = text;
    const warning = el("p", { class: "covers", role: "alert" }, el("span", null, text));
    if (choice) {
      const choose = () => {
        warning.remove();
        choice.act();
      };
      warning.append(hudButton(choice.label, choose));
    }
    warning.append(hudButton("Dismiss", () => warning.remove()));
    this.#warnings.append(warning);
    if (this.#warnings.childElementCount > MAX_WARNINGS) this.#warnings.firstElementChild?.remove();
  }

  /** @param {string} text One that is not shown is still read out. */
  #headline(text, { isShown = true } = {}) {
    for (const old of this.#banner.children) this.#expiries.delete(old);
    const line = el("span", { class: isShown ? undefined : "visually-hidden" }, text);
    this.#banner.replaceChildren(line);
    this.#expiries.set(line, performance.now() + BANNER_MS);
  }

  /** @param {string | (string | Node)[]} words */
  #toast(words, forMs = TOAST_MS) {
    const lines = [...this.#toasts.children];
    const fresh = el("p", null, words);
    const line = lines.find(({ textContent }) => textContent === fresh.textContent) ?? fresh;
    this.#expiries.set(line, performance.now() + forMs);
    if (line.isConnected) return line;
    this.#toasts.append(line);
    if (lines.length >= MAX_TOASTS) {
      lines[0].remove();
      this.#expiries.delete(lines[0]);
    }
    return line;
  }
}

/**
 * The menu says whether the game waits, a button counts its cooldown, and a fall has its own line.
 * @param {{ action: string, reason: string }} refusal
 */
function isShownElsewhere({ action, reason }) {
  return action === "pause" || reason === "notReady" || reason === "down";
}

/**
 * @param {View} view
 * @param {boolean} reconnecting
 */
function statusOf(view, reconnecting) {
  if (reconnecting) return "The server is not answering. Trying to reconnect…";
  if (view.link !== "playing") return view.statusLabel;
  if (!view.me?.down || view.match?.phase === "wipe") return "";
  if (view.match?.mode === "open")
    return "You are down. A friend can revive you, or you wake at the start.";
  return view.match?.waves ? "You are down. A friend can revive you." : "You are down. Hold on…";
}
