//! Everything in one zone that anyone might see, gathered once a tick for all guests.

use super::appearance::{entity_row, player_row};
use super::{Frame, Row};
use crate::content::{MonsterId, Rules, TILE};
use crate::limits::{MAX_ENTITIES, MAX_PARTY, MAX_SIGHT_TILES};
use crate::rules::{Body, EntityId, Game, Instance, Inventory, Locator, Pos, Seat, Who, Zone};

// Slots are counted in 16 bits, and one that is left is not free for three updates.
const _: () = assert!(4 * (MAX_PARTY + MAX_ENTITIES) <= u16::MAX as usize);

/// Sight ends within one square's side.
const SQUARE_SIDE: u32 = (MAX_SIGHT_TILES as u32 + 1) * TILE as u32;
const SQUARES: usize = u64::BITS as usize;
/// A few times as many as the things in a busy scene, so that two seldom share one.
const HINTS: usize = 1024;

/// The squares of a level that someone may see into, a bit for each. A large level has thousands of
/// things in the others, which need no row.
struct Watched([u64; SQUARES]);

impl Watched {
    #[inline(always)]
    fn square(coordinate: i32) -> usize {
        (coordinate as u32 / SQUARE_SIDE) as usize % SQUARES
    }

    fn add_around(&mut self, pos: Pos) {
        let columns = 0b111u64.rotate_right(1).rotate_left(Self::square(pos.x) as u32);
        for offset in [SQUARES - 1, 0, 1] {
            self.0[(Self::square(pos.y) + offset) % SQUARES] |= columns;
        }
    }

    #[inline(always)]
    fn contains(&self, pos: Pos) -> bool {
        self.0[Self::square(pos.y)] >> Self::square(pos.x) & 1 == 1
    }
}

/// A [`Who`] as one number in the same order, which is quicker to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn of(who: Who) -> Self {
        Self(match who {
            Who::Player(seat) => seat.0.into(),
            Who::Entity(id) => MAX_PARTY as u64 + u64::from(id.0),
        })
    }

    #[inline(always)]
    fn hint(self) -> usize {
        self.0 as usize % HINTS
    }
}

/// Sixty-four slots of a scene, with a bit for each in each field.
#[derive(Debug)]
pub(super) struct Block {
    pub locator: Locator,
    pub taken: u64,
    /// Those whose thing came, went or stepped onto another tile in the latest update.
    pub stepped: u64,
    /// The same for the update before, which a guest may have missed.
    pub stepped_before: u64,
}

/// The rows of one tick, without ids. A thing keeps its slot for as long as it is here, so that a
/// guest need look only at those that have stepped.
#[derive(Debug, Default)]
pub struct Scene {
    pub(super) instance: Instance,
    tick: u32,
    /// By slot.
    pub(super) rows: Vec<Row>,
    pub(super) keys: Vec<Key>,
    pub(super) blocks: Vec<Block>,
    /// The slots that are taken, in order of key.
    pub(super) order: Vec<u16>,
    /// By slot, its index in `order`.
    pub(super) places: Vec<u16>,
    previous_order: Vec<u16>,
    /// By the low bits of a key, the slot that was last taken with those. It saves most searches, of
    /// which each onlooker of each strike would make one.
    hints: Vec<u16>,
    free: Vec<u16>,
    /// Those that were left in each of the latest updates, newest first. They are not free until every
    /// guest has seen that, and a guest may wait out one update and then miss another.
    vacated: [Vec<u16>; 3],
    pub(super) sight_tiles: i32,
    pub possessed: Vec<Possessed>,
}

#[derive(Clone, Copy, Debug)]
pub struct Possessed {
    pub by: Seat,
    pub id: EntityId,
    pub kind: MonsterId,
}

/// How far an update has come.
struct Pass<'a> {
    rules: &'a Rules,
    elapsed_ticks: i32,
    /// How many of the previous order have been met or passed.
    passed: usize,
    /// How many things it has taken.
    count: usize,
}

