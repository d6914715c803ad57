import { joinRoom, openRoom, roomUserId } from "torchpass/rooms";

/**
 * Rooms on a `torchpass serve`.
 * @param {{ server?: string, secret?: string }} [visitor] Default: the page's own server, and the
 *   secret that the browser keeps for it.
 * @returns {Pick<import("./site.js").Rooms, "userId" | "open" | "join" | "reopen">}
 */
export function relayRooms({ server, secret: usual } = {}) {
  return {
    userId: () => roomUserId({ server, secret: usual }),
    open: ({ name, world, secret = usual }) =>
      openRoom({ server, name, behaviour: "dungeon", world, secret }),
    reopen: (id, { name, world, secret = usual }) =>
      openRoom({ server, id, name, behaviour: "dungeon", world, secret }),
    join: (id, { name, secret = usual, password, reclaim }) =>
      joinRoom({ server, id, name, secret, password, reclaim }),
  };
}
