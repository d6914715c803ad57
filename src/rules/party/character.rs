//! A character, and the player who plays it now.

use serde::{Deserialize, Serialize};

use crate::content::{ClassId, LevelId, Rules, World, ranges};
use crate::limits::{MAX_NAME_BYTES, MAX_USER_ID_BYTES};
use crate::progression::MAX_LEVEL;
use crate::rules::{
    Cooldown, Diary, EntityId, Heading, Hero, Incarnation, Instance, Inventory, LAST_TICK, Pos,
    Refusal, Talk, Travel, at_most, ticks,
};
use crate::script::NetId;

/// How many refusals a player keeps for the next owner to repeat.
const REFUSALS_KEPT: usize = 8;

/// The rewards that a character has earned. Players are shown only confirmed ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub level: u32,
    pub xp: u32,
    pub score: u32,
    pub items: Inventory,
    pub class: Option<ClassId>,
    /// A bit for each class whose starting gear it has been given.
    pub outfitted: u16,
}

/// What a player gets back on returning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub user_id: Option<String>,
    pub sheet: Sheet,
    /// Names and counts of carried items that an edit took out of the world. They return with their
    /// kind.
    #[serde(deserialize_with = "at_most::<{ Character::MAX_DORMANT }, _, _>")]
    pub dormant: Vec<(String, u16)>,
    pub hp: u16,
    /// The level that it is on, and the instance of it that `pos` is a place in.
    pub level: LevelId,
    pub instance: Instance,
    pub pos: Pos,
    /// It was made while its user's real character, if there is one, was missing from the game.
    pub is_stand_in: bool,
    pub diary: Diary,
    /// The name of its class, while an edit has taken that out of the world and it has no other.
    pub lost_class: Option<String>,
    /// While it is away, the tick until which its abilities cool down, so that leaving gains nothing.
    pub abilities_ready_at: u32,
}

impl Character {
    /// Dormant items that a character keeps through any number of edits.
    pub const MAX_DORMANT: usize = Inventory::PLACES;

    /// Whether it has earned nothing, and so is no different from a new one.
    pub(super) fn is_blank(&self) -> bool {
        let Self {
            user_id: _,
            sheet,
            dormant,
            hp: _,
            level: _,
            instance: _,
            pos: _,
            is_stand_in: _,
            diary,
            lost_class,
            abilities_ready_at: _,
        } = self;
        *sheet == Sheet { level: 1, ..Sheet::default() }
            && dormant.is_empty()
            && lost_class.is_none()
            && *diary == Diary::default()
    }

    /// Whether it has been nowhere and has nothing.
    pub(in crate::rules) fn is_new(&self) -> bool {
        (self.level, self.instance) == (LevelId::FIRST, Instance::NONE) && self.is_blank()
    }

    pub fn max_hp(&self, rules: &Rules) -> u16 {
        rules.max_hp(self.sheet.class, self.sheet.level)
    }

    pub(in crate::rules) fn heal(&mut self, amount: u16, rules: &Rules) {
        self.hp = self.hp.saturating_add(amount).min(self.max_hp(rules));
    }

    pub(super) fn is_valid(&self, world: &World) -> bool {
        self.user_id.as_ref().is_none_or(|id| id.len() <= MAX_USER_ID_BYTES)
            && (1..=MAX_LEVEL).contains(&self.sheet.level)
            && self.sheet.items.is_valid(&world.rules)
            && self.dormant.iter().all(|(name, _)| name.len() <= MAX_NAME_BYTES)
            && self.level.index() < world.levels.len()
            && self.pos.is_sane()
            && self.sheet.class.is_none_or(|class| class.index() < world.rules.classes.len())
            && self.lost_class.as_ref().is_none_or(|name| name.len() <= MAX_NAME_BYTES)
            && self.abilities_ready_at < LAST_TICK
            && self.diary.is_valid()
    }
}

