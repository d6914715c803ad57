import { memoryStore } from "torchpass";

const NAMES = "Ash Birch Cedar Dusk Ember Flint Gale Hazel Iris Jet Kite Lark Moss Nettle Oak Pike";

/** One player's machine. It outlasts a crash, so the player can come back as the same character. */
export class Seat {
  /** A platform's storage is local to each machine. */
  store = memoryStore();
  /** @type {import("torchpass").Session | undefined} */
  session;
  frozenUntilMs = 0;

  /**
   * @param {number} index How many seats came before it.
   * @param {string} [name]
   */
  constructor(index, name) {
    const names = NAMES.split(" ");
    const round = Math.floor(index / names.length);
    this.name = name || names[index % names.length] + (round > 0 ? ` ${round + 1}` : "");
    this.userId = `seat-${index}`;
  }

  get present() {
    return this.session?.closed === false;
  }

  /** The netId of its present or last connection. */
  get netId() {
    return this.session?.me;
  }

  /** Wipes its saves. */
  forget() {
    this.store = memoryStore();
  }

  /** What it sees now, or saw last. */
  view() {
    return this.session?.view();
  }
}
