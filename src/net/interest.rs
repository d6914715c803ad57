//! What one guest may know of a scene, under ids that are its alone.
//!
//! An id shared by all guests would give away how many things were made out of sight.

use super::scene::GONE;
use super::{Row, Scene};
use crate::limits::MAX_VISIBLE;
use crate::rules::{Fov, Kind, Pos, Who};

#[derive(Clone, Copy, Debug)]
struct Track {
    id: u32,
    /// Its index in the scene.
    index: u16,
    /// The tick on which it came into sight.
    since: u32,
}

/// Orders things by importance, and only by what the guest can see of them. The order in which
/// they were made would tell of things that it cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whatever can hurt or block comes first.
    is_harmless: bool,
    distance_squared: u32,
    /// Tells apart things at the same distance.
    fingerprint: u16,
    /// Its index in the scene.
    index: u16,
}

impl Rank {
    fn of(row: &Row, eye: Pos, index: u16) -> Self {
        let offset = row.pos - eye;
        Self {
            is_harmless: matches!(row.kind, Kind::Item(_) | Kind::Light | Kind::Chest),
            distance_squared: offset.dot(offset) as u32,
            fingerprint: (offset.x + 31 * offset.y) as u16 ^ row.hp,
            index,
        }
    }
}

/// The things that one guest has in sight. It must follow every scene, or be cleared.
#[derive(Debug, Default)]
pub struct Interest {
    /// In order of id.
    tracks: Vec<Track>,
    last_id: u32,
    /// A bit for each thing in the scene that is near and is not tracked.
    untracked: Vec<u64>,
    /// Empty between updates.
    newcomers: Vec<Rank>,
}

impl Interest {
    pub fn clear(&mut self) {
        self.tracks.clear();
    }

    /// Follows the scene with `fov`, and puts what is in sight in `rows`. `me` is left out.
    pub fn update(&mut self, scene: &Scene, fov: &Fov, me: Who, tick: u32, rows: &mut Vec<Row>) {
        self.untracked.resize(scene.locators.len(), 0);
        for (bits, locator) in self.untracked.iter_mut().zip(&scene.locators) {
            *bits = locator.near(fov.eye(), scene.sight_tiles);
        }
        self.keep_visible(scene, fov, rows);
        self.find_newcomers(scene, fov, me);
        if self.newcomers.is_empty() {
            return;
        }
        let mut newcomers = std::mem::take(&mut self.newcomers);
        newcomers.sort_unstable();
        if self.tracks.len() + newcomers.len() > MAX_VISIBLE {
            self.make_room(&mut newcomers, Pos::centre_of(fov.eye()), rows);
        }
        for &Rank { index, .. } in &newcomers {
            self.last_id = self.last_id.wrapping_add(1);
            self.tracks.push(Track { id: self.last_id, index, since: tick });
            rows.push(Row {
                id: self.last_id,
                stale_since: tick,
                ..scene.rows[usize::from(index)]
            });
        }
        newcomers.clear();
        self.newcomers = newcomers;
    }

    /// Drops the tracks that have gone out of sight, and puts the rest in `rows`.
    fn keep_visible(&mut self, scene: &Scene, fov: &Fov, rows: &mut Vec<Row>) {
        rows.resize(self.tracks.len(), Row::default());
        let (tracks, untracked) = (&mut self.tracks[..], &mut self.untracked[..]);
        let slots = &mut rows[..tracks.len()];
        let (moved_to, things) = (&scene.moved_to[..], &scene.rows[..]);
        let mut kept = 0;
        for place in 0..tracks.len() {
            let Track { id, index, since } = tracks[place];
            let index = moved_to.get(usize::from(index)).map_or(GONE, |&index| index);
            if let Some(row) = things.get(usize::from(index))
                && fov.contains(row.pos.tile())
            {
                untracked[usize::from(index) / 64] &= !(1 << (index % 64));
                tracks[kept] = Track { id, index, since };
                slots[kept] = Row { id, stale_since: since, ..*row };
                kept += 1;
            }
        }
        self.tracks.truncate(kept);
        rows.truncate(kept);
    }

    /// Ranks the things that have just come into sight.
    fn find_newcomers(&mut self, scene: &Scene, fov: &Fov, me: Who) {
        for (word, mut bits) in self.untracked.iter().copied().enumerate() {
            while bits != 0 {
                let index = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let row = &scene.rows[index];
                if fov.contains(row.pos.tile()) && scene.who[index] != me {
                    self.newcomers.push(Rank::of(row, Pos::centre_of(fov.eye()), index as u16));
                }
            }
        }
    }

    /// Keeps the best [`MAX_VISIBLE`] of the tracked things and the newcomers together.
    fn make_room(&mut self, newcomers: &mut Vec<Rank>, eye: Pos, rows: &mut Vec<Row>) {
        let rank_of = |(track, row): (&Track, &Row)| Rank::of(row, eye, track.index);
        let ranks: Vec<Rank> = self.tracks.iter().zip(&*rows).map(rank_of).collect();
        let mut all = [&ranks[..], &newcomers[..]].concat();
        all.sort_unstable();
        let cut = all[MAX_VISIBLE];
        newcomers.retain(|&rank| rank < cut);
        let (mut for_tracks, mut for_rows) = (ranks.iter(), ranks.iter());
        self.tracks.retain(|_| for_tracks.next() < Some(&cut));
        rows.retain(|_| for_rows.next() < Some(&cut));
    }

    /// This guest's id for something that it has in sight.
    pub fn id_of(&self, scene: &Scene, who: Who) -> Option<u32> {
        let index = scene.who.binary_search(&who).ok()?;
        self.tracks.iter().find(|track| usize::from(track.index) == index).map(|track| track.id)
    }
}
