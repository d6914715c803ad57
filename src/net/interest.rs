//! What one guest may know of a scene, under ids that are its alone.
//!
//! An id shared by all guests would give away how many things were made out of sight.

use super::scene::{Key, bit_of};
use super::{Row, Scene};
use crate::limits::MAX_VISIBLE;
use crate::rules::{Fov, Instance, Kind, Locator, Pos, Who};

/// One thing that a guest has in sight.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub id: u32,
    /// Where the scene has it.
    pub slot: u16,
    /// The tick on which it came into sight.
    pub since: u32,
}

/// The things that a guest should know of. Their rows stay in the scene, which all guests share.
#[derive(Clone, Copy, Debug)]
pub struct InSight<'a> {
    /// In order of id.
    pub tracks: &'a [Track],
    pub rows: &'a [Row],
    /// They are too many to try them all in a snapshot.
    pub needs_plan: bool,
}

impl<'a> InSight<'a> {
    /// A row with no id.
    #[inline(always)]
    pub fn row(&self, track: &Track) -> &'a Row {
        &self.rows[usize::from(track.slot)]
    }
}

/// Orders things by importance, and only by what the guest can see of them. The order in which
/// they were made would tell of things that it cannot see.
///
/// It is one number because a wave brings hundreds into each guest's sight at once, and sorting a
/// struct takes several times the fuel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    fn of(scene: &Scene, slot: usize, eye: Pos) -> Self {
        let row = &scene.rows[slot];
        let offset = row.pos - eye;
        // Whatever can hurt or block comes first.
        let is_harmless = matches!(row.kind, Kind::Item(_) | Kind::Light | Kind::Chest);
        // Tells apart things at the same distance.
        let fingerprint = (offset.x + 31 * offset.y) as u16 ^ row.hp();
        Self(
            u64::from(is_harmless) << 63
                | (offset.dot(offset) as u64) << 32
                | u64::from(fingerprint) << 16
                | u64::from(scene.places[slot]),
        )
    }

    fn slot(self, scene: &Scene) -> usize {
        scene.order[usize::from(self.0 as u16)].into()
    }
}

/// How much one guest may cost its owner in a tick.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// How many it may have in sight and still get a frame in each tick's callback.
    pub things: usize,
    /// If it has more than that in sight, the whole update waits. Never twice running.
    pub may_wait: bool,
}

impl Quota {
    /// No more than this come into its sight at once, nearest first: a new thing is the dearest.
    #[inline(always)]
    fn newcomers(self) -> usize {
        self.things - self.things / 3
    }

    /// Whether trying all of this many things in a snapshot would take too much fuel.
    #[inline(always)]
    pub fn needs_plan(self, things: usize) -> bool {
        things > self.newcomers()
    }
}

/// The things that one guest has in sight. It must be shown each tick's scene, or be cleared. After
/// one scene that it was not shown, it is enough that it looks again.
#[derive(Debug, Default)]
pub struct Interest {
    /// In order of id.
    tracks: Vec<Track>,
    /// For each block of the scene, the bits of their slots and of the guest's own.
    tracked: Vec<u64>,
    /// By slot, where in `tracks` a tracked thing is. For any other slot it is stale.
    places: Vec<u16>,
    /// That of the scene.
    instance: Instance,
    last_id: u32,
    /// Whether it tracks all that its field of view shows. Only a thing that steps onto another tile
    /// can then come into sight or leave it.
    is_complete: bool,
    /// Whether it left the latest update for the next.
    has_waited: bool,
    /// For each block, the slots that have just come into sight or left it.
    changes: Vec<u64>,
    /// Empty between updates.
    newcomers: Vec<Rank>,
}

impl Interest {
    pub fn clear(&mut self) {
        self.tracks.clear();
        self.tracked.clear();
        self.is_complete = false;
    }

    /// Call it whenever the field of view changes, or after a scene that it was not shown.
    pub fn look_again(&mut self) {
        self.is_complete = false;
    }

    /// In order of id.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Whether a frame of all that it tracks would take too much of a tick.
    #[inline(always)]
    pub fn is_over(&self, quota: Quota) -> bool {
        self.tracks.len() > quota.things
    }

