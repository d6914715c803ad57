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
    since: u32,
}

/// The things that one guest has in sight. It must follow every scene, or be cleared.
#[derive(Debug, Default)]
pub struct Interest {
    /// In order of id.
    tracks: Vec<Track>,
    last_id: u32,
    /// A bit for each thing in the scene that is tracked.
    tracked: Vec<u32>,
}

impl Interest {
    pub fn clear(&mut self) {
        self.tracks.clear();
    }

    /// Follows the scene with `fov`, and puts what is in sight in `rows`. `me` is left out.
    pub fn update(&mut self, scene: &Scene, fov: &Fov, me: Who, tick: u32, rows: &mut Vec<Row>) {
        self.keep_visible(scene, fov, rows);
        let mut entrants = self.entrants(scene, fov, me);
        if entrants.is_empty() {
            return;
        }
        entrants.sort_unstable();
        if self.tracks.len() + entrants.len() > MAX_VISIBLE {
            self.make_room(&mut entrants, Pos::centre_of(fov.eye()), rows);
        }
        for index in entrants.into_iter().map(|key| key as u16) {
            self.last_id = self.last_id.wrapping_add(1);
            self.tracks.push(Track { id: self.last_id, index, since: tick });
            rows.push(Row {
                id: self.last_id,
                stale_since: tick,
                ..scene.rows[usize::from(index)]
            });
        }
    }

    /// Drops the tracks that have gone out of sight, and puts the rest in `rows`.
    fn keep_visible(&mut self, scene: &Scene, fov: &Fov, rows: &mut Vec<Row>) {
        self.tracked.resize(scene.rows.len().div_ceil(32), 0);
        self.tracked.fill(0);
        rows.resize(self.tracks.len(), Row::default());
        let (tracks, tracked, slots) = (&mut self.tracks[..], &mut self.tracked[..], &mut rows[..]);
        let (moved_to, things) = (&scene.moved_to[..], &scene.rows[..]);
        let mut kept = 0;
        for place in 0..tracks.len() {
            let Track { id, index, since } = tracks[place];
            let index = moved_to.get(usize::from(index)).map_or(GONE, |&index| index);
            if let Some(row) = things.get(usize::from(index))
                && fov.contains(row.pos.tile())
            {
                tracked[usize::from(index) / 32] |= 1 << (index % 32);
                tracks[kept] = Track { id, index, since };
                slots[kept] = Row { id, stale_since: since, ..*row };
                kept += 1;
            }
        }
        self.tracks.truncate(kept);
        rows.truncate(kept);
    }

    /// The ranks of the things that have just come into sight.
    fn entrants(&self, scene: &Scene, fov: &Fov, me: Who) -> Vec<u64> {
        let lit = |row: &u32| *row != 0;
        let top = fov.corner.1 + fov.rows.iter().position(lit).unwrap_or(0) as i32;
        let bottom = fov.corner.1 + fov.rows.iter().rposition(lit).unwrap_or(0) as i32;
        let (mut entrants, tracked) = (Vec::new(), &self.tracked[..]);
        for spot in scene.band(top, bottom) {
            let index = usize::from(spot.index);
            // One branch that is seldom taken costs less than two that cannot be predicted.
            let untracked = tracked[index / 32] >> (index % 32) & 1 == 0;
            if untracked & fov.contains((spot.x.into(), spot.y.into())) && scene.who[index] != me {
                entrants.push(rank(&scene.rows[index], Pos::centre_of(fov.eye()), index));
            }
        }
        entrants
    }

    /// Keeps the best [`MAX_VISIBLE`] of the tracked things and the entrants together.
    fn make_room(&mut self, entrants: &mut Vec<u64>, eye: Pos, rows: &mut Vec<Row>) {
        let rank_of = |(track, row): (&Track, &Row)| rank(row, eye, track.index.into());
        let ranks: Vec<u64> = self.tracks.iter().zip(&*rows).map(rank_of).collect();
        let mut all = [&ranks[..], &entrants[..]].concat();
        all.sort_unstable();
        let cut = all[MAX_VISIBLE];
        entrants.retain(|&rank| rank < cut);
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

/// Orders things by what the guest can see of them, and not by when they were made: whatever can
/// hurt or block first, and then the nearest. The low 16 bits are the scene index.
fn rank(row: &Row, eye: Pos, index: usize) -> u64 {
    let harmless = matches!(row.kind, Kind::Item(_) | Kind::Light | Kind::Chest);
    let offset = row.pos - eye;
    u64::from(harmless) << 63
        | (offset.dot(offset) as u64 & 0x3fff_ffff) << 32
        | u64::from((offset.x + 31 * offset.y) as u16 ^ row.hp) << 16
        | index as u64
}
