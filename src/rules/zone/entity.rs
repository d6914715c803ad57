//! Everything in a level that is not a player.

use serde::{Deserialize, Serialize};

use crate::content::{self, AttackId, ItemId, LevelId, MonsterId, Rules, World, ranges};
use crate::limits::MAX_PARTY;
use crate::rules::dice::scramble;
use crate::rules::{
    EntityId, Heading, PlacementId, Pos, REWIND_TICKS, Seat, Seats, Stack, Status, Stroll, slowed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub id: EntityId,
    pub pos: Pos,
    /// Which of the level's objects it came from.
    pub placement: Option<PlacementId>,
    pub body: Body,
}

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Monster(Monster),
    Item(Stack),
    Door(Lock),
    Chest(Lock),
    Exit,
    Light {
        radius_tiles: u8,
    },
    Projectile(Projectile),
    /// A warp to this level.
    Warp(LevelId),
    /// Someone or something to talk to. Its object says who.
    Talker(Stroll),
    /// The place of a door whose `when` does not hold. Guests are told of it, since their maps have a
    /// wall there until they are.
    Doorway(Lock),
    /// Removed at the end of this tick, so that indices hold until then.
    Gone,
}

/// The state of a door or a chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub key: Option<ItemId>,
    pub open: bool,
}

/// A monster, or a thing to possess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monster {
    pub kind: MonsterId,
    /// Keys its dice. It follows from where the monster came from. Its id would not do, since that
    /// depends on how many things were made before it, in sight or not.
    pub origin: u32,
    pub hp: u16,
    pub max_hp: u16,
    pub facing: Heading,
    pub walking: bool,
    /// Its last step ran into a wall.
    pub blocked: bool,
    pub thinks_at: u32,
    /// The tick on which it may attack again.
    pub ready_at: u32,
    /// The tick on which an idle monster picks a new direction, or one of a wave gives up its path.
    pub replans_at: u32,
    /// Where among its kind's attacks it starts to look for the next.
    pub next_attack: u8,
    /// The attack that lands when it next thinks, and its aim.
    pub windup: Option<(AttackId, Heading)>,
    /// Where it last saw a target.
    pub last_saw: Option<Pos>,
    /// It came in a wave, and needs no sight to find the party.
    pub in_wave: bool,
    /// Those who share its xp.
    pub hurt_by: Seats,
    pub possessor: Option<Seat>,
    /// Its latest steps, newest first, for judging a shot by what the shooter saw.
    pub trail: [[i16; 2]; REWIND_TICKS - 1],
    pub status: Status,
}

/// An attack in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Projectile {
    pub attack: AttackId,
    pub heading: Heading,
    pub range_left: i32,
    pub side: Side,
}

/// Whose attack it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Monsters,
    /// The party's, to the credit of this seat while its player stays.
    Party(Option<Seat>),
}

/// What sort of thing something is, as far as a guest can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Player,
    Monster(MonsterId),
    Item(ItemId),
    Door,
    Chest,
    Exit,
    Light,
    Projectile(AttackId),
    Warp(LevelId),
    /// Every player has the map, which says the rest.
    Talker(PlacementId),
}

impl Side {
    /// The seat that gets the credit for a hit.
    pub fn shooter(self) -> Option<Seat> {
        match self {
            Self::Party(seat) => seat,
            Self::Monsters => None,
        }
    }
}

impl Monster {
    #[inline(always)]
    pub fn new(kind: MonsterId, origin: u32, rules: &Rules, tick: u32) -> Self {
        let hp = rules.monster(kind).hp;
        // Up to seven ticks from now, so that monsters made together do not all think together.
        let thinks_at = tick + (scramble(origin) >> 29);
        Self { kind, origin, hp, max_hp: hp, thinks_at, ..Self::default() }
    }

    /// How many of its kind's phases have begun. One that is possessed has none.
    #[inline(always)]
    pub fn phase(&self, kind: &content::Monster) -> u8 {
        if kind.phases.is_empty() || self.possessor.is_some() {
            0
        } else {
            kind.phase_at(self.hp, self.max_hp)
        }
    }

