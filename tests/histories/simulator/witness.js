// Notes what each player is shown, and what became of those who held it. It never asks the game.

import { hasAll, hasEarnedItsMedals } from "../vault.js";

const LOSS_EVENTS = ["rolledBack", "restarted"];

export class Witness {
  /** Each new best that a tab showed, as `{ tab, rewards, atMs, owner, wentBack, wasTold }`. */
  sightings = [];
  /** Each killed tab, as `{ tab, atMs, standbys }`. */
  kills = [];
  /** Each look at a tab whose medals and quest did not agree, as `{ tab, me, atMs }`. */
  mispaid = [];
  #story;
  /** For each tab, the sightings that its screen still shows, and how many events it had by then. */
  #screens = new Map();

  constructor(story) {
    this.#story = story;
  }

  look(tab) {
    const { rewards } = tab;
    if (!rewards) return;
    const { me } = tab.session.view();
    if (!hasEarnedItsMedals(me)) this.mispaid.push({ tab, me, atMs: this.#story.clock.now() });
    const screen = this.#screens.get(tab) ?? { shown: [], eventCount: 0 };
    const wasTold = tab.events
      .slice(screen.eventCount)
      .some(({ name }) => LOSS_EVENTS.includes(name));
    const gone = screen.shown.filter((sighting) => !hasAll(rewards, sighting.rewards));
    for (const sighting of gone) Object.assign(sighting, { wentBack: true, wasTold });
    const shown = screen.shown.filter((sighting) => !gone.includes(sighting));
    if (!shown.some((sighting) => hasAll(sighting.rewards, rewards))) {
      const sighting = { tab, rewards, atMs: this.#story.clock.now() };
      shown.push(sighting);
      this.sightings.push(sighting);
    }
    this.#screens.set(tab, { shown, eventCount: tab.events.length });
  }

  /** Comes just before a tab ends. */
  ending(tab, how) {
    this.look(tab);
    if (how !== "kill") return;
    const isBeside = (other) =>
      other !== tab &&
      other.room === tab.room &&
      other.transport.isConnected() &&
      other.transport.side() === tab.transport.side();
    const standbys = this.#story.open.filter((it) => isBeside(it) && it.session.view().standby);
    const wasOwner = tab.session.view().role === "owner";
    this.kills.push({ tab, atMs: this.#story.clock.now(), standbys: wasOwner ? standbys : [] });
  }
}
