import "torchpass/aframe";
import { playerName } from "./player.js";

const NOTICE_MS = 4000;
const MAX_PARTY_LINES = 8;
const VERBS = {
  pickUp: "take",
  open: "open",
  revive: "revive",
  possess: "possess",
  talk: "talk to",
};

const name = playerName();
const game = document.querySelector("#game");
game.setAttribute("torchpass", {
  behaviour: "dungeon",
  name,
  profile: name,
  world: "world.tpworld",
});

const dialogue = document.querySelector("#dialogue");
const torchpass = () => game.components.torchpass;
const attack = () => ({ type: "attack", aim: game.components["torchpass-dungeon"].aim() });

function drink({ items }) {
  const potion = items.find((item) => item.class === "potion");
  if (!potion) return undefined;
  const place = potion.slot === "bag" ? { index: potion.index } : { hand: potion.slot };
  return { type: "use", ...place };
}

const KEYS = {
  Space: attack,
  KeyE: () => ({ type: "interact" }),
  KeyF: drink,
  KeyQ: () => ({ type: "swap" }),
  KeyB: () => ({ type: "stow", hand: "right" }),
  KeyR: () => ({ type: "rest" }),
  KeyX: () => ({ type: "release" }),
  KeyN: () => ({ type: "newMatch" }),
};
for (let index = 0; index < 9; index++) {
  KEYS[`Digit${index + 1}`] = () => ({ type: "equip", index, hand: "right" });
}

function perform(actionFor) {
  const me = torchpass()?.view?.me;
  const action = me && actionFor?.(me);
  if (action) torchpass().act(action);
}

addEventListener("keydown", ({ code, ctrlKey, metaKey, shiftKey, repeat }) => {
  if (ctrlKey || metaKey) return;
  const panel = dialogue.components?.["torchpass-dialogue"];
  const digit = /^Digit(\d)$/.exec(code);
  const ability = digit && !shiftKey && torchpass()?.view?.me?.abilities?.[digit[1] - 1];
  if (code === "KeyC") panel?.offerClasses();
  else if (ability && !panel?.text) {
    if (!repeat) game.components["torchpass-dungeon"].useAbility(digit[1] - 1);
  } else if (!panel?.text || !(digit || code === "KeyE")) perform(KEYS[code]);
  else if (repeat) return;
  else if (digit) panel.pick(Number(digit[1]));
  else if (torchpass().view.dialogue && !torchpass().view.dialogue.options) panel.pick(1);
});
dialogue.addEventListener("torchpass-dialogue", ({ detail }) => {
  document.querySelector("#said").textContent = detail.text;
});
addEventListener("mousedown", () => document.pointerLockElement && perform(attack));

const notice = document.querySelector("#notice");
let noticeTimer;

function tell(text) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

const flinch = () => document.querySelector("#wound").animate({ opacity: [1, 0] }, 500);

game.addEventListener("torchpass-error", ({ detail }) => tell(detail.message));
game.addEventListener("torchpass-event", ({ detail: { name, data } }) => {
  if (name === "chat") tell(`${data.name}: ${data.text}`);
  else if (name === "pickedUp") tell(`You take the ${data.kind}.`);
  else if (name === "wave") tell(`Wave ${data.wave} of ${data.waves}`);
  else if (name === "level") tell(data.name);
  else if (name === "damage" && data.entity === undefined && data.amount > 0) flinch();
  else if (data.text) tell(data.text);
});

function matchLine({ levelName, phase, wave, waves, monstersLeft, secondsLeft, score }) {
  const states = {
    waiting: `next wave in ${Math.ceil(secondsLeft)} s`,
    fighting: `wave ${wave} of ${waves}, ${monstersLeft} left`,
    victory: `victory with ${score} points. N plays again`,
    wipe: `the party has fallen with ${score} points. N plays again`,
  };
  return states[phase] ? `${levelName}: ${states[phase]}` : levelName;
}

const memberLine = ({ name, level, hp, maxHp }) => `${name}: level ${level}, ${hp}/${maxHp} hp`;

function itemText({ kind, title = kind, count, slot, index }) {
  return `${title}${count > 1 ? ` ×${count}` : ""} (${slot === "bag" ? index + 1 : slot})`;
}

function abilityLine({ title, unlocked, level, cooldownMs }, index) {
  const wait = cooldownMs > 0 ? `in ${Math.ceil(cooldownMs / 1000)} s` : "ready";
  return `${index + 1}: ${title}, ${unlocked ? wait : `at level ${level}`}`;
}

function hudLines({ view, problem } = {}) {
  if (problem || !view?.me) return [problem ?? view?.statusLabel ?? "Connecting…"];
  const { items, prompt, quests, abilities = [], effects } = view.me;
  const target = view.entities.find((entity) => entity.id === prompt?.entity);
  return [
    matchLine(view.match),
    quests?.findLast(({ done }) => !done)?.text,
    view.statusLabel,
    ...view.party.slice(0, MAX_PARTY_LINES).map(memberLine),
    ...abilities.map(abilityLine),
    effects && `Under: ${effects.join(", ")}`,
    `Carrying: ${items.map(itemText).join(", ") || "nothing"}`,
    target &&
      `E: ${target.type === "prop" ? "use" : VERBS[prompt.action]} ${target.name ?? target.title ?? target.kind}`,
  ];
}

const hud = document.querySelector("#hud");
setInterval(() => (hud.textContent = hudLines(torchpass()).filter(Boolean).join("\n")), 100);

const SKIES = { day: "#9cc8f0", dusk: "#5a3a52", dark: "#08070c" };
game.addEventListener("torchpass-light", ({ detail: { light } }) => {
  for (const part of ["background", "fog"]) game.sceneEl.setAttribute(part, "color", SKIES[light]);
});
