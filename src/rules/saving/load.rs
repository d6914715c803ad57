//! A save as a game, with all its players absent.

use std::rc::Rc;

use super::slot_numbers;
use crate::content::{ItemId, MonsterId, Rules, World};
use crate::formats::dungeon_save::{self as saved, Found, Kind, Save};
use crate::limits::{MAX_BAG_SLOTS, MAX_ENTITIES, MAX_NAME_BYTES, MAX_OBJECTS};
use crate::rules::checkpoint::Checkpoint;
use crate::rules::monsters::{LOST_TICKS, THINK_TICKS};
use crate::rules::seats::MAX_ABSENT;
use crate::rules::{
    Absent, Body, Character, Entity, Game, Heading, Inventory, Lock, Monster, Phase, Pos, Sheet,
    State,
};

impl Game {
    /// `fingerprints` are those of the world's levels. Gives `None` if the save makes no sense.
    pub fn from_save(world: Rc<World>, fingerprints: &[u32], save: &Save) -> Option<Self> {
        // Every other time in a save is relative, so a campaign's clock never has to run out.
        let tick = save.tick.min(State::LAST_TICK / 2);
        let reader = Reader::new(save, &world.rules, tick);
        let found = save.find_levels(&world, fingerprints).pop()?;
        let level = save.levels.last()?;
        let is_kept = matches!(found, Found::Unchanged(_));
        let (campaign, secret, score) = (save.campaign, save.secret, save.score);
        let mut state =
            State { campaign, secret, tick, score, visit: save.visits, ..State::default() };
        if save.characters.len() > MAX_ABSENT {
            return None;
        }
        for character in save.characters.iter() {
            let character = reader.character(character, is_kept.then_some(level.visit))?;
            state.items_in_play += character.sheet.items.iter().count() as u32;
            state.absent.push(Absent { character, incarnation: Default::default(), left_at: tick });
        }
        let index = match found {
            Found::Unchanged(index) | Found::Edited(index) => index as u8,
            Found::Removed => 0,
        };
        if !is_kept {
            return state.is_valid(&world).then(|| Self::starting_on(world, state, index));
        }
        state.level = index;
        reader.level(level, &mut state)?;
        let mut game =
            Self::unpacked(world, Checkpoint { state, untouched: level.untouched.clone() })?;
        let entities = &game.state.entities;
        let lying = entities.iter().filter(|entity| matches!(entity.body, Body::Item(_))).count();
        game.state.items_in_play += lying as u32;
        (game.state.entities.len() <= MAX_ENTITIES).then_some(game)
    }
}

struct Reader<'a> {
    save: &'a Save,
    rules: &'a Rules,
    tick: u32,
    /// For each of the save's kinds, the item of that name.
    items: Vec<Option<ItemId>>,
}

impl<'a> Reader<'a> {
    fn new(save: &'a Save, rules: &'a Rules, tick: u32) -> Self {
        let reachable = save.kinds.iter().take(usize::from(u16::MAX) + 1);
        Self { save, rules, tick, items: reachable.map(|name| rules.item_named(name)).collect() }
    }

    fn item(&self, kind: Kind) -> Option<ItemId> {
        *self.items.get(usize::from(kind.0))?
    }

    fn after(&self, duration_ticks: u32) -> u32 {
        self.tick.saturating_add(duration_ticks)
    }

    /// `visit` is that of the party's level, if it goes on as it stood.
    fn character(&self, saved: &saved::Character, visit: Option<u32>) -> Option<Character> {
        let (items, dormant) = self.belongings(&saved.items)?;
        let mut character = Character {
            user_id: saved.user_id.clone(),
            sheet: Sheet { level: saved.level, xp: saved.xp, score: saved.score, items },
            dormant,
            ..Character::default()
        };
        let is_here = saved.on_level.map(usize::from) == Some(self.save.levels.len() - 1);
        if let Some((place, visit)) = saved.place.zip(visit).filter(|_| is_here) {
            character.pos = Pos { x: place.x, y: place.y };
            character.hp = place.hp.min(self.rules.max_hp(saved.level));
            character.visit = visit;
        }
        Some(character)
    }

