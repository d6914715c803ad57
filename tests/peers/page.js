// Runs in the browser: one player with no screen, whom a test drives through these functions.

import { join } from "/host-shim/index.js";
import { Identity } from "/host-shim/page/peers/identity.js";
import { joinPeerRoom, openPeerRoom, peerUserId } from "/host-shim/peers.js";

let room, session, closedBecause;
const setbacks = [];
/** When the view stopped being ready, or became ready under an owner, by the machine's clock. */
const changes = [];

/** Every connection and data channel that this page has made. */
const connections = [];
const channels = [];
globalThis.RTCPeerConnection &&= class extends RTCPeerConnection {
  constructor(configuration) {
    super(configuration);
    connections.push(this);
  }
  createDataChannel(label, options) {
    const channel = super.createDataChannel(label, options);
    channels.push(channel);
    return channel;
  }
};

export async function enter({ worldUrl, behaviour, ...options }) {
  const world = worldUrl && new Uint8Array(await (await fetch(worldUrl)).arrayBuffer());
  const startedAtMs = performance.now();
  try {
    const all = { ice: [], world, ...options };
    room = await (behaviour ? openPeerRoom({ behaviour, ...all }) : joinPeerRoom(all));
  } catch ({ name, code, message }) {
    return { error: { name, code, message }, tookMs: performance.now() - startedAtMs };
  }
  session = await join({ transport: room });
  closedBecause = undefined;
  session.on("event", ({ name }) => /restarted|rolledBack/.test(name) && setbacks.push(name));
  session.on("closed", (reason) => (closedBecause = reason));
  setInterval(() => {
    const owner = session.view().ready ? room.owner : null;
    if (owner !== changes.at(-1)?.owner) changes.push({ owner, atMs: Date.now() });
  }, 50);
  return { code: room.code, tookMs: performance.now() - startedAtMs };
}

export function look() {
  const { me, owner, players, status, canInvite } = room;
  const view = session.view();
  const carried = view.me?.items.map((item) => item.kind) ?? [];
  const worldBytes = room.world?.length;
  const ofRoom = { me, owner, players, status, canInvite, worldBytes };
  return { ...ofRoom, view, carried, setbacks, changes, closedBecause };
}

export const act = (action) => session.act(action);
export const leave = () => session.leave();
export const userId = () => peerUserId();

export function network() {
  const open = channels.filter((channel) => channel.readyState === "open");
  return {
    iceServers: connections.flatMap((each) =>
      each.signalingState === "closed" ? [] : each.getConfiguration().iceServers,
    ),
    connections: connections.length,
    channels: open.map(({ label, ordered, maxRetransmits }) => ({
      label,
      ordered,
      maxRetransmits,
    })),
  };
}

/** As behind a firewall: signalling works, and no address of another peer does. */
export function blockConnections() {
  const { prototype } = RTCPeerConnection;
  const { setRemoteDescription } = prototype;
  const withoutAddresses = (sdp) => sdp.replace(/^a=candidate:.*\r\n/gm, "");
  prototype.addIceCandidate = async () => {};
  prototype.setRemoteDescription = function ({ type, sdp }) {
    // With the wrong password, checks that the other end starts fail as well.
    const wrong = withoutAddresses(sdp).replace(/^a=ice-pwd:.*$/gm, `a=ice-pwd:${"x".repeat(24)}`);
    return setRemoteDescription.call(this, { type, sdp: wrong });
  };
}

/** Makes this a modified client, whose hello has `fields` in place of the true ones. */
export function lie(fields) {
  const { hello } = Identity.prototype;
  Identity.prototype.hello = function (name) {
    return { ...hello.call(this, name), ...fields };
  };
}
