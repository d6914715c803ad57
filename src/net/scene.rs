//! Everything in one zone that anyone might see, gathered once a tick for all guests.

use super::{Attribute, Attributes, Row};
use crate::content::{EffectKind, MonsterId, Rules, TILE};
use crate::limits::MAX_SIGHT_TILES;
use crate::rules::{
    Body, Entity, EntityId, Instance, Inventory, Kind, Locator, Monster, Party, Player, Pos, Seat,
    Side, Who, Zone,
};
use crate::script::{Hand, Slot};

/// Marks a thing that is no longer in the scene.
pub(super) const GONE: u16 = u16::MAX;

/// Sight ends within one square's side.
const SQUARE_SIDE: u32 = (MAX_SIGHT_TILES as u32 + 1) * TILE as u32;
const SQUARES: usize = u64::BITS as usize;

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

/// The rows of one tick, without ids.
#[derive(Debug, Default)]
pub struct Scene {
    instance: Instance,
    /// In order, and parallel to `rows`.
    pub(super) who: Vec<Who>,
    pub(super) rows: Vec<Row>,
    /// Where each thing of the previous scene is in this one.
    pub(super) moved_to: Vec<u16>,
    /// One for each 64 of `rows`.
    pub(super) locators: Vec<Locator>,
    pub(super) sight_tiles: i32,
    previous_who: Vec<Who>,
    previous_rows: Vec<Row>,
    pub possessed: Vec<Possessed>,
}

#[derive(Clone, Copy, Debug)]
pub struct Possessed {
    pub by: Seat,
    pub id: EntityId,
    pub kind: MonsterId,
}

impl Scene {
    /// Moves on to the zone's latest tick. `items_of` gives a seat's confirmed items.
    pub fn update(
        &mut self,
        zone: &Zone,
        party: &Party,
        rules: &Rules,
        items_of: &dyn Fn(Seat) -> Inventory,
    ) {
        std::mem::swap(&mut self.who, &mut self.previous_who);
        std::mem::swap(&mut self.rows, &mut self.previous_rows);
        self.who.clear();
        self.rows.clear();
        self.possessed.clear();
        let mut watched = Watched([0; SQUARES]);
        for (seat, player) in party.among(zone.occupants()) {
            watched.add_around(player.pos());
            if player.placed && player.steering.is_none() {
                self.who.push(Who::Player(seat));
                self.rows.push(player_row(seat, player, &items_of(seat)));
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
            self.who.push(Who::Entity(entity.id));
            self.rows.push(entity_row(entity, zone, party, rules));
        }
        self.follow_previous(self.instance == zone.instance(), rules);
        self.instance = zone.instance();
        self.sight_tiles = rules.player.sight_tiles.into();
        self.locators.resize(self.rows.len().div_ceil(Locator::THINGS), Locator::EMPTY);
        for (locator, rows) in self.locators.iter_mut().zip(self.rows.chunks(Locator::THINGS)) {
            locator.locate(rows, |row| row.pos);
        }
    }

    /// Matches things with their earlier selves, and sets their courses. One that walks without
    /// getting anywhere counts as still, or guests would extrapolate it into the wall.
    fn follow_previous(&mut self, is_same_instance: bool, rules: &Rules) {
        let (old_who, old_rows) = (&self.previous_who, &self.previous_rows);
        self.moved_to.clear();
        self.moved_to.resize(old_who.len(), GONE);
        let mut old = if is_same_instance { 0 } else { old_who.len() };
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
}

fn player_row(seat: Seat, player: &Player, items: &Inventory) -> Row {
    let held = |hand| items.get(Slot::Hand(hand)).map(|kind| kind.0);
    let mut attributes = Attributes::default();
    attributes.set_optional(Attribute::Seat, Some(seat.0));
    attributes.set_optional(Attribute::LeftHand, held(Hand::Left));
    attributes.set_optional(Attribute::RightHand, held(Hand::Right));
    attributes.set_optional(Attribute::Class, player.class().map(|class| class.0));
    let mut status = player.hero.status;
    if player.hero.dash.steps > 0 {
        status.kinds |= EffectKind::Dash.bit();
    }
    attributes.set_status(status);
    Row {
        kind: Kind::Player,
        pos: player.pos(),
        heading: player.facing.for_walking(),
        moving: player.walking,
        hp: player.character.hp,
        attributes,
        ..Row::default()
    }
}

#[inline(always)]
fn entity_row(entity: &Entity, zone: &Zone, party: &Party, rules: &Rules) -> Row {
    let mut row =
        Row { kind: entity.kind().unwrap_or_default(), pos: entity.pos, ..Row::default() };
    match &entity.body {
        Body::Monster(monster) => {
            row.heading = monster.facing.for_walking();
            // Its last row cannot say that it is stuck, if nobody was near it then.
            row.moving =
                monster.walking && (monster.possessor.is_some() || monster.trail[0] != [0, 0]);
            row.hp = monster.hp;
            row.phase = monster.phase(rules.monster(monster.kind));
            row.attributes = monster_attributes(entity.id, monster, party, rules);
        }
        Body::Projectile(projectile) => {
            row.heading = projectile.heading;
            row.moving = true;
            row.attributes.set(Attribute::Friendly, projectile.side != Side::Monsters);
        }
        Body::Door(lock) | Body::Chest(lock) => {
            row.attributes.set(Attribute::Open, lock.open);
            let is_gate = zone.is_gate(entity);
            row.attributes.set(Attribute::Locked, lock.key.is_some() || (is_gate && !lock.open));
            row.attributes.set(Attribute::Gate, is_gate);
        }
        Body::Doorway(_) => {
            row.attributes.set(Attribute::Open, true);
            row.attributes.set(Attribute::Doorway, true);
        }
        Body::Item(stack) => row.hp = stack.count - 1,
        Body::Talker(stroll) => {
            row.heading = stroll.facing.for_walking();
            row.moving = stroll.walking;
        }
        Body::Exit => row.attributes.set(Attribute::Locked, zone.phase().seals_exits()),
        Body::Light { radius_tiles } => row.attributes.set(Attribute::LightRadius, *radius_tiles),
        Body::Warp(_) | Body::Gone => {}
    }
    row
}

#[inline(always)]
fn monster_attributes(id: EntityId, monster: &Monster, party: &Party, rules: &Rules) -> Attributes {
    let mut attributes = Attributes::default();
    let bonus_hp = monster.max_hp.saturating_sub(rules.monster(monster.kind).hp);
    attributes.set(Attribute::BonusHp, bonus_hp);
    attributes.set_status(monster.status);
    if let Some((attack, aim)) = monster.windup {
        // A monster moves on to its next attack as soon as it begins one.
        attributes.set_optional(Attribute::Windup, monster.next_attack.checked_sub(1));
        // The heading alone is too coarse to dodge by, but cheaper where little is dodged.
        if rules.attack(attack).extra_shots > 0 || !rules.classes.is_empty() {
            attributes.set(Attribute::AimOffset, aim.0.wrapping_sub(monster.facing.0));
        }
    }
    if let Some(seat) = monster.possessor {
        let is_steered = party.player(seat).is_some_and(|player| player.steering == Some(id));
        attributes.set_optional(Attribute::Possessor, Some(seat.0));
        attributes.set(Attribute::Steered, is_steered);
    }
    attributes
}
