//! A hitscan is judged against what the shooter saw, up to 250 ms ago.

use torchpass::content::{TILE, World};
use torchpass::rules::{Heading, Pos, Request};
use torchpass::script::{Action, Hand};

use crate::moves::{RIGHT, pick_up};
use crate::support::{Conditions, Room, compile};
use crate::table::{Table, attack, hall, monster, still_world};

/// A fast rat that cannot die, and a beam too thin to hit it a tick late.
fn gallery() -> World {
    let symbol_at = |x, y| match (x, y) {
        (8, 8) => '@',
        (8, 7) => 'w',
        (3, 3) => 'r',
        _ => '.',
    };
    let mut world = still_world(&[&hall(17, symbol_at)]);
    let rat = monster(&mut world, "rat");
    (rat.hp, rat.speed) = (60_000, 8 * TILE);
    let beam = attack(&mut world, "beam");
    (beam.hit_radius, beam.range) = (TILE / 4, 12 * TILE);
    world
}

/// Whether a shot that claims one age hits a crossing rat, if it is aimed where the rat was at another.
fn hits(claimed_ms: u64, aimed_ms: usize) -> bool {
    let mut table = Table::new(gallery(), 1);
    table.hand_over(0, "wand", RIGHT);
    table.run(2000);
    let rat = table
        .game
        .zones
        .only_mut()
        .state
        .entities
        .iter_mut()
        .find(|it| it.monster().is_some())
        .unwrap();
    rat.pos = Pos::from_tiles(4.5, 3.5);
    let rat = rat.monster_mut().unwrap();
    (rat.facing, rat.walking, rat.thinks_at) = (Heading(0), true, u32::MAX);
    let step = |_| {
        table.run(50);
        table.monsters()[0].0
    };
    let trail: Vec<_> = (0..14).map(step).collect();
    let aim = Heading::of(trail[trail.len() - aimed_ms / 50] - table.player(0).pos()).unwrap();
    let mut shot = table.shot(0, aim);
    shot.seen_ms -= claimed_ms;
    table.ask(0, Request::Shoot(shot)).unwrap();
    table.wounds() == [12]
}

#[test]
fn a_target_is_hit_where_the_shooter_saw_it_and_not_where_it_is() {
    for age_ms in [100, 150, 200, 250] {
        assert!(hits(age_ms, age_ms as usize) && !hits(age_ms, 50), "{age_ms} ms");
    }
}

#[test]
fn no_target_is_rewound_by_more_than_250_ms() {
    assert!(!hits(300, 300) && !hits(600, 600) && hits(600, 250));
}

#[test]
fn a_guest_100_ms_away_hits_the_running_rat_that_it_aims_at() {
    let mut world = gallery();
    monster(&mut world, "rat").speed = 6 * TILE;
    attack(&mut world, "beam").hit_radius = TILE / 2;
    let conditions = Conditions::round_trip(100, 0.0);
    let mut room = Room::new(1, &compile(&world)).with_conditions(conditions).with_players(2);
    pick_up(&mut room, 2, "wand", Hand::Right);
    for round in 0..40 {
        room.act(2, Action::Move { dir: [[1.0, 0.0], [-1.0, 0.0]][round / 2 % 2] });
        room.run(450);
        room.act(2, Action::Attack { aim: None });
    }
    room.run(500);
    let hits = room.events(2, "hit").len();
    assert!(hits >= 38, "{hits} of 40");
}
