import { COMMANDS } from "../controls/commands.js";
import { el, setText } from "../dom.js";
import { stackName } from "./item-words.js";
import { hudButton, instantButton, keyHints } from "./widgets.js";
import { titleOf } from "./words.js";

/** @typedef {import("torchpass").View} View */

const VERBS = {
  pickUp: "Take",
  open: "Open",
  revive: "Revive",
  possess: "Possess",
  talk: "Talk to",
};

/** The buttons for what can be done now. Each shows its key, so they also teach the controls. */
export class Actions {
  #promptText = el("bdi");
  #releaseText = el("span");
  #others = el("div", { class: "possessions" });
  #shownOthers = "";
  #player;
  #drink;
  #release;
  #quests;

  /**
   * @param {import("./index.js").Player} player
   * @param {{ bag(): void, quests(): void, chat(): void }} open
   */
  constructor(player, open) {
    this.#player = player;
    /** @param {import("../controls/commands.js").Command} command */
    const run = (command) => () => {
      const action = COMMANDS[command](player.view());
      if (action) player.act(action);
    };
    this.prompt = instantButton([...keyHints("E", "A"), this.#promptText], run("interact"), {
      class: "prompt primary covers",
      hidden: true,
    });
    this.#drink = instantButton([...keyHints("F", "Y"), "Drink"], run("potion"));
    this.#release = instantButton([...keyHints("X", "RB"), this.#releaseText], run("release"), {
      class: "release",
    });
    this.#quests = hudButton([...keyHints("L"), "Quests"], open.quests, { class: "quests" });
    this.element = el(
      "div",
      { class: "actions covers", hidden: true },
      this.#others,
      this.#release,
      this.#drink,
      instantButton([...keyHints("R", "B"), "Rest"], run("rest")),
      hudButton([...keyHints("I", "Select"), "Bag"], open.bag),
      this.#quests,
      hudButton([...keyHints("T"), "Chat"], open.chat),
    );
  }

  /** @param {View} view */
  update(view) {
    const { me } = view;
    const prompt = promptOf(view);
    this.prompt.hidden = !prompt;
    setText(this.#promptText, prompt);
    this.element.hidden = !me;
    if (!me) return;
    this.#quests.hidden = !me.quests;
    this.#drink.disabled = !COMMANDS.potion(view);
    const steered = me.possessions.find(({ steering }) => steering);
    this.#release.hidden = me.possessions.length === 0;
    setText(this.#releaseText, `Release ${steered ? titleOf(steered.kind).toLowerCase() : "all"}`);
    this.#offerToSteer(me.possessions.filter((held) => !held.steering));
  }

  /** @param {import("torchpass").Me["possessions"]} others */
  #offerToSteer(others) {
    if (JSON.stringify(others) === this.#shownOthers) return;
    this.#shownOthers = JSON.stringify(others);
    const buttons = others.map(({ kind, entity }) => {
      const steer = () => entity !== undefined && this.#player.act({ type: "possess", entity });
      const label = `Steer ${titleOf(kind).toLowerCase()}`;
      return instantButton([label], steer, { disabled: entity === undefined });
    });
    this.#others.replaceChildren(...buttons);
  }
}

/** @param {View} view */
function promptOf({ me, entities, autopilot }) {
  const target = entities?.find(({ id }) => id === me?.prompt?.entity);
  if (!me?.prompt || !target || autopilot) return "";
  const { type, look, name, title, count, locked } = target;
  if (type === "npc" && !name) return "Talk";
  const plain = titleOf(target.kind || type).toLowerCase();
  const what = name ?? stackName({ kind: target.kind, title: title ?? plain, count });
  if (type === "prop") return `${look === "sign" ? "Read" : "Use"} ${what}`;
  return `${locked ? "Unlock" : VERBS[me.prompt.action]} ${what}`;
}