/// A member of the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub net_id: NetId,
    pub incarnation: Incarnation,
    pub name: String,
    pub character: Character,
    /// Rises each time that it arrives on a level. Frames and requests carry it, so that one from
    /// before an arrival is not taken for one from after.
    pub visit: u32,
    /// False until the guest has the tiles around it. Nothing sees or hurts it before then.
    pub placed: bool,
    pub facing: Heading,
    pub walking: bool,
    /// The number of its last request that was applied.
    pub applied: u32,
    /// Its latest refusals, which a new owner repeats in case the old one's were lost.
    #[serde(deserialize_with = "at_most::<REFUSALS_KEPT, _, _>")]
    pub refusals: Vec<(u32, Refusal)>,
    pub cooldown: Cooldown,
    /// The tick on which it last dealt or took damage.
    pub fought_at: Option<u32>,
    /// If it came back fallen, the tick until which its friends are waited for.
    pub awaits_friends_until: u32,
    /// For this many more ticks nothing hurts a newcomer, unless it joins the fight.
    pub safe_ticks: u8,
    pub resting: bool,
    /// The possessed thing that it rides in.
    pub steering: Option<EntityId>,
    /// How far a reported position may be from its own. Standing still adds to it, and moving
    /// uses it up.
    pub report_range: i32,
    pub travel: Travel,
    pub talk: Talk,
    pub hero: Hero,
}

impl Player {
    pub fn pos(&self) -> Pos {
        self.character.pos
    }

    /// Placed and not fallen.
    pub fn is_up(&self) -> bool {
        self.placed && self.character.hp > 0
    }

    /// Whether monsters can go for it.
    pub(in crate::rules) fn is_exposed(&self) -> bool {
        let is_safe = self.safe_ticks > 0 && self.fought_at.is_none();
        self.is_up() && self.steering.is_none() && !is_safe
    }

    pub fn class(&self) -> Option<ClassId> {
        self.character.sheet.class
    }

    /// Whether it has dealt or taken a blow too lately to rest.
    pub(in crate::rules) fn is_in_combat(&self, rules: &Rules, tick: u32) -> bool {
        let calm_ticks = ticks(rules.player.rest_after_ms);
        self.fought_at.is_some_and(|at| tick.saturating_sub(at) < calm_ticks)
    }

    pub fn items(&self) -> &Inventory {
        &self.character.sheet.items
    }

    pub(in crate::rules) fn items_mut(&mut self) -> &mut Inventory {
        &mut self.character.sheet.items
    }

    pub(in crate::rules) fn note_refusal(&mut self, number: u32, refusal: Refusal) {
        if self.refusals.len() >= REFUSALS_KEPT {
            self.refusals.remove(0);
        }
        self.refusals.push((number, refusal));
    }

    /// Gives it full hp, and ends any fight or rest.
    pub(in crate::rules) fn refresh(&mut self, rules: &Rules) {
        self.character.hp = self.character.max_hp(rules);
        self.fought_at = None;
        self.resting = false;
    }

    /// Puts it back on its feet where it lies, if it has fallen.
    pub(in crate::rules) fn revive(&mut self, rules: &Rules) {
        if self.character.hp == 0 {
            let max_hp = u32::from(self.character.max_hp(rules));
            let hp = max_hp * u32::from(rules.player.revive_percent) / 100;
            self.character.hp = hp.max(1) as u16;
        }
    }

    /// Adds xp and score. A new level heals a player who is up.
    pub(in crate::rules) fn earn(&mut self, xp: u32, score: u32, rules: &Rules) {
        let sheet = &mut self.character.sheet;
        let level_before = sheet.level;
        (sheet.level, sheet.xp) = rules.curve.gain(sheet.level, sheet.xp, xp);
        sheet.score = sheet.score.saturating_add(score);
        if sheet.level > level_before && self.is_up() {
            self.character.hp = self.character.max_hp(rules);
        }
    }

    pub(super) fn is_valid(&self, world: &World) -> bool {
        self.name.len() <= MAX_NAME_BYTES
            && self.travel.is_valid(world)
            && self.talk.is_valid(world)
            && self.visit < LAST_TICK
            && self.cooldown.is_valid()
            && self.hero.is_valid()
            && (0..=2 * ranges::SPEED.end()).contains(&self.report_range)
    }
}
