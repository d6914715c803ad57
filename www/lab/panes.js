import { el } from "#player/dom.js";
import { Turns } from "./bench/pacer.js";
import { button, partsFor, setChildren } from "./bench/widgets.js";
import { Pane } from "./pane.js";

/**
 * @import { Session } from "torchpass"
 * @import { Bench } from "./bench/index.js"
 * @import { Seat } from "./bench/seat.js"
 */

/** Drawing costs far more than playing, so a large room shows only this many of its players. */
const MAX_PANES = 6;
/** The driven pane is drawn on every frame, and the bots' panes share this much of it. */
const BOTS_BUDGET_MS = 5;

/** The players that are being watched, side by side. */
export class Panes {
  #bench;
  #make;
  /** @type {Map<Session, Pane>} */
  #bySession = new Map();
  #turns = new Turns();
  #vacancy = button("+ Join late", () => this.joinLate(), {
    class: "vacancy",
    "aria-label": "Add a player",
  });
  element = el("div", { class: "panes" });
  /** @type {Seat[]} */
  seats = [];

  /**
   * @param {Bench} bench
   * @param {import("./truth.js").Truth} truth
   * @param {import("./overlays.js").Overlays} overlays
   * @param {import("../main.js").App} app
   */
  constructor(bench, truth, overlays, app) {
    this.#bench = bench;
    this.#make = (/** @type {Session} */ session) => {
      const seat = /** @type {Seat} */ (this.seats.find((seat) => seat.session === session));
      const art = bench.options.world && app.art;
      return new Pane(seat, session, { bench, truth, overlays, art });
    };
    bench.watch({
      event: ({ session }, event) => session && this.#bySession.get(session)?.hear(event),
    });
  }

  get all() {
    return [...this.#bySession.values()];
  }

  async joinLate() {
    const seat = await this.#bench.add();
    if (seat) this.show(seat);
  }

  /**
   * Gives `seat` a pane. If none is free, it takes a crashed player's, or else the last.
   * @param {Seat} seat
   */
  show(seat) {
    if (this.seats.includes(seat)) return;
    const crashed = this.seats.findIndex((other) => !other.present);
    const taken = crashed === -1 ? MAX_PANES - 1 : crashed;
    this.seats[this.seats.length < MAX_PANES ? this.seats.length : taken] = seat;
  }

  draw() {
    const everyone = this.#bench.seats;
    this.seats = [...new Set([...this.seats, ...everyone])]
      .filter((seat) => everyone.includes(seat))
      .slice(0, MAX_PANES);
    const sessions = this.seats.flatMap((seat) => seat.session ?? []);
    const panes = partsFor(this.#bySession, sessions, this.#make, (pane) => pane.release());
    const vacancies = panes.length < MAX_PANES ? [this.#vacancy] : [];
    setChildren(this.element, [...panes.map((pane) => pane.element), ...vacancies]);

    panes.find((pane) => pane.driven)?.draw();
    const bots = panes.filter((pane) => !pane.driven);
    this.#turns.take(bots, BOTS_BUDGET_MS, (pane) => pane.draw());
  }

  close() {
    for (const pane of this.all) pane.release();
  }
}
