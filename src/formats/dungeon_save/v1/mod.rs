//! Version 1 of the dungeon's save, which release 0.1 wrote, upgraded to version 2.
#![allow(clippy::needless_update, reason = "version 2 gains fields without a change here")]

mod layout;

use super::{
    Body, Carried, Character, Item, Kind, Kinds, Level, Lock, Monster, Phase, Place, Respawn, Save,
    Thing,
};
use crate::content::World;
use crate::formats::world;
use crate::packed;
use layout::Checkpoint;

pub(super) fn read(body: &[u8], world: Option<&World>) -> Option<Save> {
    let old: layout::Save = packed::take_from_bytes(body).ok()?.0;
    let state: Checkpoint = packed::from_bytes(old.checkpoint).ok()?;
    let mut upgrade =
        Upgrade { item_names: &old.item_names, state: &state, kinds: Kinds::default() };
    let present = state.players.iter().flatten().map(|player| (&player.character, player.name));
    let absent = state.absent.iter().map(|absent| (&absent.character, ""));
    let characters =
        absent.chain(present).map(|(character, name)| upgrade.character(character, name));
    let characters = characters.collect::<Option<_>>()?;

    let is_unedited = |world: &&World| {
        world::v1::fingerprint(world, old.world_name, &old.item_names) == Some(old.fingerprint)
    };
    let level = match world.filter(is_unedited) {
        Some(world) => upgrade.level(world)?,
        None => Level { name: old.level_name.into(), ..Level::default() },
    };
    Some(Save {
        world: old.world_name.into(),
        secret: state.secret,
        tick: state.tick,
        visits: state.visit,
        score: state.score,
        kinds: upgrade.kinds.into_names(),
        characters,
        levels: vec![level],
        ..Save::default()
    })
}

struct Upgrade<'a> {
    item_names: &'a [&'a str],
    state: &'a Checkpoint<'a>,
    kinds: Kinds<'a>,
}

impl<'a> Upgrade<'a> {
    fn item(&mut self, index: u8) -> Option<Kind> {
        Some(self.kinds.of(self.item_names.get(usize::from(index))?))
    }

    fn character(&mut self, old: &layout::Character<'a>, name: &str) -> Option<Character> {
        let mut character = Character {
            user_id: old.user_id.map(String::from),
            name: name.into(),
            level: old.level,
            xp: old.xp,
            score: old.score,
            ..Character::default()
        };
        for (slot, item) in (0..).zip(old.items) {
            if let Some(item) = item {
                let kind = self.item(item)?;
                character.items.push(Carried { kind, slot: Some(slot), ..Carried::default() });
            }
        }
        for name in &old.dormant {
            character.items.push(Carried { kind: self.kinds.of(name), ..Carried::default() });
        }
        if old.visit == self.state.visit {
            let (x, y) = (old.pos.x, old.pos.y);
            character.on_level = Some(0);
            character.place = Some(Place { x, y, hp: old.hp, ..Place::default() });
        }
        Some(character)
    }

    fn level(&mut self, world: &'a World) -> Option<Level> {
        let (state, index) = (self.state, usize::from(self.state.level));
        let mut level = Level {
            name: world.levels.get(index)?.name.clone(),
            fingerprint: Some(world::level_fingerprints(world)[index]),
            visit: state.visit,
            phase: phase(state.phase),
            wave: state.wave,
            phase_ends_in: state.phase_ends.saturating_sub(state.tick),
            next_spawn: state.next_spawn,
            ..Level::default()
        };
        let indices = world::v1::object_indices(world, index);
        let object_now = |then: u16| match &indices {
            Some(indices) => indices.of_released.get(usize::from(then)).copied(),
            None => Some(then),
        };

        let bits = state.untouched.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
        // An object that the release did not know has not been touched either.
        let count = indices.as_ref().map_or(state.untouched.len() * 8, |it| it.count_now);
        level.untouched = vec![u8::MAX; count.div_ceil(8)];
        for (then, _) in (0..).zip(bits).filter(|&(_, bit)| bit == 0) {
            if let Some(now) = object_now(then) {
                level.untouched[usize::from(now / 8)] &= !(1 << (now % 8));
            }
        }
        for &(due, then) in &state.respawns {
            let due_in = due.saturating_sub(state.tick);
            level.respawns.push(Respawn {
                object: object_now(then)?,
                due_in,
                ..Respawn::default()
            });
        }
        for entity in &state.entities {
            let body = match &entity.body {
                layout::Body::Monster(monster) => Body::Monster(self.monster(monster, world)?),
                layout::Body::Item(item) => {
                    Body::Item(Item { kind: self.item(*item)?, ..Item::default() })
                }
                layout::Body::Door(lock) => Body::Door(self.lock(lock)?),
                layout::Body::Chest(lock) => Body::Chest(self.lock(lock)?),
                // Exits and lights are always untouched, and what is in flight is scratch.
                _ => continue,
            };
            let object = entity.placement.and_then(object_now);
            level.things.push(Thing { x: entity.pos.x, y: entity.pos.y, body, object });
        }
        Some(level)
    }

    fn monster(&mut self, old: &layout::Monster, world: &'a World) -> Option<Monster> {
        Some(Monster {
            kind: self.kinds.of(&world.rules.monsters.get(usize::from(old.kind))?.name),
            origin: old.origin,
            facing: old.facing,
            hurt: (old.hp != old.max_hp).then_some((old.hp, old.max_hp)),
            in_wave: old.hunts,
            ready_in: old.ready_at.saturating_sub(self.state.tick).try_into().unwrap_or(u16::MAX),
            ..Monster::default()
        })
    }

    fn lock(&mut self, old: &layout::Lock) -> Option<Lock> {
        let key = match old.key {
            Some(item) => Some(self.item(item)?),
            None => None,
        };
        Some(Lock { open: old.open, key, ..Lock::default() })
    }
}

fn phase(old: layout::Phase) -> Phase {
    match old {
        layout::Phase::Exploring => Phase::Exploring,
        layout::Phase::Waiting => Phase::Waiting,
        layout::Phase::Fighting => Phase::Fighting,
        layout::Phase::Leaving => Phase::Leaving,
        layout::Phase::Victory => Phase::Victory,
        layout::Phase::Wipe => Phase::Wipe,
    }
}
