import { el } from "../dom.js";
import { hudButton } from "./widgets.js";

/** The party's list offers the rest. */
const MAX_OFFERS = 2;

/**
 * Offers a newcomer to an open world the friends who are on other levels, one for each level.
 * @param {import("./index.js").Player} player
 */
export function joinFriendOffers({ act }) {
  const element = el("div", { class: "join-friend", hidden: true });
  let offered = "";
  return {
    element,
    /** @param {import("torchpass").View} view */
    update({ me, match, party, autopilot }) {
      const elsewhere = party.filter(
        ({ levelName }, index) =>
          levelName !== match?.levelName &&
          index === party.findIndex((other) => other.levelName === levelName),
      );
      const friends = me?.canJoinFriend && !autopilot ? elsewhere.slice(0, MAX_OFFERS) : [];
      element.hidden = friends.length === 0;
      const wanted = JSON.stringify(friends.map((it) => [it.netId, it.name, it.levelName]));
      if (wanted === offered) return;
      offered = wanted;
      const offer = (/** @type {import("torchpass").PartyMember} */ { netId, name, levelName }) =>
        hudButton(
          ["Join ", el("bdi", null, name), " in ", el("bdi", null, levelName ?? "")],
          () => act({ type: "joinFriend", netId }),
          { class: "primary covers" },
        );
      element.replaceChildren(...friends.map(offer));
    },
  };
}