    /// An item whose kind the world no longer has is kept by name, in case the kind comes back.
    fn belongings(&self, carried: &[saved::Carried]) -> Option<(Inventory, Vec<String>)> {
        let mut items = Inventory::default();
        let mut unplaced = Vec::new();
        for carried in carried {
            let slot = slot_numbers().find(|&(number, _)| Some(number) == carried.slot);
            match slot.zip(self.item(carried.kind)) {
                Some(((_, slot), kind)) => items.set(slot, Some(kind)),
                None => unplaced.push(carried.kind),
            }
        }
        let mut dormant = Vec::new();
        for kind in unplaced {
            let free = Inventory::slots(MAX_BAG_SLOTS).find(|&slot| items.get(slot).is_none());
            match free.zip(self.item(kind)) {
                Some((slot, kind)) => items.set(slot, Some(kind)),
                None if dormant.len() < Character::MAX_DORMANT => {
                    dormant.push(
                        self.save.name_of(kind).filter(|it| it.len() <= MAX_NAME_BYTES)?.into(),
                    );
                }
                None => {}
            }
        }
        Some((items, dormant))
    }

    fn level(&self, saved: &saved::Level, state: &mut State) -> Option<()> {
        if saved.things.len() > MAX_ENTITIES
            || saved.respawns.len() > MAX_OBJECTS
            || saved.untouched.len() > MAX_OBJECTS / 8
        {
            return None;
        }
        state.visit = saved.visit;
        state.phase = phase(saved.phase);
        state.wave = saved.wave;
        state.phase_ends = self.after(saved.phase_ends_in);
        state.next_spawn = saved.next_spawn;
        state.respawns =
            saved.respawns.iter().map(|it| (self.after(it.due_in), it.object)).collect();
        // A placed thing has its object's index as its id, and the others follow.
        state.next_id = saved.untouched.len() as u32 * 8;
        for thing in saved.things.iter() {
            // Litter of a kind that an edit took out of the world goes with it.
            let Some(body) = self.body(&thing.body, state.entities.len()) else { continue };
            let id = thing.object.map_or(state.next_id, u32::from);
            state.next_id += u32::from(thing.object.is_none());
            let pos = Pos { x: thing.x, y: thing.y };
            state.entities.push(Entity { id, pos, placement: thing.object, body });
        }
        state.entities.sort_by_key(|entity| entity.id);
        Some(())
    }

    fn body(&self, saved: &saved::Body, turn: usize) -> Option<Body> {
        let lock = |lock: &saved::Lock| Lock {
            open: lock.open,
            key: lock.key.and_then(|it| self.item(it)),
        };
        Some(match saved {
            saved::Body::Monster(monster) => Body::Monster(self.monster(monster, turn)?),
            saved::Body::Item(item) => Body::Item(self.item(item.kind)?),
            saved::Body::Door(saved) => Body::Door(lock(saved)),
            saved::Body::Chest(saved) => Body::Chest(lock(saved)),
        })
    }

    fn monster(&self, saved: &saved::Monster, turn: usize) -> Option<Monster> {
        let name = self.save.name_of(saved.kind)?;
        let kind = self.rules.monsters.iter().position(|kind| kind.name == name)? as MonsterId;
        let whole = self.rules.monster(kind).hp;
        let (hp, max_hp) = saved.hurt.unwrap_or((whole, whole));
        Some(Monster {
            kind,
            origin: saved.origin,
            hp,
            max_hp,
            facing: Heading(saved.facing),
            hunts: saved.in_wave,
            restless_at: if saved.in_wave { self.after(LOST_TICKS) } else { 0 },
            ready_at: self.after(saved.ready_in.into()),
            // Spreads their thinking over the ticks.
            thinks_at: self.after(turn as u32 % THINK_TICKS),
            ..Monster::default()
        })
    }
}

fn phase(phase: saved::Phase) -> Phase {
    match phase {
        saved::Phase::Exploring => Phase::Exploring,
        saved::Phase::Waiting => Phase::Waiting,
        saved::Phase::Fighting => Phase::Fighting,
        saved::Phase::Leaving => Phase::Leaving,
        saved::Phase::Victory => Phase::Victory,
        saved::Phase::Wipe => Phase::Wipe,
    }
}
