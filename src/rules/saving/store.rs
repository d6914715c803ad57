//! A game as a save.

use super::slot_numbers;
use crate::content::Rules;
use crate::formats::List;
use crate::formats::dungeon_save::{self as saved, Kinds, Save};
use crate::rules::checkpoint::Checkpoint;
use crate::rules::{Body, Character, Entity, Game, Lock, Phase, State};

impl Game {
    /// `fingerprints` are those of the world's levels. The caller gives the save its revision.
    pub fn to_save(&self, fingerprints: &[u32]) -> Save {
        let Checkpoint { state, untouched } = self.packed();
        let mut writer =
            Writer { rules: &self.world.rules, tick: state.tick, kinds: Kinds::default() };
        let absent = state.absent.iter().map(|absent| (&absent.character, ""));
        let present = state.seated().map(|(_, player)| (&player.character, player.name.as_str()));
        let characters = absent.chain(present).map(|(it, name)| writer.character(it, name, &state));
        let characters = characters.collect();
        let index = usize::from(state.level);
        let respawns = state.respawns.iter().map(|&(due, object)| saved::Respawn {
            object,
            due_in: due.saturating_sub(state.tick),
        });
        let level = saved::Level {
            name: self.world.levels[index].name.clone(),
            fingerprint: Some(fingerprints[index]),
            visit: state.visit,
            phase: phase(state.phase),
            wave: state.wave,
            phase_ends_in: state.phase_ends.saturating_sub(state.tick),
            next_spawn: state.next_spawn,
            untouched,
            things: state.entities.iter().filter_map(|entity| writer.thing(entity)).collect(),
            respawns: respawns.collect(),
        };
        Save {
            campaign: state.campaign,
            revision: 0,
            world: self.world.name.clone(),
            secret: state.secret,
            tick: state.tick,
            visits: state.visit,
            score: state.score,
            kinds: writer.kinds.into_names(),
            characters,
            levels: [level].into_iter().collect(),
        }
    }
}

struct Writer<'a> {
    rules: &'a Rules,
    tick: u32,
    kinds: Kinds<'a>,
}

impl<'a> Writer<'a> {
    fn character(
        &mut self,
        character: &'a Character,
        name: &str,
        state: &State,
    ) -> saved::Character {
        let Character { sheet, pos, hp, .. } = *character;
        let mut items = List::default();
        for (number, slot) in slot_numbers() {
            if let Some(kind) = sheet.items.get(slot) {
                let kind = self.kinds.of(&self.rules.item(kind).name);
                items.push(saved::Carried { kind, slot: Some(number) });
            }
        }
        for name in &character.dormant {
            items.push(saved::Carried { kind: self.kinds.of(name), slot: None });
        }
        let is_here = character.visit == state.visit;
        saved::Character {
            user_id: character.user_id.clone(),
            name: name.into(),
            level: sheet.level,
            xp: sheet.xp,
            score: sheet.score,
            items,
            on_level: is_here.then_some(0),
            place: is_here.then_some(saved::Place { x: pos.x, y: pos.y, hp }),
        }
    }

    fn thing(&mut self, entity: &Entity) -> Option<saved::Thing> {
        let body = match entity.body {
            Body::Monster(monster) => saved::Body::Monster(saved::Monster {
                kind: self.kinds.of(&self.rules.monster(monster.kind).name),
                origin: monster.origin,
                facing: monster.facing.0,
                hurt: (monster.hp != monster.max_hp).then_some((monster.hp, monster.max_hp)),
                in_wave: monster.hunts,
                ready_in: monster.ready_at.saturating_sub(self.tick).try_into().unwrap_or(u16::MAX),
            }),
            Body::Item(kind) => {
                saved::Body::Item(saved::Item { kind: self.kinds.of(&self.rules.item(kind).name) })
            }
            Body::Door(lock) => saved::Body::Door(self.lock(lock)),
            Body::Chest(lock) => saved::Body::Chest(self.lock(lock)),
            // Exits and lights are always untouched, and what is in flight is scratch.
            Body::Exit | Body::Light { .. } | Body::Projectile(_) | Body::Gone => return None,
        };
        Some(saved::Thing { x: entity.pos.x, y: entity.pos.y, body, object: entity.placement })
    }

    fn lock(&mut self, lock: Lock) -> saved::Lock {
        let key = lock.key.and_then(|kind| self.rules.items.get(usize::from(kind)));
        saved::Lock { open: lock.open, key: key.map(|item| self.kinds.of(&item.name)) }
    }
}

fn phase(phase: Phase) -> saved::Phase {
    match phase {
        Phase::Exploring => saved::Phase::Exploring,
        Phase::Waiting => saved::Phase::Waiting,
        Phase::Fighting => saved::Phase::Fighting,
        Phase::Leaving => saved::Phase::Leaving,
        Phase::Victory => saved::Phase::Victory,
        Phase::Wipe => saved::Phase::Wipe,
    }
}
