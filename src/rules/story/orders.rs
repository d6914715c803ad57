//! The commands that the game gives a story. The compiler checks scripts with the same reader that
//! the game runs them with.

use crate::content::story::number;
use crate::content::{Destination, ItemId, LevelId, MonsterId, World};
use crate::limits::{MAX_NOTE_BYTES, MAX_QUEST_ID_BYTES, MAX_SPAWNED_EACH_STEP};
use crate::story::{Command, Word};

/// Each command, as the manual writes it.
pub const COMMANDS: [(&str, &str); 13] = [
    ("give", " ITEM [COUNT]"),
    ("take", " ITEM [COUNT]"),
    ("xp", " AMOUNT"),
    ("heal", " AMOUNT"),
    ("damage", " AMOUNT"),
    ("quest", " ID \"TEXT\""),
    ("complete", " ID"),
    ("warp", " LEVEL [SPAWN]"),
    ("spawn", " MONSTER COUNT SPAWN"),
    ("shop", " NAME"),
    ("announce", " \"TEXT\""),
    ("wait", " SECONDS"),
    ("victory", ""),
];

const MAX_AMOUNT: u32 = 1_000_000;
const MAX_WAIT_S: u32 = 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order<'a> {
    Give(ItemId, u32),
    Take(ItemId, u32),
    Xp(u32),
    Heal(u16),
    Damage(u16),
    Quest {
        id: &'a str,
        text: &'a str,
    },
    Complete(&'a str),
    Warp(Destination),
    /// `at` is the name of a spawn on the player's level.
    Spawn {
        kind: MonsterId,
        count: u32,
        at: &'a str,
    },
    Shop(u8),
    Announce(&'a str),
    Wait {
        duration_ms: u32,
    },
    Victory,
    /// One that `host_commands` lists.
    ForHost,
}

/// What a name in a script can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Command,
    Item,
    Monster,
    Level,
    Shop,
    Spawn(LevelId),
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Item => "item",
            Self::Monster => "monster",
            Self::Level => "level",
            Self::Shop => "shop",
            Self::Spawn(_) => "spawn",
        }
    }

    /// The name of this sort that has an index, unless there are fewer.
    pub fn name_at(self, index: usize, world: &World) -> Option<&str> {
        Some(match self {
            Self::Command => world.host_commands.get(index)?,
            Self::Item => &world.rules.items.get(index)?.name,
            Self::Monster => &world.rules.monsters.get(index)?.name,
            Self::Level => &world.levels.get(index)?.name,
            Self::Shop => &world.shops.get(index)?.name,
            Self::Spawn(level) => world.levels.get(level.index())?.spawn_names.get(index)?,
        })
    }

    /// The index of a name, in any letter case.
    pub fn find<'a>(self, name: &'a str, world: &World) -> Result<usize, Mistake<'a>> {
        let mut names = (0..).map_while(|index| self.name_at(index, world));
        names.position(|it| it.eq_ignore_ascii_case(name)).ok_or(Mistake::Unknown(self, name))
    }
}

/// What is wrong with a command. The compiler adds the nearest name to an unknown one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake<'a> {
    Unknown(Sort, &'a str),
    Other(String),
}

impl From<Mistake<'_>> for String {
    fn from(mistake: Mistake) -> Self {
        match mistake {
            Mistake::Unknown(sort, name) => format!("there is no {} \"{name}\"", sort.noun()),
            Mistake::Other(message) => message,
        }
    }
}

pub struct Reader<'w> {
    pub world: &'w World,
    /// False in the compiler, where a word with a value in it passes for anything.
    pub knows_values: bool,
}

impl Reader<'_> {
    pub fn order<'a>(&self, command: &'a Command) -> Result<Order<'a>, Mistake<'a>> {
        let hp = |word| Ok(self.whole(word, MAX_AMOUNT)?.min(u16::MAX.into()) as u16);
        Ok(match (command.name(), command.arguments()) {
            (name @ ("give" | "take"), [item, rest @ ..]) if rest.len() < 2 => {
                let kind = ItemId::at(self.index(Sort::Item, item)?);
                let count = rest.first().map_or(Ok(1), |word| self.whole(word, MAX_AMOUNT))?;
                if name == "give" { Order::Give(kind, count) } else { Order::Take(kind, count) }
            }
            ("xp", [amount]) => Order::Xp(self.whole(amount, MAX_AMOUNT)?),
            ("heal", [amount]) => Order::Heal(hp(amount)?),
            ("damage", [amount]) => Order::Damage(hp(amount)?),
            ("quest", [id, text]) => Order::Quest {
                id: short(&id.text, "a quest's id", MAX_QUEST_ID_BYTES)?,
                text: short(&text.text, "a quest's text", MAX_NOTE_BYTES)?,
            },
            ("complete", [id]) => Order::Complete(&id.text),
            ("warp", [to, rest @ ..]) if rest.len() < 2 => {
                let level = LevelId::at(self.index(Sort::Level, to)?);
                let at = rest.first().filter(|_| self.knows(to));
                let spawn = at.map_or(Ok(0), |at| self.index(Sort::Spawn(level), at))? as u16;
                Order::Warp(Destination { level, spawn })
            }
            ("spawn", [monster, count, at]) => Order::Spawn {
                kind: MonsterId::at(self.index(Sort::Monster, monster)?),
                count: self.whole(count, MAX_SPAWNED_EACH_STEP)?,
                at: &at.text,
            },
            ("shop", [name]) => Order::Shop(self.index(Sort::Shop, name)? as u8),
            ("announce", [text]) => {
                Order::Announce(short(&text.text, "an announcement", MAX_NOTE_BYTES)?)
            }
            ("wait", [seconds]) => {
                let seconds = self.number(seconds, "a number", MAX_WAIT_S, false)?;
                Order::Wait { duration_ms: (seconds * 1000.0) as u32 }
            }
            ("victory", []) => Order::Victory,
            (name, _) => {
                if let Some((_, usage)) = COMMANDS.iter().find(|(known, _)| *known == name) {
                    return Err(Mistake::Other(format!("write this command as <<{name}{usage}>>")));
                }
                if !self.world.host_commands.iter().any(|known| known == name) {
                    return Err(Mistake::Unknown(Sort::Command, name));
                }
                short(&command.text, "a command for the host", MAX_NOTE_BYTES)?;
                Order::ForHost
            }
        })
    }

    fn knows(&self, word: &Word) -> bool {
        self.knows_values || !word.is_computed
    }

    fn index<'a>(&self, sort: Sort, word: &'a Word) -> Result<usize, Mistake<'a>> {
        if self.knows(word) { sort.find(&word.text, self.world) } else { Ok(0) }
    }

    fn whole(&self, word: &Word, most: u32) -> Result<u32, Mistake<'static>> {
        self.number(word, "a whole number", most, true).map(|number| number as u32)
    }

    fn number(
        &self,
        word: &Word,
        what: &str,
        most: u32,
        is_whole: bool,
    ) -> Result<f32, Mistake<'static>> {
        let number = if self.knows(word) { number::read(&word.text) } else { Some(0.0) };
        let fits = |it: &f32| (0.0..=most as f32).contains(it) && (!is_whole || it.fract() == 0.0);
        number.filter(fits).ok_or_else(|| {
            Mistake::Other(format!("\"{}\" is not {what} from 0 to {most}", word.text))
        })
    }
}

fn short<'a>(text: &'a str, what: &str, max_bytes: usize) -> Result<&'a str, Mistake<'a>> {
    if text.len() > max_bytes {
        return Err(Mistake::Other(format!("{what} may be at most {max_bytes} bytes")));
    }
    Ok(text)
}
