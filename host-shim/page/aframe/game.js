// The `torchpass` component: one session, shared by the components on its entity and below.

import { readArt } from "../../core/art/read.js";
import { indexedDbStore, join } from "../../index.js";
import { NafTransport } from "./transport.js";

/** @typedef {import("./platform.js").Foreign} Foreign */

/** @param {string} url */
async function fetchWorld(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load the world ${url}: status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * The game that `el` belongs to.
 * @param {Foreign} el
 * @returns {{ session?: import("../../index.js").Session, view?: import("../../index.js").View,
 *   art?: import("../../core/art/types.js").Art, problem?: string,
 *   act(action: import("../../index.js").Action): void } | undefined}
 */
export const gameOf = (el) => el.closest("[torchpass]")?.components?.torchpass;

/** @type {Foreign} */
export const gameComponent = {
  schema: {
    behaviour: { default: "party", oneOf: ["party", "dungeon"] },
    name: { default: "Player" },
    profile: { default: "" },
    world: { default: "" },
  },

  init() {
    this.start().catch((/** @type {Error} */ error) => {
      this.problem = error.message;
      this.report(error);
    });
  },

  async start() {
    const { behaviour, name, profile } = this.data;
    const world = this.data.world ? await fetchWorld(this.data.world) : undefined;
    this.art = world && readArt(world);
    const transport = await NafTransport.enter({ behaviour, name, profile });
    const store = indexedDbStore(`torchpass.aframe:${profile}`);
    const session = await join({ transport, behaviour, world, store, movement: "reported" });
    if (this.removed) return session.leave();
    this.session = session;
    session.on("event", ({ name, data }) => this.el.emit("torchpass-event", { name, data }));
    session.on("error", (error) => this.report(error));
    session.on("closed", (reason) => {
      this.problem = reason === "trapped" ? "The game has stopped. Reload to join again." : reason;
    });
  },

  /** @param {Error} error */
  report(error) {
    console.error(`torchpass: ${error.message}`);
    this.el.emit("torchpass-error", { message: error.message });
  },

  /** Does nothing until the player has joined. @param {import("../../index.js").Action} action */
  act(action) {
    this.session?.act(action);
  },

  // The session has its own clock, so the game runs on while a hidden tab draws no frames.
  tick() {
    this.view = this.session?.view();
  },

  remove() {
    this.removed = true;
    void this.session?.leave();
  },
};
