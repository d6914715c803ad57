//! A save as a game, with all its players absent.

use std::rc::Rc;

use super::slot_numbers;
use crate::content::{ItemId, LevelId, Mode, MonsterId, Rules, World};
use crate::formats::dungeon_save::{self as saved, Found, Kind, Save};
use crate::limits::{
    MAX_BAG_SLOTS, MAX_CLASSES, MAX_ENTITIES, MAX_NAME_BYTES, MAX_OBJECTS, MAX_SAVED_THINGS,
};
use crate::rules::monsters::{LOST_TICKS, THINK_TICKS};
use crate::rules::party::MAX_ABSENT;
use crate::rules::{
    Absent, Access, Ban, Body, Campaign, Character, Diary, Entity, EntityId, Game, Heading,
    Incarnation, Instance, Inventory, LAST_TICK, Lock, Missing, Monster, Party, Phase, PlacementId,
    Pos, Quest, Respawn, Sheet, Stack, State, WaveState, ZoneState,
};
use crate::sorting::sort_by_key;
use crate::story::Memory;

impl Game {
    /// `fingerprints` are those of the world's levels. Gives `None` if the save makes no sense.
    pub fn from_save(world: Rc<World>, fingerprints: &[u32], save: &Save) -> Option<Self> {
        // Every other time in a save is relative, so a campaign's clock never has to run out.
        let tick = save.tick.min(LAST_TICK / 2);
        let reader = Reader::new(save, &world.rules, tick, save.find_levels(&world, fingerprints));
        let party = reader.party()?;
        let memory = Memory(save.variables.clone());
        let story_bytes = party.characters().fold(memory.bytes(), |sum, it| sum + it.diary.bytes());
        let campaign = Campaign {
            memory,
            story_bytes: story_bytes as u32,
            tick,
            latest_instance: Instance(save.visits),
            lineage: (&save.lineage).into(),
            access: access_in(&save.access, tick),
            ..Campaign::new(save.lineage.campaign, save.secret)
        };

        if world.mode == Mode::Open {
            let zones = reader.dormant_zones()?;
            return Self::from_state(world, State { campaign, party, zones });
        }
        let level = match *reader.found.last()? {
            Found::Unchanged(index) => {
                let zones = vec![reader.zone(save.levels.last()?, LevelId::at(index))?];
                return Self::from_state(world, State { campaign, party, zones });
            }
            Found::Edited(index) => LevelId::at(index),
            Found::Removed => LevelId::FIRST,
        };
        let is_valid = campaign.is_valid() && party.is_valid(&world);
        is_valid.then(|| Self::starting_on(world, campaign, party, level))
    }
}

fn access_in(saved: &saved::Access, tick: u32) -> Access {
    let changed_at = saved.changed_at.min(tick);
    let mut access = Access { is_locked: saved.is_locked, changed_at, ..Access::default() };
    for ban in saved.bans.iter() {
        access.ban(Ban { user_id: ban.user_id.clone(), name: ban.name.clone() });
    }
    access
}

struct Reader<'a> {
    save: &'a Save,
    rules: &'a Rules,
    tick: u32,
    /// For each of the save's kinds, the item of that name.
    items: Vec<Option<ItemId>>,
    /// What became of each of the save's levels.
    found: Vec<Found>,
}

impl<'a> Reader<'a> {
    fn new(save: &'a Save, rules: &'a Rules, tick: u32, found: Vec<Found>) -> Self {
        let reachable = save.kinds.iter().take(usize::from(u16::MAX) + 1);
        let items = reachable.map(|name| rules.item_named(name)).collect();
        Self { save, rules, tick, items, found }
    }

    fn item(&self, kind: Kind) -> Option<ItemId> {
        *self.items.get(usize::from(kind.0))?
    }

    fn after(&self, duration_ticks: u32) -> u32 {
        self.tick.saturating_add(duration_ticks)
    }

