// A modified client. It has a proved id like any other, and then says what it likes.

import { decode, encode } from "../../../host-shim/page/peers/messages.js";
import { admitting } from "../../../host-shim/page/peers/roster.js";

/** Joins as an honest player does. `claim` then has it say that it has always owned the room. */
export function addLiar(room) {
  const page = room.network.addPage();
  const links = new Set();
  const liar = { page, roster: undefined, send, claim };
  const status = { type: "status", sequence: 0, owner: null, epoch: 0, lost: true, wasAway: false };
  let isClaiming = false;

  function send(message, reliable = true) {
    const frame = message instanceof Uint8Array ? message : encode(message);
    for (const link of links) link.send(frame, reliable);
  }

  /** Its roster lists the honest players as they are, behind followers that it has made up. */
  function claim(epoch) {
    isClaiming = true;
    const { members } = liar.roster;
    const madeUp = [1, 2, 3].map((digit) => ({
      id: `${String(digit).repeat(32)}:00000000`,
      name: "Made up",
      netId: 1000 + digit,
      ticket: 0,
    }));
    const me = members.find(({ id }) => id === page.id) ?? { ...madeUp.pop(), id: page.id };
    const honest = members.filter((member) => member !== me);
    liar.roster = { ...liar.roster, owner: page.id, epoch, members: [me, ...madeUp, ...honest] };
    send(liar.roster);
    Object.assign(status, { owner: page.id, epoch, lost: false, request: null });
  }

  page.start({
    opened: (link) => links.add(link),
    closed: (link) => links.delete(link),
    received({ id, name }, frame) {
      const message = decode(frame);
      if (message?.request?.owner === page.id) {
        send(admitting(liar.roster, { id, name, ticket: message.request.ticket }));
      }
      if (message?.type !== "roster" || isClaiming) return;
      liar.roster = message;
      const { owner, epoch, members } = message;
      const isIn = members.some(({ id }) => id === page.id);
      Object.assign(
        status,
        isIn ? { owner, epoch, lost: false } : { request: { owner, ticket: 1 } },
      );
    },
  });
  page.every(250, () => send({ request: null, ...status, sequence: ++status.sequence }, false));
  return liar;
}