    /// Follows the scene with `fov`. `me` is left out. False if the work is left to the next update.
    pub fn update(&mut self, scene: &Scene, fov: &Fov, me: Who, tick: u32, quota: Quota) -> bool {
        let most = if quota.may_wait { quota.things } else { usize::MAX };
        let earlier_instance = std::mem::replace(&mut self.instance, scene.instance);
        if earlier_instance != scene.instance || self.tracked.len() > scene.blocks.len() {
            self.clear();
        }
        if self.tracked.len() < scene.blocks.len() {
            self.tracked.resize(scene.blocks.len(), 0);
            self.changes.resize(scene.blocks.len(), 0);
            self.places.resize(scene.blocks.len() * Locator::THINGS, 0);
        }
        let (eye, mut count) = (fov.eye(), self.tracks.len());
        if count > most {
            self.has_waited = true;
            return false;
        }
        let regardless = if self.is_complete { 0 } else { u64::MAX };
        let missed = if self.has_waited { u64::MAX } else { 0 };
        let mut any_change = 0;
        for (index, block) in scene.blocks.iter().enumerate() {
            let in_doubt = block.stepped | (block.stepped_before & missed) | regardless;
            let near = block.locator.near(eye, scene.sight_tiles) & block.taken;
            let seen = visible(near & in_doubt, index, &scene.rows, fov);
            let changes = (self.tracked[index] & in_doubt) ^ seen;
            self.changes[index] = changes;
            any_change |= changes;
            count += (changes & seen).count_ones() as usize;
            if count > most {
                break;
            }
        }
        self.has_waited = count > most;
        if self.has_waited {
            return false;
        }
        self.is_complete = true;
        if any_change != 0 {
            self.apply_changes(scene, Pos::centre_of(eye), Key::of(me), tick, quota.newcomers());
        }
        true
    }

    fn drop_untracked(&mut self) {
        let (tracks, tracked, places) =
            (&mut self.tracks[..], &self.tracked[..], &mut self.places[..]);
        let mut kept = 0;
        for index in 0..tracks.len() {
            // `retain` would make a call and take a branch for each.
            let Track { id, slot, since } = tracks[index];
            tracks[kept] = Track { id, slot, since };
            let slot = usize::from(slot);
            places[slot] = kept as u16;
            kept += usize::from(tracked[slot / Locator::THINGS] & bit_of(slot) != 0);
        }
        self.tracks.truncate(kept);
    }

    /// Drops the things that have left its sight, and gives ids to the best `most` of those that
    /// have come into it.
    fn apply_changes(&mut self, scene: &Scene, eye: Pos, me: Key, tick: u32, most: usize) {
        let mut any_left = 0;
        for block in 0..scene.blocks.len() {
            let (changes, tracked) = (self.changes[block], self.tracked[block]);
            self.tracked[block] &= !changes;
            any_left |= changes & tracked;
            let mut arrivals = changes & !tracked;
            while arrivals != 0 {
                let slot = block * Locator::THINGS + arrivals.trailing_zeros() as usize;
                arrivals &= arrivals - 1;
                if scene.keys[slot] == me {
                    self.tracked[block] |= bit_of(slot);
                } else {
                    self.newcomers.push(Rank::of(scene, slot, eye));
                }
            }
        }
        if any_left != 0 {
            self.drop_untracked();
        }
        self.is_complete = self.newcomers.len() <= most;
        if self.newcomers.len() > 1 {
            self.newcomers.sort_unstable();
        }
        self.newcomers.truncate(most);
        if self.tracks.len() + self.newcomers.len() > MAX_VISIBLE {
            self.make_room(scene, eye);
        }
        for rank in &self.newcomers {
            let slot = rank.slot(scene);
            self.last_id = self.last_id.wrapping_add(1);
            self.places[slot] = self.tracks.len() as u16;
            self.tracks.push(Track { id: self.last_id, slot: slot as u16, since: tick });
            self.tracked[slot / Locator::THINGS] |= bit_of(slot);
        }
        self.newcomers.clear();
    }

    /// Keeps the best [`MAX_VISIBLE`] of the tracked things and the newcomers together.
    fn make_room(&mut self, scene: &Scene, eye: Pos) {
        let mut all = self.newcomers.clone();
        for track in &self.tracks {
            all.push(Rank::of(scene, track.slot.into(), eye));
        }
        all.sort_unstable();
        self.newcomers.truncate(self.newcomers.partition_point(|&rank| rank < all[MAX_VISIBLE]));
        for rank in &all[MAX_VISIBLE..] {
            let slot = rank.slot(scene);
            self.tracked[slot / Locator::THINGS] &= !bit_of(slot);
        }
        self.drop_untracked();
        self.is_complete = false;
    }

    /// This guest's id for something that it has in sight.
    pub fn id_of(&self, scene: &Scene, who: Who) -> Option<u32> {
        let slot = scene.slot_of(who)?;
        let track = self.tracks.get(usize::from(self.places[slot]))?;
        (usize::from(track.slot) == slot).then_some(track.id)
    }
}

/// Those of a block's bits whose rows are in a field of view.
#[inline(always)]
fn visible(mut bits: u64, block: usize, rows: &[Row], fov: &Fov) -> u64 {
    let mut seen = 0;
    while bits != 0 {
        let index = bits.trailing_zeros();
        bits &= bits - 1;
        let row = &rows[block * Locator::THINGS + index as usize];
        seen |= u64::from(fov.contains(row.pos.tile())) << index;
    }
    seen
}
