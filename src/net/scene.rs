//! Everything that anyone might see, gathered once a tick for all guests.

use super::{Detail, Row};
use crate::content::{MonsterId, Rules};
use crate::rules::{
    Body, Entity, EntityId, Game, Heading, Inventory, Kind, Lock, Phase, Player, Seat, Side, Who,
};
use crate::script::{Hand, Slot};

/// Marks a thing that is no longer in the scene.
pub(super) const GONE: u16 = u16::MAX;

/// A thing's tile and its index, small enough to scan quickly.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub x: i16,
    pub y: i16,
    pub index: u16,
}

/// The rows of one tick, without ids.
#[derive(Debug, Default)]
pub struct Scene {
    visit: u32,
    /// In order, and parallel to `rows`.
    pub(super) who: Vec<Who>,
    pub(super) rows: Vec<Row>,
    /// Where each thing of the previous scene is in this one.
    pub(super) moved_to: Vec<u16>,
    /// Sorted by tile row. Row `y` runs from `row_starts[y]` to `row_starts[y + 1]`.
    spots: Vec<Spot>,
    row_starts: Vec<u16>,
    previous: (Vec<Who>, Vec<Row>),
    /// Each possessed thing, with its possessor.
    pub possessed: Vec<(Seat, EntityId, MonsterId)>,
}

impl Scene {
    /// Moves on to the game's latest tick. `items_of` gives a seat's confirmed items.
    pub fn update(&mut self, game: &Game, items_of: &dyn Fn(Seat) -> Inventory) {
        std::mem::swap(&mut self.who, &mut self.previous.0);
        std::mem::swap(&mut self.rows, &mut self.previous.1);
        self.who.clear();
        self.rows.clear();
        self.possessed.clear();
        let (state, rules) = (&game.state, &game.world.rules);
        for (seat, player) in state.seated().filter(|(_, it)| it.placed && it.steering.is_none()) {
            self.who.push(Who::Player(seat));
            self.rows.push(player_row(seat, player, &items_of(seat)));
        }
        for entity in &state.entities {
            self.who.push(Who::Entity(entity.id));
            self.rows.push(entity_row(entity, game));
            if let Some(monster) = entity.monster()
                && let Some(seat) = monster.possessor
            {
                self.possessed.push((seat, entity.id, monster.kind));
            }
        }
        self.follow_previous(self.visit == state.visit, rules);
        self.visit = state.visit;
        self.sort_spots(game.terrain().height());
    }

    /// Matches things with their earlier selves, and sets their courses. One that walks without
    /// getting anywhere counts as still, or guests would extrapolate it into the wall.
    fn follow_previous(&mut self, same_level: bool, rules: &Rules) {
        let (old_who, old_rows) = &self.previous;
        self.moved_to.clear();
        self.moved_to.resize(old_who.len(), GONE);
        let mut old = if same_level { 0 } else { old_who.len() };
        for (index, (who, row)) in self.who.iter().zip(&mut self.rows).enumerate() {
            while old_who.get(old).is_some_and(|earlier| earlier < who) {
                old += 1;
            }
            if old_who.get(old) == Some(who) {
                self.moved_to[old] = index as u16;
                row.moving &= old_rows[old].pos != row.pos;
            }
            if row.moving {
                row.set_course(row.heading, true, rules);
            }
        }
    }

    fn sort_spots(&mut self, height: u16) {
        let band = |row: &Row| row.pos.tile().1.clamp(0, i32::from(height) - 1) as usize;
        self.row_starts.clear();
        self.row_starts.resize(usize::from(height) + 1, 0);
        self.rows.iter().for_each(|row| self.row_starts[band(row)] += 1);
        for y in 1..self.row_starts.len() {
            self.row_starts[y] += self.row_starts[y - 1];
        }
        self.spots.resize(self.rows.len(), Spot::default());
        for (index, row) in self.rows.iter().enumerate() {
            let ((x, y), start) = (row.pos.tile(), &mut self.row_starts[band(row)]);
            *start -= 1;
            self.spots[usize::from(*start)] =
                Spot { x: x as i16, y: y as i16, index: index as u16 };
        }
    }

    /// The things from tile row `top` to `bottom`.
    pub(super) fn band(&self, top: i32, bottom: i32) -> &[Spot] {
        let last = self.row_starts.len() as i32 - 1;
        let start = |y: i32| usize::from(self.row_starts[y.clamp(0, last) as usize]);
        &self.spots[start(top)..start(bottom + 1)]
    }
}

fn player_row(seat: Seat, player: &Player, items: &Inventory) -> Row {
    let held = |hand| items.get(Slot::Hand(hand)).map_or(0, |kind| kind + 1);
    let extra = u16::from_le_bytes([held(Hand::Left), held(Hand::Right)]);
    Row {
        kind: Kind::Player,
        pos: player.pos(),
        heading: player.facing.for_walking(),
        moving: player.walking,
        hp: player.character.hp,
        detail: Detail { flags: 0, holder: Some(seat), extra },
        ..Row::default()
    }
}

#[inline(always)]
fn entity_row(entity: &Entity, game: &Game) -> Row {
    let flag = |flag: u8, set: bool| flag * u8::from(set);
    let mut row =
        Row { kind: entity.kind().unwrap_or_default(), pos: entity.pos, ..Row::default() };
    match &entity.body {
        Body::Monster(monster) => {
            let possessor = monster.possessor.and_then(|seat| game.state.player(seat));
            let steered = possessor.is_some_and(|player| player.steering == Some(entity.id));
            (row.heading, row.moving) = (Heading::for_walking(monster.facing), monster.walking);
            row.hp = monster.hp;
            let winding_up = match monster.windup {
                Some(_) => Detail::winding_up(monster.next_attack.wrapping_sub(1)),
                None => 0,
            };
            row.detail = Detail {
                flags: winding_up | flag(Detail::STEERED, steered),
                holder: monster.possessor,
                extra: monster.max_hp.saturating_sub(game.world.rules.monster(monster.kind).hp),
            };
        }
        Body::Projectile(flying) => {
            (row.heading, row.moving) = (flying.heading, true);
            row.detail.flags = flag(Detail::FRIENDLY, flying.side != Side::Monsters);
        }
        Body::Door(Lock { key, open }) | Body::Chest(Lock { key, open }) => {
            row.detail.flags = flag(Detail::OPEN, *open) | flag(Detail::LOCKED, key.is_some());
        }
        Body::Exit => {
            let sealed = matches!(game.state.phase, Phase::Waiting | Phase::Fighting);
            row.detail.flags = flag(Detail::LOCKED, sealed);
        }
        Body::Light { radius_tiles } => row.detail.extra = (*radius_tiles).into(),
        Body::Item(_) | Body::Gone => {}
    }
    row
}
