import { ABILITY_KEYS, useAbility } from "../controls/commands.js";
import { el, setText } from "../dom.js";
import { abilityIcon } from "../draw/icons.js";
import { describeAbility, stateOf } from "./class-words.js";
import { hudButton, instantButton, keyHints } from "./widgets.js";

/** @import { Ability } from "./class-words.js" */
/** @import { Player, View } from "./index.js" */

/** A button for each of the class's abilities, those of later levels included. */
export class AbilityBar {
  element = el("div", { class: "abilities covers", role: "group", "aria-label": "Abilities" });
  /** @type {ReturnType<typeof abilityButton>[]} */
  #buttons = [];
  /** @type {string | undefined} */
  #shown;
  #choose;
  #player;

  /**
   * @param {Player} player
   * @param {() => void} openClasses
   */
  constructor(player, openClasses) {
    this.#player = player;
    this.#choose = hudButton([...keyHints("C"), " Choose a class"], openClasses, {
      class: "primary",
    });
    this.element.hidden = true;
  }

  /** @param {View} view */
  update({ me, classes, autopilot }) {
    const abilities = me?.abilities ?? [];
    const isSteering = me?.possessions.some(({ steering }) => steering);
    const isEmpty = me?.class !== undefined && abilities.length === 0;
    this.element.hidden = !me || !classes || isEmpty || Boolean(isSteering || autopilot);
    if (this.element.hidden) return;
    const shown = JSON.stringify(abilities.map(({ name }) => name));
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.#buttons = abilities.map((it, index) => abilityButton(it, index, this.#player));
      const buttons = this.#buttons.map(({ element }) => element);
      this.element.replaceChildren(...(buttons.length > 0 ? buttons : [this.#choose]));
    }
    abilities.forEach((ability, index) => this.#buttons[index].update(ability));
  }
}

/**
 * It is never disabled: a press that comes too early is told why, and is no attack on the picture.
 * @param {Ability} ability
 * @param {number} index
 * @param {Player} player
 */
function abilityButton(ability, index, { act, view, art }) {
  const [shade, state] = [el("i"), el("b")];
  const [key, padButton] = ABILITY_KEYS[index];
  function use() {
    const action = useAbility(view(), index);
    if (action) act(action);
  }
  const element = instantButton(
    [
      abilityIcon(art(), ability),
      shade,
      state,
      el("bdi", null, ability.title),
      ...keyHints(key, padButton),
    ],
    use,
    { class: "ability", title: `${ability.title}. ${describeAbility(ability)}` },
  );
  return {
    element,
    /** @param {Ability} now */
    update(now) {
      const { unlocked, cooldown, cooldownMs, level, title } = now;
      const secondsLeft = Math.ceil(cooldownMs / 1000);
      shade.style.scale = `1 ${unlocked ? cooldown : 1}`;
      setText(state, unlocked ? String(secondsLeft || "") : `Lv ${level}`);
      element.classList.toggle("ready", unlocked && secondsLeft === 0);
      element.classList.toggle("locked", !unlocked);
      element.ariaLabel = `${title}: ${stateOf(now)}`;
    },
  };
}