    fn party(&self) -> Option<Party> {
        if self.save.characters.len() > MAX_ABSENT {
            return None;
        }
        let missing = self.save.missing.map(|it| Missing {
            from_key: it.from_key,
            as_of: it.as_of,
            digest: None,
        });
        let mut party = Party { score: self.save.score, missing, ..Party::default() };
        // Latest players first: if not every key can be held for its absent carrier, theirs are.
        for saved in self.save.characters.iter().rev() {
            let mut character = self.character(saved)?;
            party.held_keys.hold(&mut character, self.rules, self.tick);
            let name = saved.name.clone();
            let incarnation = Incarnation::default();
            party.absent.push(Absent { character, name, incarnation, left_at: self.tick });
        }
        party.absent.reverse();
        Some(party)
    }

    /// A character keeps its place only on a level that goes on as it stood.
    fn character(&self, saved: &saved::Character) -> Option<Character> {
        let (items, dormant) = self.belongings(&saved.items)?;
        // An edit may have made levels cheaper.
        let (level, xp) = self.rules.curve.gain(saved.level, saved.xp, 0);
        let mut diary = Diary {
            memory: Memory(saved.variables.clone()),
            kills: Memory(saved.kills.clone()),
            quests: Vec::new(),
            finds: saved.finds.clone(),
        };
        for saved::Quest { id, text, done } in &saved.quests {
            diary.quests.push(Quest { id: id.clone(), text: text.clone(), done: *done });
        }
        let class_of = |kind| self.rules.class_named(self.save.name_of(kind)?);
        let class = saved.class.and_then(class_of);
        let lost_class =
            saved.class.filter(|_| class.is_none()).and_then(|it| self.save.name_of(it));
        let mut outfitted = 0;
        for class in saved.outfitted.iter().take(MAX_CLASSES).filter_map(|&kind| class_of(kind)) {
            outfitted |= 1 << class.0;
        }
        let mut character = Character {
            diary,
            lost_class: lost_class.map(String::from),
            user_id: saved.user_id.clone(),
            sheet: Sheet { level, xp, score: saved.score, items, class, outfitted },
            dormant,
            is_stand_in: saved.is_stand_in,
            ..Character::default()
        };
        let Some(on_level) = saved.on_level.map(usize::from) else { return Some(character) };
        if let Some(&(Found::Unchanged(index) | Found::Edited(index))) = self.found.get(on_level) {
            character.level = LevelId::at(index);
        }
        if let (Some(place), Some(Found::Unchanged(_))) = (saved.place, self.found.get(on_level)) {
            character.pos = Pos { x: place.x, y: place.y };
            character.hp = place.hp.min(self.rules.max_hp(class, level));
            character.instance = Instance(self.save.levels[on_level].visit);
        }
        Some(character)
    }

    /// An item whose kind the world no longer has is kept by name, in case the kind comes back.
    fn belongings(&self, carried: &[saved::Carried]) -> Option<(Inventory, Vec<(String, u16)>)> {
        let mut items = Inventory::default();
        let mut unplaced = Vec::new();
        for carried in carried {
            let count = carried.more.saturating_add(1);
            let slot = slot_numbers().find(|&(number, _)| Some(number) == carried.slot);
            match slot.zip(self.item(carried.kind)) {
                Some(((_, slot), kind)) => items.put(slot, Some(Stack { kind, count })),
                None => unplaced.push((carried.kind, count)),
            }
        }
        let mut dormant = Vec::new();
        for (kind, count) in unplaced {
            let free = Inventory::slots(MAX_BAG_SLOTS).find(|&slot| items.get(slot).is_none());
            match free.zip(self.item(kind)) {
                Some((slot, kind)) => items.put(slot, Some(Stack { kind, count })),
                None if dormant.len() < Character::MAX_DORMANT => {
                    let name = self.save.name_of(kind).filter(|it| it.len() <= MAX_NAME_BYTES)?;
                    dormant.push((name.into(), count));
                }
                None => {}
            }
        }
        Some((items, dormant))
    }

