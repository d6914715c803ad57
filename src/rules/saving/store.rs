//! A game as a save.

use super::slot_numbers;
use crate::content::{LevelId, Mode, Rules, World};
use crate::formats::dungeon_save::{self as saved, Kinds, Save};
use crate::rules::{
    Access, Ban, Body, Character, Diary, Entity, Game, Instance, Lock, Party, Phase, Quest, Stack,
    State, ZoneState,
};

/// With more things than this, a save would not fit in a callback beside a tick. It then leaves out
/// where the monsters that have only wandered are.
const MAX_SAVED_WANDERERS: usize = 1500;

impl Game {
    /// `fingerprints` are those of the world's levels. The caller gives the save its revision.
    pub fn to_save(&self, fingerprints: &[u32]) -> Save {
        let mut zones = self.packed_zones();
        if zones.iter().map(|zone| zone.entities.len()).sum::<usize>() > MAX_SAVED_WANDERERS {
            zones.iter_mut().for_each(|zone| zone.send_wanderers_home(&self.world.rules));
        }
        let State { campaign, mut party, zones } = self.state_of(zones);
        for absent in &mut party.absent {
            party.held_keys.give_back(&mut absent.character);
        }
        let mut writer =
            Writer { rules: &self.world.rules, tick: campaign.tick, kinds: Kinds::default() };
        let unplayed = unplayed_levels(&party, &zones, &self.world);
        let played = zones.iter().map(|zone| (zone.level, Some(zone.instance)));
        let order: Vec<_> = unplayed.iter().map(|&level| (level, None)).chain(played).collect();
        let absent = party.absent.iter().map(|absent| (&absent.character, absent.name.as_str()));
        let present = party.seated().map(|(_, player)| (&player.character, player.name.as_str()));
        let characters = absent.chain(present).map(|(it, name)| writer.character(it, name, &order));
        let characters = characters.collect();
        let by_name = |&level| saved::Level {
            name: self.world.level(level).name.clone(),
            ..saved::Level::default()
        };
        let played = zones.iter().map(|zone| writer.level(zone, &self.world, fingerprints));
        let levels = unplayed.iter().map(by_name).chain(played).collect();
        let Access { bans, is_locked, changed_at, kicked: _ } = campaign.access;
        let mut access = saved::Access { is_locked, changed_at, ..saved::Access::default() };
        for Ban { user_id, name } in bans {
            access.bans.push(saved::Ban { user_id, name });
        }
        Save {
            campaign: campaign.id,
            revision: 0,
            lineage: campaign.lineage.to_saved(campaign.id),
            world: self.world.name.clone(),
            secret: campaign.secret,
            tick: campaign.tick,
            visits: campaign.latest_instance.0,
            score: party.score,
            missing: party
                .missing
                .map(|it| saved::Missing { from_key: it.from_key, as_of: it.as_of }),
            kinds: writer.kinds.into_names(),
            characters,
            levels,
            access,
            variables: campaign.memory.0,
        }
    }
}

/// The levels of an open world that characters are on, and of which nothing is kept: nobody has
/// entered them since an edit. A save names them, so that those characters return there.
fn unplayed_levels(party: &Party, zones: &[ZoneState], world: &World) -> Vec<LevelId> {
    let mut is_unplayed = vec![false; world.levels.len()];
    for character in party.characters().filter(|_| world.mode == Mode::Open) {
        is_unplayed[character.level.index()] = true;
    }
    for zone in zones {
        is_unplayed[zone.level.index()] = false;
    }
    (0..world.levels.len()).filter(|&index| is_unplayed[index]).map(LevelId::at).collect()
}

struct Writer<'a> {
    rules: &'a Rules,
    tick: u32,
    kinds: Kinds<'a>,
}

