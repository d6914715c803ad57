//! The game as one step of a story sees it.
//!
//! Commands change a copy of what the character has, and list what is to happen beyond it. Both
//! take effect only if the step reaches a stop.

use super::diary::{Quest, quest_bytes};
use super::inbox::Topic;
use super::orders::{Order, Reader, Sort};
use super::talk::Rest;
use crate::content::story::Value;
use crate::content::{Destination, ItemId, MonsterId, World};
use crate::limits::{
    MAX_MESSAGES_EACH_STEP, MAX_QUESTS, MAX_SPAWNED_EACH_STEP, MAX_SPILLED_EACH_STEP,
};
use crate::rules::{Character, Sheet, ticks};
use crate::script::chat::clean;
use crate::story::{Command, Game, Memory, Verdict};

/// What a step does beyond its own character.
pub(super) enum Effect {
    /// `spilt` of them did not fit in the bag.
    Gave {
        kind: ItemId,
        spilt: u32,
    },
    Spawn {
        kind: MonsterId,
        count: u32,
        at: u16,
    },
    Tell(Topic, String),
    Warp(Destination),
}

/// What a step needs to know of the rest of the game.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub tick: u32,
    pub party_size: u32,
    /// How many more things the player's level can hold.
    pub spare_entities: usize,
    /// How much more the campaign can remember.
    pub spare_bytes: usize,
}

/// What a step has done so far.
pub(super) struct Changes {
    pub sheet: Sheet,
    pub hp: u16,
    pub was_hurt: bool,
    pub quests: Vec<Quest>,
    pub effects: Vec<Effect>,
    /// What the script waits for, if the step ends at a stop.
    pub rest: Rest,
}

pub(super) struct Draft<'a> {
    pub changes: Changes,
    name: &'a str,
    character: &'a Character,
    around: Surroundings<'a>,
    spilt_piles: u32,
    spawned: u32,
    messages: u32,
}

/// Adds to a count of what the step has done, within its limit.
fn spend(count: &mut u32, more: u32, most: u32, what: &str) -> Result<(), String> {
    *count += more;
    if *count > most { Err(format!("it makes more than {most} {what} at once")) } else { Ok(()) }
}

impl<'a> Draft<'a> {
    pub fn new(name: &'a str, character: &'a Character, around: Surroundings<'a>) -> Self {
        let changes = Changes {
            sheet: character.sheet,
            hp: character.hp,
            was_hurt: false,
            quests: character.diary.quests.clone(),
            effects: Vec::new(),
            rest: Rest::Answer,
        };
        Self { changes, name, character, around, spilt_piles: 0, spawned: 0, messages: 0 }
    }

    fn kills(&self) -> &Memory {
        &self.character.diary.kills
    }

    /// Adds an effect that may put things on the level.
    fn add(&mut self, effect: Effect) -> Result<(), String> {
        if (self.spilt_piles + self.spawned) as usize > self.around.spare_entities {
            return Err("the level has no room for more things".into());
        }
        self.changes.effects.push(effect);
        Ok(())
    }

    fn give(&mut self, kind: ItemId, count: u32) -> Result<(), String> {
        let rules = &self.around.world.rules;
        let spilt = self.changes.sheet.items.add(kind, count, rules);
        let piles = spilt.div_ceil(rules.item(kind).stack_size().into());
        spend(&mut self.spilt_piles, piles, MAX_SPILLED_EACH_STEP, "items that do not fit")?;
        if count == 0 { Ok(()) } else { self.add(Effect::Gave { kind, spilt }) }
    }

    fn tell(&mut self, topic: Topic, text: String) -> Result<(), String> {
        spend(&mut self.messages, 1, MAX_MESSAGES_EACH_STEP as u32, "announcements and commands")?;
        self.add(Effect::Tell(topic, text))
    }

    /// A full log makes room by forgetting the oldest quest that is done.
    fn set_quest(&mut self, id: &str, text: &str) -> Result<(), String> {
        let quests = &mut self.changes.quests;
        if let Some(index) = quests.iter().position(|quest| quest.id == id) {
            quests.remove(index);
        } else if quests.len() >= MAX_QUESTS {
            let oldest_done = quests.iter().position(|quest| quest.done);
            quests.remove(oldest_done.ok_or("the quest log is full of open quests")?);
        }
        quests.push(Quest { id: id.into(), text: text.into(), done: false });
        let allowed = quest_bytes(&self.character.diary.quests) + self.around.spare_bytes;
        if quest_bytes(quests) > allowed {
            return Err("the campaign has no room for more quests".into());
        }
        Ok(())
    }

