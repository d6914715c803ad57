//! Open worlds: each player goes their own way, and levels remember.

mod fights;
mod friends;
mod memory;
mod scale;
mod secrecy;
mod warps;

use torchpass::content::{LevelId, World};
use torchpass::rules::{Heading, Input, Seat, Zone};

use crate::table::Table;

const EAST: [f64; 2] = [1.0, 0.0];
const WEST: [f64; 2] = [-1.0, 0.0];

impl Table {
    /// Players who are all placed on the first level.
    fn open(world: World, players: u8) -> Self {
        let mut table = Self::new(world, players);
        table.settle();
        table
    }

    /// Lets every journey end, and places everyone.
    fn settle(&mut self) {
        while self.game.party.seated().any(|(_, player)| !player.placed) {
            let inputs: Vec<_> = self.game.party.seats().iter().map(Input::Place).collect();
            self.game.advance(&inputs);
        }
    }

    fn level(&self, seat: u8) -> u8 {
        self.player(seat).character.level.0
    }

    fn zone(&self, level: u8) -> &Zone {
        self.game.zones.get(LevelId(level)).expect("someone is on the level")
    }

    /// Walks a player until something takes it off its level, and lets it arrive.
    #[track_caller]
    fn walk_out(&mut self, seat: u8, heading: Heading) {
        let visit = self.player(seat).visit;
        self.game.advance(&[Input::Walk(Seat(seat), heading)]);
        self.run_until(10_000, |table| table.player(seat).visit != visit);
        self.settle();
        self.run(400);
    }
}