    /// Each level of an open world that goes on as it stood. Nobody is on any of them yet.
    fn dormant_zones(&self) -> Option<Vec<ZoneState>> {
        if self.save.levels.iter().map(|level| level.things.len()).sum::<usize>() > MAX_SAVED_THINGS
        {
            return None;
        }
        let mut zones = Vec::new();
        for (saved, &found) in self.save.levels.iter().zip(&self.found) {
            if let Found::Unchanged(index) = found {
                let empty_since = Some(self.tick.saturating_sub(saved.empty_for));
                zones.push(ZoneState { empty_since, ..self.zone(saved, LevelId::at(index))? });
            }
        }
        Some(zones)
    }

    fn zone(&self, saved: &saved::Level, level: LevelId) -> Option<ZoneState> {
        if saved.things.len() > MAX_ENTITIES
            || saved.respawns.len() > MAX_OBJECTS
            || saved.untouched.len() > MAX_OBJECTS / 8
        {
            return None;
        }
        let respawn = |saved: &saved::Respawn| Respawn {
            due: self.after(saved.due_in),
            placement: PlacementId(saved.object),
        };
        let mut zone = ZoneState {
            level,
            instance: Instance(saved.visit),
            waves: WaveState {
                called_by: None,
                phase: phase(saved.phase),
                wave: saved.wave,
                phase_ends: self.after(saved.phase_ends_in),
            },
            next_spawn: saved.next_spawn,
            entities: Vec::new(),
            // A placed thing has its object's index as its id, and the others follow.
            next_id: EntityId::at(saved.untouched.len() * 8),
            respawns: saved.respawns.iter().map(respawn).collect(),
            untouched: saved.untouched.clone(),
            empty_since: None,
            effects: Vec::new(),
        };
        let mut is_met = vec![false; saved.untouched.len() * 8];
        for thing in saved.things.iter() {
            // Litter of a kind that an edit took out of the world goes with it.
            let Some(body) = self.body(&thing.body, zone.entities.len()) else { continue };
            // A damaged save can respawn an object that is still there. Only one of the two is that.
            let object = thing.object.filter(|&object| {
                is_met.get_mut(usize::from(object)).is_none_or(|it| !std::mem::replace(it, true))
            });
            let id = object.map_or(zone.next_id, |object| EntityId(object.into()));
            zone.next_id.0 += u32::from(object.is_none());
            let pos = Pos { x: thing.x, y: thing.y };
            zone.entities.push(Entity { id, pos, placement: object.map(PlacementId), body });
        }
        sort_by_key(&mut zone.entities, |entity| entity.id.0);
        Some(zone)
    }

    fn body(&self, saved: &saved::Body, turn: usize) -> Option<Body> {
        let lock = |lock: &saved::Lock| Lock {
            open: lock.open,
            key: lock.key.and_then(|it| self.item(it)),
        };
        Some(match saved {
            saved::Body::Monster(monster) => Body::Monster(self.monster(monster, turn)?),
            saved::Body::Item(item) => Body::Item(Stack {
                kind: self.item(item.kind)?,
                count: item.more.saturating_add(1),
            }),
            saved::Body::Door(saved) => Body::Door(lock(saved)),
            saved::Body::Chest(saved) => Body::Chest(lock(saved)),
        })
    }

    fn monster(&self, saved: &saved::Monster, turn: usize) -> Option<Monster> {
        let name = self.save.name_of(saved.kind)?;
        let kind = MonsterId::at(self.rules.monsters.iter().position(|kind| kind.name == name)?);
        let whole = self.rules.monster(kind).hp;
        let (hp, max_hp) = saved.hurt.unwrap_or((whole, whole));
        Some(Monster {
            kind,
            origin: saved.origin,
            hp,
            max_hp,
            facing: Heading(saved.facing),
            in_wave: saved.in_wave,
            replans_at: if saved.in_wave { self.after(LOST_TICKS) } else { 0 },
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
