//! Builds a dungeon: one room in each cell of a grid, joined by a spanning tree of corridors.
//!
//! A save of any version holds a generated level's seed and not its tiles, so what this returns for
//! a seed must never change. A better generator needs a file and a `Layout` variant of its own.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::content::{Generator, Object, Placement, Rules};

const SMALLEST_CELL: i32 = 12;
const SMALLEST_ROOM: i32 = 5;
/// Leaves a wall and a corridor's width between a room and its cell's edge.
const MARGIN: i32 = 2;
const LOOP_PERCENT: u8 = 20;
const TORCH_RADIUS_TILES: u8 = 6;

/// A column and a row.
type Tile = (i32, i32);

/// What a generated tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Room,
    Corridor,
    Door,
    Wall,
}

/// A generated level.
pub struct Generated {
    /// Row by row.
    pub tiles: Vec<Ground>,
    pub objects: Vec<Placement>,
}

/// Depends on ChaCha's output alone, and not on how a release of `rand` samples a range.
struct Dice(ChaCha8Rng);

impl Dice {
    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        let span = (high - low).max(0) as u64 + 1;
        low + ((u64::from(self.0.random::<u32>()) * span) >> 32) as i32
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.between(0, 99) < percent.into()
    }

    fn index(&mut self, length: usize) -> usize {
        self.between(0, length as i32 - 1) as usize
    }
}

/// A room's floor on each axis, both ends included, and where its cell starts.
#[derive(Clone, Copy)]
struct Room {
    low: [i32; 2],
    high: [i32; 2],
    cell: [i32; 2],
}

impl Room {
    fn centre(&self) -> Tile {
        ((self.low[0] + self.high[0]) / 2, (self.low[1] + self.high[1]) / 2)
    }
}

struct Builder<'a> {
    settings: &'a Generator,
    dice: Dice,
    tiles: Vec<Ground>,
    objects: Vec<Placement>,
    rooms: Vec<Room>,
    columns: usize,
    first: usize,
}

/// The level that a campaign with this secret finds on its `visit`th entry into a level.
pub fn generate(settings: &Generator, rules: &Rules, secret: &[u8; 16], visit: u32) -> Generated {
    let mut key = [0; 32];
    key[..16].copy_from_slice(secret);
    key[16..20].copy_from_slice(&visit.to_le_bytes());
    let mut builder = Builder {
        settings,
        dice: Dice(ChaCha8Rng::from_seed(key)),
        tiles: vec![Ground::Wall; usize::from(settings.width) * usize::from(settings.height)],
        objects: Vec::new(),
        rooms: Vec::new(),
        columns: 0,
        first: 0,
    };
    builder.dig_rooms();
    let last = builder.connect();
    builder.furnish(last);
    builder.populate(rules, last);
    Generated { tiles: builder.tiles, objects: builder.objects }
}

