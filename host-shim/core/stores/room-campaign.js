// Which campaign a room was opened for. The room remembers it while it is empty, so that whoever
// comes back first does not settle it on another. A room with no server cannot, so there each
// player's store remembers what was played under the room's id.

/** @import { GameOptions } from "../join.js" */
/** @import { Save, Transport } from "../types.js" */
/** @import { SaveKeeper } from "./keeper.js" */

export class RoomCampaign {
  #transport;
  #keeper;
  /** A host that opens a room with a campaign of its choice overrules what the room remembers. */
  #isChoosing;
  #hasDeclared;
  /**
   * What the game itself has said, which a transport that remembers nothing relies on.
   *
   * @type {string | undefined}
   */
  #learned;
  /** @type {string | undefined} */
  #recalled;
  #shouldReopen = false;

  /** @param {{ transport: Transport, keeper: SaveKeeper, game: GameOptions }} parts */
  constructor({ transport, keeper, game }) {
    this.#transport = transport;
    this.#keeper = keeper;
    const isAlone = transport.owner === transport.me && transport.players?.length === 1;
    this.#isChoosing = isAlone && (keeper.hasChoice || game.save !== undefined);
    this.#hasDeclared = (transport.options?.behaviour ?? game.behaviour) !== "dungeon";
    if (!this.#hasDeclared && typeof transport.id === "string" && !transport.setCampaign) {
      this.#recalled = keeper.recallRoom(transport.id);
    }
  }

  get id() {
    const remembered = this.#transport.campaign ?? this.#recalled;
    return this.#learned ?? (this.#isChoosing ? undefined : remembered);
  }

  /**
   * An owner's first save names the campaign, unless the room already has one.
   *
   * @param {Save} save
   */
  declare(save) {
    const transport = this.#transport;
    if (this.#hasDeclared || transport.owner !== transport.me) return;
    this.#hasDeclared = true;
    if (transport.campaign && !this.#isChoosing) return;
    this.#isChoosing = false;
    const campaign = this.#learned ?? this.#keeper.campaignOf(save);
    if (campaign) transport.setCampaign?.(campaign);
  }

  /**
   * The room plays another campaign than the one whose save the module was given.
   *
   * @param {string} campaign
   */
  learn(campaign) {
    if (campaign !== this.#learned) this.#shouldReopen = this.#keeper.bring(campaign);
    this.#learned = campaign;
  }

  /** True once, if the session should start again to bring its save of the room's campaign. */
  takeReopening() {
    const shouldReopen = this.#shouldReopen;
    this.#shouldReopen = false;
    return shouldReopen;
  }
}
