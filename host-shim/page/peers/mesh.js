// Turns the connections that Trystero makes into links to peers who have proved who they are.
//
// Hellos are swapped in Trystero's handshake. It shows a connection only after that, so the proofs,
// which sign the connection's fingerprints, follow as a message. Each end opens its channels before
// it sends its proof, so a proof also says that frames can be sent.

import { idOf, isHello, isProved } from "./identity.js";
import { ENTER_MS, MAX_LINKS } from "./limits.js";
import { CHANNEL_PAIRS, DataLink } from "./link.js";
import { PEER_PROTOCOL } from "./messages.js";
import { Signalling } from "./signalling.js";

/** @import { PeerHandshake, Room } from "@trystero-p2p/nostr" */
/** @import { End, Hello, Identity } from "./identity.js" */
/** @import { Place } from "./signalling.js" */
/** @import { Link, MeshListener } from "./transport.js" */

/** Trystero keeps a connection from one room to the next, so each link takes new channels. */
let nextPair = 0;

export class TrysteroMesh {
  #place;
  #identity;
  #name;
  /** @type {Signalling | undefined} */
  #signalling;
  /** @type {MeshListener | undefined} */
  #listener;
  /** By Trystero's peer id, which proves nothing. @type {Map<string, { mine: Hello, theirs: Hello, pair: number }>} */
  #greetings = new Map();
  /** By Trystero's peer id. `ends` is there until a proof has come. @type {Map<string, { link: DataLink, ends?: { mine: End, theirs: End } }>} */
  #peers = new Map();
  /** By proved id. @type {Map<string, Link>} */
  #open = new Map();
  #metAnotherVersion = false;

  /**
   * @param {Place} place
   * @param {Identity} identity
   * @param {string} name
   */
  constructor(place, identity, name) {
    this.#place = place;
    this.#identity = identity;
    this.#name = name;
  }

  get hasSignalling() {
    return this.#signalling?.isConnected ?? false;
  }

  get trouble() {
    if (this.#metAnotherVersion) return "wrongVersion";
    return this.#signalling?.hasMetSomeone && this.#open.size === 0 ? "unreachable" : undefined;
  }

  /** @param {MeshListener} listener */
  start(listener) {
    this.#listener = listener;
    const callbacks = {
      onPeerHandshake: this.#greet,
      onJoinError: (/** @type {{ peerId: string }} */ { peerId }) => this.#greetings.delete(peerId),
    };
    this.#signalling = new Signalling(this.#place, callbacks, (room) => this.#listenTo(room));
  }

  close() {
    this.#listener = undefined;
    for (const { link } of this.#peers.values()) link.close();
    this.#signalling?.close();
  }

  /** @type {PeerHandshake} */
  #greet = async (peerId, send, receive, isInitiator) => {
    if (this.#peers.size >= MAX_LINKS) throw new Error("too many peers");
    const mine = this.#identity.hello(this.#name);
    const myPair = nextPair++ % CHANNEL_PAIRS;
    await send({ ...mine, pair: myPair });
    const answer = /** @type {any} */ ((await receive()).data);
    if (answer?.protocol !== PEER_PROTOCOL) {
      this.#metAnotherVersion = true;
      throw new Error("another version");
    }
    const pair = isInitiator ? myPair : answer.pair;
    const isPair = Number.isInteger(pair) && pair >= 0 && pair < CHANNEL_PAIRS;
    if (!isHello(answer) || !isPair) throw new Error("not a hello");
    this.#greetings.set(peerId, { mine, theirs: answer, pair });
  };

  /** @param {Room} room */
  #listenTo(room) {
    const proofs = room.makeAction("proof");
    proofs.onMessage = (proof, { peerId }) => this.#check(peerId, proof);
    room.onPeerJoin = (peerId) => {
      const send = (/** @type {string} */ proof) => proofs.send(proof, { target: peerId });
      const connection = room.getPeers()[peerId];
      // A connection that fails here stays without a link, and a joiner is told `unreachable`.
      this.#connect(peerId, connection, send).catch(() => this.#peers.get(peerId)?.link.close());
    };
    // A page that is closing leaves Trystero's room first, and then says goodbye on its link.
    room.onPeerLeave = (peerId) => {
      const link = this.#peers.get(peerId)?.link;
      if (link?.connection.connectionState === "closed") link.close();
    };
  }

  /**
   * @param {string} peerId
   * @param {RTCPeerConnection} connection
   * @param {(proof: string) => Promise<void>} sendProof
   */
  async #connect(peerId, connection, sendProof) {
    const greeting = this.#greetings.get(peerId);
    this.#greetings.delete(peerId);
    const old = this.#peers.get(peerId)?.link;
    if (!greeting || !this.#listener || old?.connection === connection) return;
    old?.close();
    const link = new DataLink(connection, greeting.pair, {
      opened: () => this.#opened(link),
      received: (_, frame) => this.#listener?.received(link, frame),
      closed: () => this.#closed(peerId, link),
    });
    const mine = { hello: greeting.mine, sdp: connection.localDescription?.sdp ?? "" };
    const theirs = { hello: greeting.theirs, sdp: connection.remoteDescription?.sdp ?? "" };
    this.#peers.set(peerId, { link, ends: { mine, theirs } });
    setTimeout(() => link.id || link.close(), ENTER_MS);
    await sendProof(await this.#identity.prove(this.#place.roomId, mine, theirs));
  }

  /**
   * @param {string} peerId
   * @param {unknown} proof
   */
  async #check(peerId, proof) {
    const peer = this.#peers.get(peerId);
    if (!peer?.ends) return;
    const { mine, theirs } = peer.ends;
    peer.ends = undefined;
    const id = idOf(theirs.hello);
    const isTrue = await isProved(proof, this.#place.roomId, theirs, mine);
    if (isTrue && id !== this.#identity.id) peer.link.accept(id, theirs.hello.name);
    else peer.link.close();
  }

  /** @param {DataLink} link */
  #opened(link) {
    for (const { link: old } of this.#peers.values()) {
      if (old !== link && old.id === link.id) old.close();
    }
    this.#open.set(link.id, link);
    this.#listener?.opened(link);
  }

  /**
   * @param {string} peerId
   * @param {DataLink} link
   */
  #closed(peerId, link) {
    this.#peers.delete(peerId);
    if (this.#open.get(link.id) !== link) return;
    this.#open.delete(link.id);
    this.#listener?.closed(link);
  }
}