impl<'a> Writer<'a> {
    fn level(&mut self, zone: &ZoneState, world: &World, fingerprints: &[u32]) -> saved::Level {
        let respawns = zone.respawns.iter().map(|respawn| saved::Respawn {
            object: respawn.placement.0,
            due_in: respawn.due.saturating_sub(self.tick),
        });
        let respawns = respawns.collect();
        let mut untouched = zone.untouched.clone();
        for entity in zone.entities.iter().filter(|it| matches!(it.body, Body::Talker(_))) {
            // Someone who has strolled off is back in place when the save is opened.
            let index = entity.id.index();
            if let Some(byte) = untouched.get_mut(index / 8) {
                *byte |= 1 << (index % 8);
            }
        }
        saved::Level {
            name: world.level(zone.level).name.clone(),
            fingerprint: Some(fingerprints[zone.level.index()]),
            visit: zone.instance.0,
            phase: phase(zone.waves.phase),
            wave: zone.waves.wave,
            phase_ends_in: zone.waves.phase_ends.saturating_sub(self.tick),
            next_spawn: zone.next_spawn,
            untouched,
            things: zone.entities.iter().filter_map(|entity| self.thing(entity)).collect(),
            respawns,
            empty_for: zone.empty_since.map_or(0, |since| self.tick.saturating_sub(since)),
        }
    }

    fn character(
        &mut self,
        character: &'a Character,
        name: &str,
        levels: &[(LevelId, Option<Instance>)],
    ) -> saved::Character {
        let Character { sheet, pos, hp, .. } = *character;
        let mut items = Vec::new();
        for (number, slot) in slot_numbers() {
            if let Some(Stack { kind, count }) = sheet.items.stack(slot) {
                let kind = self.kinds.of(&self.rules.item(kind).name);
                items.push(saved::Carried { kind, slot: Some(number), more: count - 1 });
            }
        }
        for (name, count) in &character.dormant {
            items.push(saved::Carried {
                kind: self.kinds.of(name),
                slot: None,
                more: count.saturating_sub(1),
            });
        }
        let on_level = levels.iter().position(|&(level, _)| level == character.level);
        let has_place = on_level.is_some_and(|index| levels[index].1 == Some(character.instance));
        let Diary { memory, kills, quests, finds } = character.diary.clone();
        let mut saved_quests = Vec::new();
        for Quest { id, text, done } in quests {
            saved_quests.push(saved::Quest { id, text, done });
        }
        let mut outfitted = Vec::new();
        for (index, class) in self.rules.classes.iter().enumerate() {
            if sheet.outfitted >> index & 1 == 1 {
                outfitted.push(self.kinds.of(&class.name));
            }
        }
        if let Some(name) = &character.lost_class {
            outfitted.push(self.kinds.of(name));
        }
        let class =
            sheet.class.map(|id| &self.rules.class(id).name).or(character.lost_class.as_ref());
        saved::Character {
            class: class.map(|name| self.kinds.of(name)),
            outfitted,
            variables: memory.0,
            kills: kills.0,
            quests: saved_quests,
            finds,
            user_id: character.user_id.clone(),
            name: name.into(),
            level: sheet.level,
            xp: sheet.xp,
            score: sheet.score,
            is_stand_in: character.is_stand_in,
            items,
            on_level: on_level.map(|index| index as u16),
            place: has_place.then_some(saved::Place { x: pos.x, y: pos.y, hp }),
        }
    }

    fn thing(&mut self, entity: &Entity) -> Option<saved::Thing> {
        let body = match entity.body {
            Body::Monster(monster) => saved::Body::Monster(saved::Monster {
                kind: self.kinds.of(&self.rules.monster(monster.kind).name),
                origin: monster.origin,
                facing: monster.facing.0,
                hurt: (monster.hp != monster.max_hp).then_some((monster.hp, monster.max_hp)),
                in_wave: monster.in_wave,
                ready_in: monster.ready_at.saturating_sub(self.tick).try_into().unwrap_or(u16::MAX),
            }),
            Body::Item(Stack { kind, count }) => {
                let item = self.rules.item(kind);
                saved::Body::Item(saved::Item {
                    kind: self.kinds.of(&item.name),
                    more: count - 1,
                    is_quest: item.is_quest,
                })
            }
            Body::Door(lock) | Body::Doorway(lock) => saved::Body::Door(self.lock(lock)),
            Body::Chest(lock) => saved::Body::Chest(self.lock(lock)),
            // Exits, warps, talkers and lights are always untouched, and what is in flight is scratch.
            Body::Exit
            | Body::Talker(_)
            | Body::Warp(_)
            | Body::Light { .. }
            | Body::Projectile(_)
            | Body::Gone => {
                return None;
            }
        };
        let object = entity.placement.map(|placement| placement.0);
        Some(saved::Thing { x: entity.pos.x, y: entity.pos.y, body, object })
    }

    fn lock(&mut self, lock: Lock) -> saved::Lock {
        let key = lock.key.and_then(|kind| self.rules.items.get(kind.index()));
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
