//! The rules with no network, and small changes to worlds.

use std::rc::Rc;

use torchpass::content::{Attack, Group, Monster, MonsterId, Wave, World};
use torchpass::handover::Incarnation;
use torchpass::rules::{
    self, Arrival, Body, Entity, Event, Game, Heading, Input, Kind, Player, Pos, Refusal, Request,
    Seat, Shot, TICK_MS, Target,
};
use torchpass::script::{NetId, Slot};

use crate::support::world_of;

pub const EAST: Heading = Heading(0);

pub fn monster<'a>(world: &'a mut World, name: &str) -> &'a mut Monster {
    world.rules.monsters.iter_mut().find(|it| it.name == name).unwrap()
}

pub fn attack<'a>(world: &'a mut World, name: &str) -> &'a mut Attack {
    world.rules.attacks.iter_mut().find(|it| it.name == name).unwrap()
}

/// A world whose hostile monsters neither move nor attack.
pub fn still_world(maps: &[&str]) -> World {
    let mut world = world_of(maps);
    for kind in world.rules.monsters.iter_mut().filter(|kind| !kind.friendly) {
        kind.speed = 0;
        kind.attacks.clear();
    }
    world
}

pub fn wave_of_rats(count: u16, per_player_percent: u16) -> Wave {
    Wave {
        delay_ms: 1000,
        groups: vec![Group { monster: MonsterId(0), count, per_player_percent }],
    }
}

/// A walled square whose inner tiles come from `symbol_at`.
pub fn hall(side: usize, symbol_at: impl Fn(usize, usize) -> char) -> String {
    let is_wall = |place: usize| place == 0 || place == side - 1;
    let tile = |x, y| if is_wall(x) || is_wall(y) { '#' } else { symbol_at(x, y) };
    (0..side).map(|y| (0..side).map(|x| tile(x, y)).collect::<String>() + "\n").collect()
}

pub fn arrival(seat: u8) -> Arrival {
    let (net_id, name) = (NetId::from(seat), format!("user{seat}"));
    Arrival { net_id, incarnation: Incarnation(seat.into()), user_id: Some(name.clone()), name }
}

/// A game in which each player's netId is its seat, which is given as a plain number.
pub struct Table {
    pub game: Game,
    requests: u32,
}

impl Table {
    pub fn new(world: World, players: u8) -> Self {
        Self::seeded(world, players, 1)
    }

    pub fn seeded(world: World, players: u8, seed: u8) -> Self {
        world.check().unwrap();
        let mut game = Game::new(Rc::new(world), 1, [seed; 16]);
        for seat in 0..players {
            game.advance(&[Input::Join(arrival(seat)), Input::Place(Seat(seat))]);
        }
        Self { game, requests: 0 }
    }

    pub fn now_ms(&self) -> u64 {
        u64::from(self.game.tick() * TICK_MS)
    }

    /// Returns what happened meanwhile.
    pub fn run(&mut self, duration_ms: u32) -> Vec<Event> {
        let tick = |_| {
            self.game.advance(&[]);
            self.game.events().to_vec()
        };
        (0..duration_ms / TICK_MS).flat_map(tick).collect()
    }

    #[track_caller]
    pub fn run_until(&mut self, limit_ms: u64, is_done: impl Fn(&Self) -> bool) -> u64 {
        let start_ms = self.now_ms();
        while !is_done(self) {
            assert!(self.now_ms() - start_ms < limit_ms, "not done in {limit_ms} ms");
            self.game.advance(&[]);
        }
        self.now_ms() - start_ms
    }

    /// Runs one tick with one request in it.
    pub fn ask(&mut self, seat: u8, request: Request) -> Result<(), Refusal> {
        self.requests += 1;
        let (visit, seat) = (self.player(seat).visit as u8, Seat(seat));
        self.game.advance(&[Input::Request { seat, number: self.requests, visit, request }]);
        self.game.events().iter().try_for_each(|event| match event {
            Event::Refused { refusal, .. } => Err(*refusal),
            _ => Ok(()),
        })
    }

    /// An honest shot with no lag, for the next tick.
    pub fn shot(&self, seat: u8, aim: Heading) -> Shot {
        Shot { origin: self.player(seat).pos(), aim, seen_ms: self.now_ms() + u64::from(TICK_MS) }
    }

    pub fn shoot(&mut self, seat: u8, aim: Heading) -> Result<(), Refusal> {
        self.ask(seat, Request::Shoot(self.shot(seat, aim)))
    }

    pub fn player(&self, seat: u8) -> &Player {
        self.game.party.player(Seat(seat)).unwrap()
    }

    pub fn character(&mut self, seat: u8) -> &mut rules::Character {
        &mut self.game.party.player_mut(Seat(seat)).unwrap().character
    }

    pub fn hp(&self, seat: u8) -> u16 {
        self.player(seat).character.hp
    }

    pub fn put(&mut self, seat: u8, x: f64, y: f64) {
        self.character(seat).pos = Pos::from_tiles(x, y);
    }

    pub fn hand_over(&mut self, seat: u8, item: &str, slot: Slot) {
        let kind = self.game.world.rules.item_named(item).unwrap();
        self.character(seat).sheet.items.set(slot, Some(kind));
    }

    pub fn monsters(&self) -> Vec<(Pos, rules::Monster)> {
        let entities = self.game.zones.only().entities().iter();
        entities.filter_map(|entity| Some((entity.pos, *entity.monster()?))).collect()
    }

    /// The hp that each living monster has lost.
    pub fn wounds(&self) -> Vec<u16> {
        self.monsters().iter().map(|(_, monster)| monster.max_hp - monster.hp).collect()
    }

    /// The names of the items on the ground.
    pub fn loot(&self) -> Vec<&str> {
        let name = |entity: &Entity| match entity.body {
            Body::Item(stack) => Some(&*self.game.world.rules.item(stack.kind).name),
            _ => None,
        };
        self.game.zones.only().entities().iter().filter_map(name).collect()
    }

    /// Names the entity that is `index`th in the level's order.
    pub fn target(&self, index: usize) -> Target {
        let entity = &self.game.zones.only().entities()[index];
        Target { kind: entity.kind().unwrap_or(Kind::Player), pos: entity.pos }
    }
}