    #[inline(always)]
    pub fn speed(&self, rules: &Rules) -> i32 {
        let kind = rules.monster(self.kind);
        let is_usual = kind.phases.is_empty() && self.status.slow_percent == 0;
        if is_usual { kind.speed } else { self.unusual_speed(kind) }
    }

    fn unusual_speed(&self, kind: &content::Monster) -> i32 {
        slowed(kind.speed_in(self.phase(kind)), self.status.slow_percent)
    }

    #[inline(always)]
    pub fn attacks<'a>(&self, rules: &'a Rules) -> &'a [AttackId] {
        let kind = rules.monster(self.kind);
        kind.attacks_in(self.phase(kind))
    }

    /// Whether it is against the party.
    #[inline]
    pub fn is_hostile(&self, rules: &Rules) -> bool {
        self.possessor.is_none() && !rules.monster(self.kind).friendly
    }

    /// Where it was before its latest `steps`, if it is at `pos` now.
    #[inline]
    pub(in crate::rules) fn rewound(&self, mut pos: Pos, steps: usize) -> Pos {
        for &[x, y] in &self.trail[..steps] {
            pos = pos - Pos { x: x.into(), y: y.into() };
        }
        pos
    }
}

impl Entity {
    #[inline(always)]
    pub fn kind(&self) -> Option<Kind> {
        Some(match &self.body {
            Body::Monster(monster) => Kind::Monster(monster.kind),
            Body::Item(stack) => Kind::Item(stack.kind),
            Body::Door(_) | Body::Doorway(_) => Kind::Door,
            Body::Chest(_) => Kind::Chest,
            Body::Exit => Kind::Exit,
            Body::Talker(_) => Kind::Talker(self.placement?),
            Body::Light { .. } => Kind::Light,
            Body::Projectile(projectile) => Kind::Projectile(projectile.attack),
            Body::Warp(to) => Kind::Warp(*to),
            Body::Gone => return None,
        })
    }

    pub fn monster(&self) -> Option<&Monster> {
        if let Body::Monster(monster) = &self.body { Some(monster) } else { None }
    }

    pub fn monster_mut(&mut self) -> Option<&mut Monster> {
        if let Body::Monster(monster) = &mut self.body { Some(monster) } else { None }
    }

    pub fn is_possessed_by(&self, seat: Seat) -> bool {
        self.monster().is_some_and(|monster| monster.possessor == Some(seat))
    }

    pub(super) fn is_valid(&self, world: &World) -> bool {
        let rules = &world.rules;
        let is_attack = |id: AttackId| id.index() < rules.attacks.len();
        let is_seat = |seat: Seat| seat.index() < MAX_PARTY;
        let body_is_valid = match &self.body {
            Body::Monster(monster) => {
                monster.kind.index() < rules.monsters.len()
                    && monster.windup.is_none_or(|(attack, _)| is_attack(attack))
                    && monster.possessor.is_none_or(is_seat)
                    && monster.last_saw.is_none_or(Pos::is_sane)
            }
            Body::Item(stack) => stack.is_valid(rules),
            Body::Talker(_) => self.placement.is_some(),
            Body::Door(lock) | Body::Doorway(lock) | Body::Chest(lock) => {
                lock.key.is_none_or(|key| key.index() < rules.items.len())
            }
            Body::Projectile(projectile) => {
                is_attack(projectile.attack)
                    && ranges::PROJECTILE_SPEED.contains(&rules.attack(projectile.attack).speed)
                    && ranges::RANGE.contains(&projectile.range_left)
                    && projectile.side.shooter().is_none_or(is_seat)
            }
            Body::Exit | Body::Light { .. } => true,
            Body::Warp(to) => to.index() < world.levels.len(),
            Body::Gone => false,
        };
        body_is_valid && self.pos.is_sane()
    }
}