impl Scene {
    /// Moves on to the zone's latest tick. `items_of` gives a seat's confirmed items.
    pub fn update<'a>(
        &mut self,
        zone: &Zone,
        game: &Game,
        items_of: &dyn Fn(Seat) -> Option<&'a Inventory>,
    ) {
        let (party, rules) = (&game.party, &game.world.rules);
        let pass = &mut self.begin(zone.instance(), game.tick(), rules);
        self.order.resize(MAX_PARTY + zone.entities().len(), 0);
        let mut watched = Watched([0; SQUARES]);
        for seat in zone.occupants().iter() {
            let Some(player) = party.player(seat) else { continue };
            watched.add_around(player.pos());
            if player.placed && player.steering.is_none() {
                let row = player_row(seat, player, items_of(seat));
                self.put(Key::of(Who::Player(seat)), &row, pass);
            }
        }
        for entity in zone.entities() {
            if let Body::Monster(monster) = &entity.body
                && let Some(by) = monster.possessor
            {
                self.possessed.push(Possessed { by, id: entity.id, kind: monster.kind });
            } else if !watched.contains(entity.pos) {
                continue;
            }
            let row = entity_row(entity, zone, party, rules);
            self.put(Key::of(Who::Entity(entity.id)), &row, pass);
        }
        self.find(Key(u64::MAX), pass);
        self.order.truncate(pass.count);
    }

    /// By slot. Some are of things that are no longer here.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn slot_of(&self, who: Who) -> Option<usize> {
        let key = Key::of(who);
        let hint = usize::from(self.hints[key.hint()]);
        if self.keys.get(hint) == Some(&key) && self.is_taken(hint) {
            return Some(hint);
        }
        let place = self.order.binary_search_by_key(&key.0, |&slot| self.keys[usize::from(slot)].0);
        Some(self.order[place.ok()?].into())
    }

    #[inline(always)]
    fn is_taken(&self, slot: usize) -> bool {
        self.blocks[slot / Locator::THINGS].taken & bit_of(slot) != 0
    }

    fn begin<'a>(&mut self, instance: Instance, tick: u32, rules: &'a Rules) -> Pass<'a> {
        if self.instance != instance {
            let sight_tiles = rules.player.sight_tiles.into();
            *self = Self { instance, sight_tiles, ..Self::default() };
        }
        self.hints.resize(HINTS, 0);
        let elapsed_ticks = tick.wrapping_sub(self.tick).min(Frame::OLDEST_BASE_TICKS) as i32;
        self.tick = tick;
        std::mem::swap(&mut self.order, &mut self.previous_order);
        let [latest, earlier, earliest] = &mut self.vacated;
        self.free.append(earliest);
        std::mem::swap(earlier, earliest);
        std::mem::swap(latest, earlier);
        self.possessed.clear();
        for block in &mut self.blocks {
            block.stepped_before = std::mem::take(&mut block.stepped);
        }
        Pass { rules, elapsed_ticks, passed: 0, count: 0 }
    }

    /// Takes the next thing, in order of key. One that walks without getting anywhere counts as
    /// still, or guests would extrapolate it into the wall.
    #[inline(always)]
    fn put(&mut self, key: Key, now: &Row, pass: &mut Pass) {
        let found = self.find(key, pass);
        let slot = if let Some(slot) = found { slot } else { self.take_slot(key) };
        self.order[pass.count] = slot as u16;
        self.places[slot] = pass.count as u16;
        pass.count += 1;
        let row = &mut self.rows[slot];
        let (from, to) = (row.pos.tile(), now.pos.tile());
        let mut now = *now;
        now.stop_if(found.is_some() & (row.pos == now.pos));
        if found.is_some() && row.is_in_same_state(&now) {
            if row.extrapolated(pass.elapsed_ticks) != now.pos {
                row.as_of = self.tick;
            }
            row.pos = now.pos;
        } else {
            *row = Row { as_of: self.tick, ..now };
            row.set_velocity(pass.rules);
        }
        if from != to {
            let block = &mut self.blocks[slot / Locator::THINGS];
            block.locator.shift(slot % Locator::THINGS, from, to);
            block.stepped |= bit_of(slot);
        }
    }

    /// The slot that a thing had. Those before it that have not been met are no longer here.
    #[inline(always)]
    fn find(&mut self, key: Key, pass: &mut Pass) -> Option<usize> {
        while let Some(&slot) = self.previous_order.get(pass.passed) {
            let earlier = self.keys[usize::from(slot)];
            if earlier.0 > key.0 {
                break;
            }
            pass.passed += 1;
            if earlier == key {
                return Some(slot.into());
            }
            self.vacated[0].push(slot);
            self.toggle(slot.into());
        }
        None
    }

    fn take_slot(&mut self, key: Key) -> usize {
        let slot = self.free.pop().map_or(self.rows.len(), usize::from);
        if slot == self.rows.len() {
            self.rows.push(Row::default());
            self.keys.push(key);
            self.places.push(0);
            if slot.is_multiple_of(Locator::THINGS) {
                let locator = Locator::at_origin();
                self.blocks.push(Block { locator, taken: 0, stepped: 0, stepped_before: 0 });
            }
        }
        self.keys[slot] = key;
        self.hints[key.hint()] = slot as u16;
        self.toggle(slot);
        slot
    }

    /// Marks a slot as newly taken, or as newly left.
    fn toggle(&mut self, slot: usize) {
        let block = &mut self.blocks[slot / Locator::THINGS];
        block.taken ^= bit_of(slot);
        block.stepped |= bit_of(slot);
    }
}

/// A slot's bit in its block.
#[inline(always)]
pub(super) fn bit_of(slot: usize) -> u64 {
    1 << (slot % Locator::THINGS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(scene: &mut Scene, tick: u32, ids: &[u32]) {
        let rules = Rules::built_in();
        let pass = &mut scene.begin(Instance::NONE, tick, &rules);
        scene.order.resize(ids.len(), 0);
        for &id in ids {
            scene.put(Key::of(Who::Entity(EntityId(id))), &Row::default(), pass);
        }
        scene.find(Key(u64::MAX), pass);
    }

    #[test]
    fn things_that_share_a_hint_are_both_found_until_they_leave() {
        let (first, second) = (7, 7 + HINTS as u32);
        let slots =
            |scene: &Scene| [first, second].map(|id| scene.slot_of(Who::Entity(EntityId(id))));
        let mut scene = Scene::default();
        show(&mut scene, 1, &[first, second]);
        assert_eq!(slots(&scene), [Some(0), Some(1)]);
        show(&mut scene, 2, &[first]);
        assert_eq!(slots(&scene), [Some(0), None]);
    }
}