impl Builder<'_> {
    fn place(&mut self, (x, y): Tile, object: Object) {
        self.objects.push(Placement::new(x as u16, y as u16, object));
    }

    fn dig(&mut self, from: [i32; 2], to: [i32; 2], ground: Ground) {
        for y in from[1].min(to[1])..=from[1].max(to[1]) {
            for x in from[0].min(to[0])..=from[0].max(to[0]) {
                self.tiles[y as usize * usize::from(self.settings.width) + x as usize] = ground;
            }
        }
    }

    fn dig_rooms(&mut self) {
        let size = [self.settings.width, self.settings.height].map(i32::from);
        let cells = size.map(|side| side / SMALLEST_CELL);
        self.columns = cells[0] as usize;
        for index in 0..cells[0] * cells[1] {
            let mut room = Room { low: [0; 2], high: [0; 2], cell: [0; 2] };
            for (axis, position) in [index % cells[0], index / cells[0]].into_iter().enumerate() {
                let cell_side = size[axis] / cells[axis];
                let space = cell_side - 2 * MARGIN;
                let side = self.dice.between(SMALLEST_ROOM.max(space - 4), space);
                room.cell[axis] = position * cell_side;
                room.low[axis] = room.cell[axis] + MARGIN + self.dice.between(0, space - side);
                room.high[axis] = room.low[axis] + side - 1;
            }
            self.dig(room.low, room.high, Ground::Room);
            self.rooms.push(room);
        }
        self.first = self.dice.index(self.rooms.len());
    }

    /// Joins every room to the first, and returns the one that is furthest from it.
    fn connect(&mut self) -> usize {
        let mut depths = vec![None; self.rooms.len()];
        let mut frontier = vec![(self.first, self.first)];
        while !frontier.is_empty() {
            let (from, to) = frontier.swap_remove(self.dice.index(frontier.len()));
            if depths[to].is_some() {
                if self.dice.chance(LOOP_PERCENT) {
                    self.dig_corridor(from.min(to), from.max(to));
                }
                continue;
            }
            depths[to] = Some(depths[from].map_or(0, |depth: u32| depth + 1));
            if from != to {
                self.dig_corridor(from.min(to), from.max(to));
            }
            let column = to % self.columns;
            let neighbours = [
                (column > 0).then(|| to - 1),
                (column + 1 < self.columns).then_some(to + 1),
                to.checked_sub(self.columns),
                Some(to + self.columns),
            ];
            let unjoined = |room: &usize| depths.get(*room) == Some(&None);
            frontier
                .extend(neighbours.into_iter().flatten().filter(unjoined).map(|next| (to, next)));
        }
        (0..depths.len()).max_by_key(|&room| depths[room]).unwrap_or(0)
    }

    /// Digs from a room to the next on its right or below it, bending between their cells.
    fn dig_corridor(&mut self, near_index: usize, far_index: usize) {
        let (near, far) = (self.rooms[near_index], self.rooms[far_index]);
        let axis = usize::from(near.cell[0] == far.cell[0]);
        let point = |along, across| if axis == 0 { [along, across] } else { [across, along] };
        let [leaves, enters] = [near, far]
            .map(|room| self.dice.between(room.low[1 - axis] + 1, room.high[1 - axis] - 1));
        let (start, end) = (point(near.high[axis] + 1, leaves), point(far.low[axis] - 1, enters));
        let bends = [point(far.cell[axis], leaves), point(far.cell[axis], enters)];
        for (from, to) in [(start, bends[0]), (bends[0], bends[1]), (bends[1], end)] {
            self.dig(from, to, Ground::Corridor);
        }
        for ([x, y], room) in [(start, near_index), (end, far_index)] {
            // The first room is shut wherever doors are used, so that players arrive in peace.
            let shut = room == self.first && self.settings.door_percent > 0;
            if shut || self.dice.chance(self.settings.door_percent) {
                self.dig([x, y], [x, y], Ground::Door);
                self.place((x, y), Object::Door { key: None, open: false });
            }
        }
    }

    fn furnish(&mut self, last: usize) {
        let (x, y) = self.rooms[self.first].centre();
        for (across, down) in [(0, 0), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (1, -1)] {
            self.place((x + across, y + down), Object::Spawn);
        }
        self.place(self.rooms[last].centre(), Object::Exit);
        for index in 0..self.rooms.len() {
            let Room { low, high, .. } = self.rooms[index];
            for corner in [(low[0], low[1]), (high[0], high[1])] {
                self.place(corner, Object::Light { radius_tiles: TORCH_RADIUS_TILES });
            }
            if index == self.first || self.dice.chance(self.settings.chest_percent) {
                let chest =
                    Object::Chest { key: None, loot: self.settings.loot, items: Vec::new() };
                self.place((high[0] - 1, low[1]), chest);
            }
        }
    }

    fn populate(&mut self, rules: &Rules, last: usize) {
        let (settings, rooms) = (self.settings, self.rooms.len());
        for &(kind, count) in &settings.monsters {
            for _ in 0..count {
                let elsewhere = (self.first + 1 + self.dice.index(rooms - 1)) % rooms;
                let room = if rules.monster(kind).boss { last } else { elsewhere };
                self.scatter(room, Object::Monster { kind, respawn_ms: 0 });
            }
        }
        for &(kind, count) in &settings.items {
            for copy in 0..count {
                let room = if copy == 0 { self.first } else { self.dice.index(rooms) };
                self.scatter(room, Object::Item { kind, respawn_ms: 0 });
            }
        }
    }

    fn scatter(&mut self, room: usize, object: Object) {
        let Room { low, high, .. } = self.rooms[room];
        let [x, y] = [0, 1].map(|axis| self.dice.between(low[axis] + 1, high[axis] - 1));
        self.place((x, y), object);
    }
}
