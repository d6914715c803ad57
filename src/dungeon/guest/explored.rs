//! The tiles that this guest has seen. They stay with it, and no owner keeps them.

use super::atlas::{Atlas, Page};
use crate::content::{Layout, Mode, World};
use crate::rules::{Fov, Ground, Instance, Terrain, Tile};
use crate::script::{Chunk, TileChanges};
use crate::sorting::sort;

const SIDE: usize = Chunk::SIDE as usize;
/// Bounds one answer to `tiles`. The caller asks again for the rest.
const MAX_CHUNKS_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// The revision at which it last changed, or zero if none of it has been seen.
    revision: u32,
    rows: [u16; SIDE],
}

#[derive(Debug, Default)]
pub(super) struct Explored {
    pub visit: u32,
    pub level: u8,
    /// What a host may keep this map under.
    pub key: Option<String>,
    /// An authored level whole, or a generated one as far as it has been sent.
    pub terrain: Terrain,
    instance: Instance,
    is_authored: bool,
    chunks: Vec<Seen>,
    revision: u32,
    entered_at: u32,
    /// Where it last looked from, unless a door has moved since.
    looked_from: Option<Tile>,
    earlier: Atlas,
}

impl Explored {
    /// Makes the next level count as new, even under the same number.
    pub fn forget(&mut self) {
        self.visit = 0;
        self.earlier = Atlas::default();
    }

    /// Starts on a level, unless this is the one that it is on. True if it did.
    pub fn enter(&mut self, visit: u32, level: u8, instance: Instance, world: &World) -> bool {
        if (visit, level, instance) == (self.visit, self.level, self.instance) {
            return false;
        }
        let mut earlier = std::mem::take(&mut self.earlier);
        if world.mode == Mode::Open && self.visit > 0 {
            earlier.put(Page::new(self.level, self.instance, self.seen_tiles()));
        }
        let page = earlier.take(level, instance);
        let layout = &world.levels[usize::from(level)].layout;
        let terrain = match layout {
            Layout::Map(map) => Terrain::of_map(map),
            Layout::Generated(settings) => {
                Terrain::filled(settings.width, settings.height, Ground::Unknown)
            }
        };
        let [across, down] =
            [terrain.width(), terrain.height()].map(|side| usize::from(side).div_ceil(SIDE));
        let revision = self.revision.wrapping_add(1);
        *self = Self {
            visit,
            level,
            key: None,
            terrain,
            is_authored: matches!(layout, Layout::Map(_)),
            chunks: vec![Seen::default(); across * down],
            revision,
            entered_at: revision,
            looked_from: None,
            instance,
            earlier,
        };
        for (tile, ground) in page.iter().flat_map(Page::tiles) {
            self.terrain.set(tile, ground);
            self.reveal(tile, false);
        }
        true
    }

    /// Each tile that has been seen, as it was then, a chunk at a time.
    fn seen_tiles(&self) -> impl Iterator<Item = (Tile, Ground)> + '_ {
        let seen_chunks = self.chunks.iter().enumerate().filter(|(_, seen)| seen.revision != 0);
        seen_chunks.flat_map(move |(index, seen)| {
            let (left, top) =
                (index % self.chunks_across() * SIDE, index / self.chunks_across() * SIDE);
            let places = (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE));
            places.filter(|&(across, down)| seen.rows[down] >> across & 1 == 1).map(
                move |(across, down)| {
                    let tile = ((left + across) as i32, (top + down) as i32);
                    (tile, self.terrain.get(tile))
                },
            )
        })
    }

    pub fn learn(&mut self, tiles: Vec<(Tile, Ground)>) {
        for (tile, ground) in tiles {
            if self.terrain.get(tile) == Ground::Unknown {
                self.terrain.set(tile, ground);
            }
            self.reveal(tile, false);
        }
    }

    pub fn see_door(&mut self, tile: Tile, ground: Ground) {
        if self.terrain.get(tile) != ground {
            self.terrain.set(tile, ground);
            self.reveal(tile, true);
            self.looked_from = None;
        }
    }

    /// Marks what can be seen of an authored level, whose tiles are never sent.
    pub fn look_from(&mut self, eye: Tile, sight_tiles: u8) {
        if self.is_authored && self.looked_from.replace(eye) != Some(eye) {
            for tile in Fov::new(&self.terrain, eye, sight_tiles).tiles() {
                self.reveal(tile, false);
            }
        }
    }

    fn chunks_across(&self) -> usize {
        usize::from(self.terrain.width()).div_ceil(SIDE)
    }

    fn reveal(&mut self, tile: Tile, has_changed: bool) {
        if self.terrain.index(tile).is_none() {
            return;
        }
        let (x, y) = (tile.0 as usize, tile.1 as usize);
        let across = self.chunks_across();
        let chunk = &mut self.chunks[y / SIDE * across + x / SIDE];
        if has_changed || chunk.rows[y % SIDE] >> (x % SIDE) & 1 == 0 {
            chunk.rows[y % SIDE] |= 1 << (x % SIDE);
            self.revision = self.revision.wrapping_add(1);
            chunk.revision = self.revision;
        }
    }

    pub fn changes(&self, since_revision: u32) -> TileChanges {
        let reset = since_revision < self.entered_at || since_revision > self.revision;
        let since = if reset { 0 } else { since_revision };
        // In order of revision, so that an answer that is cut short can name where to go on from.
        let revisions = self.chunks.iter().enumerate().map(|(index, seen)| (seen.revision, index));
        let mut changed: Vec<_> = revisions.filter(|&(revision, _)| revision > since).collect();
        sort(&mut changed);
        let more = changed.len() > MAX_CHUNKS_AT_ONCE;
        changed.truncate(MAX_CHUNKS_AT_ONCE);
        TileChanges {
            revision: changed
                .last()
                .filter(|_| more)
                .map_or(self.revision, |&(revision, _)| revision),
            reset,
            more,
            level: self.level,
            key: self.key.clone(),
            width: self.terrain.width(),
            height: self.terrain.height(),
            chunks: changed.into_iter().map(|(_, index)| self.chunk(index)).collect(),
            ..TileChanges::default()
        }
    }

    fn chunk(&self, index: usize) -> Chunk {
        let (left, top) =
            (index % self.chunks_across() * SIDE, index / self.chunks_across() * SIDE);
        let mut chunk = Chunk { x: left as u16, y: top as u16, ..Chunk::default() };
        for (across, down) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
            let is_seen = self.chunks[index].rows[down] >> across & 1 == 1;
            let ground = self.terrain.get(((left + across) as i32, (top + down) as i32));
            let (floor, wall) = match if is_seen { ground } else { Ground::Unknown } {
                Ground::Unknown => (0, 0),
                Ground::Room => (1, 0),
                Ground::Corridor => (2, 0),
                Ground::Wall | Ground::Fence => (1, 1),
                Ground::ClosedDoor => (2, 2),
                Ground::OpenDoor => (2, 3),
            };
            chunk.floor.push(floor);
            chunk.wall.push(wall);
        }
        chunk
    }
}
