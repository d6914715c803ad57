import { worldFiles } from "./play-support.js";

/** Three classes with every kind of ability, and a monster that has every effect. */
const HEROES = `
  [classes.guard]
  title = "Guard"
  description = "Holds the line."
  hp = 140
  items = ["sword", "shield", "wand"]
  abilities = ["jeer", "ward", "bash", { name = "mend", level = 2 }]
  [classes.scout]
  title = "Scout"
  abilities = ["roll", "snare", "scorch", "shove"]
  [classes.healer]
  title = "Healer"
  abilities = ["mend"]

  [abilities]
  jeer = { title = "Jeer", cooldown_s = 600, taunt = 8, duration_s = 60 }
  ward = { title = "Ward", cooldown_s = 600, shield = 40, duration_s = 60 }
  mend = { title = "Mend", cooldown_s = 600, heal = 30 }
  roll = { title = "Roll", cooldown_s = 600, dash = 3 }
  bash = { title = "Bash", cooldown_s = 600, attack = "bash" }
  snare = { title = "Snare", cooldown_s = 600, attack = "snare" }
  scorch = { title = "Scorch", cooldown_s = 600, attack = "scorch" }
  shove = { title = "Shove", cooldown_s = 600, attack = "shove" }

  [attacks]
  bash = { damage = 1, range = 8, effect = { kind = "stun", duration_s = 60 } }
  snare = { damage = 1, range = 8, effect = { kind = "slow", duration_s = 60 } }
  scorch = { damage = 1, range = 8, effect = { kind = "burn", amount = 1, duration_s = 60 } }
  shove = { damage = 1, range = 8, effect = { kind = "push", amount = 1 } }

  [monsters.post]
  like = "dummy"
  hp = 5000`;

/** A world with classes, in which "o" is a post that takes any number of blows. */
export function heroFiles(picture, { more = "", legend } = {}) {
  return worldFiles(picture, {
    more: `${HEROES}\n${more}`,
    legend: { o: ["monster", "post"], ...legend },
  });
}
