import { el, setText } from "../dom.js";
import { classTitle } from "./class-words.js";
import { Bar, hudButton, portrait } from "./widgets.js";

/** The rows that fit, in a large picture and in any other. */
const [MANY_ROWS, FEW_ROWS] = [8, 5];
const LARGE_PX = { width: 900, height: 640 };

/** The player and the first few others, with their health. It opens the whole list. */
export class PartyPanel {
  /** @type {Map<number, MemberRow>} */
  #rows = new Map();
  #more = el("span", { class: "more" });
  #seat;
  #art;

  /**
   * @param {import("./index.js").Player} player
   * @param {() => void} open
   */
  constructor({ seat, art }, open) {
    this.#art = art;
    this.#seat = seat;
    this.element = hudButton(null, open, { class: "party-panel covers", title: "Party (P)" });
  }

  /** @param {import("torchpass").View} view */
  update(view) {
    const { party, me } = view;
    const seat = this.#seat;
    const { clientWidth = 0, clientHeight = 0 } = this.element.closest(".game") ?? {};
    const isLarge = clientWidth > LARGE_PX.width && clientHeight > LARGE_PX.height;
    const most = isLarge ? MANY_ROWS : FEW_ROWS;
    const shown = [...party]
      .sort((a, b) => Number(b.netId === seat.me) - Number(a.netId === seat.me))
      .slice(0, most);
    const ids = shown.map(({ netId }) => netId);
    if (String(ids) !== String([...this.#rows.keys()])) {
      this.#rows = new Map(ids.map((id) => [id, this.#rows.get(id) ?? new MemberRow(this.#art)]));
      const rows = [...this.#rows.values()].map((row) => row.element);
      this.element.replaceChildren(...rows, this.#more);
    }
    for (const member of shown) {
      const fresh =
        member.netId === seat.me && me ? { ...member, hp: me.hp, maxHp: me.maxHp } : member;
      this.#rows.get(member.netId)?.update(fresh, seat, view);
    }
    setText(this.#more, party.length > most ? `and ${party.length - most} more` : "");
    this.element.hidden = party.length === 0;
  }
}

class MemberRow {
  #name = el("bdi");
  #level = el("small");
  #place = el("span", { class: "where", hidden: true });
  #torch = el("span", { class: "torch", role: "img", "aria-label": "Host", title: "Host" });
  #health = new Bar("Health", "health");
  #portrait;

  /** @param {import("./index.js").Player["art"]} art */
  constructor(art) {
    this.#portrait = portrait(art);
    const title = el("span", { class: "title" }, this.#name, this.#torch, this.#level);
    const parts = [this.#portrait.element, title, this.#health.element, this.#place];
    this.element = el("span", { class: "member" }, parts);
  }

  /**
   * @param {import("torchpass").PartyMember} member
   * @param {import("./index.js").Player["seat"]} seat
   * @param {import("torchpass").View} view
   */
  update(member, seat, { match, classes }) {
    const { netId, name, level, hp, maxHp, levelName } = member;
    this.#portrait.update(member, classes);
    this.#place.hidden = match?.mode !== "open" || levelName === match.levelName;
    setText(this.#place, levelName ?? "");
    setText(this.#name, name);
    setText(this.#level, `${classTitle(classes, member.class) || "Lv"} ${level}`);
    this.#health.set(hp, maxHp, hp > 0 ? String(hp) : "Down");
    this.#torch.hidden = netId !== seat.owner;
    this.element.classList.toggle("me", netId === seat.me);
    this.element.classList.toggle("down", hp <= 0);
  }
}