    /// Nothing that follows in the step raises a character that has fallen in it.
    fn heal(&mut self, amount: u16) {
        let Changes { hp, sheet, .. } = &mut self.changes;
        if *hp > 0 {
            *hp = hp
                .saturating_add(amount)
                .min(self.around.world.rules.max_hp(sheet.class, sheet.level));
        }
    }

    fn earn(&mut self, xp: u32) {
        let sheet = &mut self.changes.sheet;
        let before = sheet.level;
        (sheet.level, sheet.xp) = self.around.world.rules.curve.gain(before, sheet.xp, xp);
        if sheet.level > before {
            self.heal(u16::MAX);
        }
    }

    fn pause(&mut self, rest: Rest) -> Verdict {
        self.changes.rest = rest;
        Verdict::Pause
    }
}

impl Game for Draft<'_> {
    fn call(&mut self, function: &str, arguments: &[Value]) -> Result<Value, String> {
        let (world, sheet) = (self.around.world, &self.changes.sheet);
        Ok(match (function, arguments) {
            ("has" | "count", [Value::Text(item)]) => {
                let count = sheet.items.count(ItemId::at(Sort::Item.find(item, world)?));
                if function == "has" { Value::Bool(count > 0) } else { Value::Number(count as f32) }
            }
            ("kills", [Value::Text(monster)]) => {
                let kind = &world.rules.monsters[Sort::Monster.find(monster, world)?];
                Value::Number(self.kills().number(&kind.name))
            }
            ("level", []) => Value::Number(sheet.level as f32),
            ("name", []) => Value::Text(self.name.into()),
            ("class", []) => {
                let class = world.rules.known_class(sheet.class);
                Value::Text(class.map(|class| class.name.clone()).unwrap_or_default())
            }
            ("party_size", []) => Value::Number(self.around.party_size as f32),
            _ => return Err(format!("there is no function {function}")),
        })
    }

    fn command(&mut self, command: &Command) -> Result<Verdict, String> {
        let world = self.around.world;
        let changes = &mut self.changes;
        match (Reader { world, knows_values: true }).order(command)? {
            Order::Give(kind, count) => self.give(kind, count)?,
            Order::Take(kind, count) => {
                if !changes.sheet.items.take(kind, count) {
                    return Ok(Verdict::Refuse(String::new()));
                }
            }
            Order::Xp(amount) => self.earn(amount),
            Order::Heal(amount) => self.heal(amount),
            Order::Damage(amount) => {
                changes.hp = changes.hp.saturating_sub(amount);
                changes.was_hurt = true;
            }
            Order::Quest { id, text } => self.set_quest(id, text)?,
            Order::Complete(id) => {
                if let Some(quest) = changes.quests.iter_mut().find(|quest| quest.id == id) {
                    quest.done = true;
                }
            }
            Order::Warp(destination) => self.add(Effect::Warp(destination))?,
            Order::Spawn { kind, count, at } => {
                let at = Sort::Spawn(self.character.level).find(at, world)? as u16;
                spend(&mut self.spawned, count, MAX_SPAWNED_EACH_STEP, "monsters")?;
                self.add(Effect::Spawn { kind, count, at })?;
            }
            Order::Announce(text) => self.tell(Topic::Announcement, text.into())?,
            Order::Victory => self.tell(Topic::Victory, String::new())?,
            Order::ForHost => {
                let mut lines = String::from(command.name());
                for word in command.arguments() {
                    lines.push('\n');
                    lines += &clean(&word.text, word.text.len());
                }
                self.tell(Topic::Command, lines)?;
            }
            Order::Shop(index) => return Ok(self.pause(Rest::Shop(index))),
            Order::Wait { duration_ms } => {
                return Ok(self.pause(Rest::Tick(self.around.tick + ticks(duration_ms))));
            }
        }
        Ok(Verdict::Continue)
    }
}
