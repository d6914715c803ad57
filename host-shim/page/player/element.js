import { indexedDbStore } from "../indexed-db-store.js";
import { el, messageOf } from "./dom.js";
import { mount } from "./mount.js";

/** @import { MountedPlayer, MountOptions } from "./mount.js" */

const STYLE = `
  :host { display: block; }
  :host([hidden]) { display: none; }
  p { margin: 0; padding: 24px; background: #0d0b14; color: #f3ead8; font: 16px system-ui; }`;

/** Where there is no page the class is never used, but it must still be declared. */
const Base = /** @type {typeof HTMLElement} */ (globalThis.HTMLElement ?? Object);

/** `<torchpass-game world="…">`: a player that lives as long as the element is in the page. */
export class TorchpassGame extends Base {
  static observedAttributes = ["world", "module", "player-name", "saves", "hud", "sound"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {MountedPlayer | undefined} */
  #player;
  /** The attributes that the player, or the failure, on show was made from. */
  #shown = "";
  #turn = Promise.resolve();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** What `mount` returned. It is there from the `ready` event on. */
  get player() {
    return this.#player;
  }

  connectedCallback() {
    this.#updateSoon();
  }

  disconnectedCallback() {
    this.#updateSoon();
  }

  attributeChangedCallback() {
    this.#updateSoon();
  }

  /** One change at a time, so that each game has saved before the next reads the store. */
  #updateSoon() {
    this.#turn = this.#turn.then(() => this.#update()).catch((error) => this.#fail(error));
  }

  /** An element that was only moved within the page plays on. */
  async #update() {
    const values = TorchpassGame.observedAttributes.map((name) => this.getAttribute(name));
    const wanted = this.isConnected ? JSON.stringify(values) : "";
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const options = this.#options();
    const earlier = this.#player;
    this.#player = undefined;
    await earlier?.destroy();
    this.#root.replaceChildren();
    if (!wanted) return;
    this.#player = await mount(this.#root, options);
    this.dispatchEvent(new Event("ready"));
  }

  /** @returns {MountOptions} */
  #options() {
    const text = (/** @type {string} */ name) => this.getAttribute(name) || undefined;
    const isOn = (/** @type {string} */ name) => !/^(off|false)$/i.test(text(name) ?? "");
    const saves = text("saves");
    return {
      world: text("world"),
      module: text("module"),
      name: text("player-name"),
      store: saves ? indexedDbStore(saves) : undefined,
      hud: isOn("hud"),
      sound: isOn("sound"),
      autofocus: this.hasAttribute("autofocus"),
    };
  }

  /** @param {unknown} error */
  #fail(error) {
    const message = `The game could not start: ${messageOf(error)}`;
    this.#root.replaceChildren(el("p", { role: "alert" }, message));
    this.dispatchEvent(new ErrorEvent("error", { error, message }));
  }
}
