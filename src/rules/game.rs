//! One tick of the game, in order.

use std::rc::Rc;

use super::level::Level;
use super::sight::SightCache;
use super::{Body, Event, Fov, Input, Pos, Refusal, Request, Seat, State, Terrain};
use crate::content::World;

/// How many refusals a player's state keeps for the next owner to repeat.
pub(super) const REFUSALS_KEPT: usize = 8;

pub(super) type Outcome = Result<(), Refusal>;

/// A [`State`], with the level and the caches that follow from it and its world.
#[derive(Clone, Debug)]
pub struct Game {
    pub state: State,
    pub world: Rc<World>,
    pub(super) level: Level,
    pub(super) sight: SightCache,
    pub(super) events: Vec<Event>,
}

impl Game {
    /// A new campaign, on the world's first level.
    pub fn new(world: Rc<World>, campaign: u64, secret: [u8; 16]) -> Self {
        Self::starting_on(world, State { campaign, secret, ..State::default() }, 0)
    }

    /// Enters `level` afresh with the characters of `state`.
    pub fn starting_on(world: Rc<World>, state: State, level: u8) -> Self {
        let mut game = Self::around(world, state);
        game.enter_level(level);
        game
    }

    pub(super) fn around(world: Rc<World>, state: State) -> Self {
        let (level, sight) = (Level::default(), SightCache::default());
        Self { state, world, level, sight, events: Vec::new() }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.level.terrain
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The tiles that can be seen from `eye`.
    pub fn fov(&mut self, eye: Pos) -> &Fov {
        self.sight.fov(&self.level.terrain, eye.tile(), self.world.rules.player.sight_tiles)
    }

    /// Sight is symmetric, but a player's is always cached: pass the party's end as `eye`.
    pub(super) fn sees(&mut self, eye: Pos, thing: Pos) -> bool {
        self.fov(eye).contains(thing.tile())
    }

    /// Runs one tick. Inputs that make no sense are ignored, so a journal needs no checking.
    pub fn advance(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.state.tick += 1;
        for input in inputs {
            self.apply(input);
        }
        if !self.state.phase.is_over() {
            self.run_players();
            self.run_monsters();
            self.run_projectiles();
            self.run_respawns();
        }
        self.run_absences();
        self.state.entities.retain(|entity| !matches!(entity.body, Body::Gone));
        self.run_match();
    }

    fn apply(&mut self, input: &Input) {
        match *input {
            Input::Walk(seat, heading) => self.set_course(seat, Some(heading)),
            Input::Stop(seat) => self.set_course(seat, None),
            Input::CatchUp(seat, heading) => self.walk(seat, heading),
            Input::Report(seat, pos) => self.report(seat, pos),
            Input::Request { seat, number, visit, request } => {
                self.answer(seat, number, visit, request);
            }
            Input::Join(ref arrival) => self.join(arrival),
            Input::Place(seat) => self.place(seat),
            Input::Leave(seat) => self.leave(seat),
        }
    }

    /// Applies a request at most once, however often it is sent.
    fn answer(&mut self, seat: Seat, number: u32, visit: u8, request: Request) {
        match self.state.player_mut(seat) {
            Some(player) if number > player.applied => player.applied = number,
            _ => return,
        }
        let outcome = self.may_ask(seat, visit, request).and_then(|()| self.grant(seat, request));
        if let (Err(refusal), Some(player)) = (outcome, self.state.player_mut(seat)) {
            if player.refusals.len() >= REFUSALS_KEPT {
                player.refusals.remove(0);
            }
            player.refusals.push((number, refusal));
            self.events.push(Event::Refused { seat, number, refusal });
        }
    }

    fn may_ask(&self, seat: Seat, visit: u8, request: Request) -> Outcome {
        let player = self.state.player(seat).ok_or(Refusal::NotPlaced)?;
        match request {
            Request::Exchange(..) | Request::Stow(_) => Ok(()),
            _ if visit != self.state.visit as u8 => Err(Refusal::OtherLevel),
            Request::NewMatch => Ok(()),
            _ if self.state.phase.is_over() => Err(Refusal::MatchOver),
            _ if !player.placed => Err(Refusal::NotPlaced),
            _ if !player.is_up() => Err(Refusal::Down),
            _ => Ok(()),
        }
    }

    fn grant(&mut self, seat: Seat, request: Request) -> Outcome {
        match request {
            Request::Shoot(shot) => self.shoot(seat, shot),
            Request::Rest => self.rest(seat),
            Request::PickUp(target, hand) => self.pick_up(seat, target, hand),
            Request::Drop(slot) => self.drop_item(seat, slot),
            Request::Exchange(first, second) => self.exchange(seat, first, second),
            Request::Stow(hand) => self.stow(seat, hand),
            Request::Use(slot) => self.use_item(seat, slot),
            Request::Give(friend, slot) => self.give(seat, friend, slot),
            Request::Open(target) => self.open(seat, target),
            Request::Close(target) => self.close(seat, target),
            Request::Revive(friend) => self.revive(seat, friend),
            Request::Possess(target) => self.possess(seat, target),
            Request::Release(target) => self.release(seat, target),
            Request::NewMatch => self.ask_for_new_match(),
        }
    }

    /// The player whose request is being answered.
    pub(super) fn asker(&mut self, seat: Seat) -> Result<&mut super::Player, Refusal> {
        self.state.player_mut(seat).ok_or(Refusal::NotPlaced)
    }
}
