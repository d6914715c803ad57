//! Monsters wander, notice by sight, find paths and fight back, each kind in its own way.

use std::collections::BTreeSet;

use torchpass::content::{MonsterId, Object, Shape};
use torchpass::rules::{Event, Heading, Input, Request, Seat};

use crate::moves::RIGHT;
use crate::support::{Room, ascii_level, map_world, world_of};
use crate::table::{EAST, Table, hall, still_world, wave_of_rats};

fn duel(symbol: char) -> Table {
    let symbol_at = |x, y| match (x, y) {
        (4, 8) => '@',
        (13, 8) => symbol,
        _ => '.',
    };
    Table::new(world_of(&[&hall(17, symbol_at)]), 1)
}

#[test]
fn there_are_melee_ranged_and_area_monsters_and_a_boss_with_several_attacks() {
    for (symbol, shapes, is_close) in [
        ('s', &[Shape::Hitscan][..], true),
        ('a', &[Shape::Projectile], false),
        ('b', &[Shape::Area], false),
        ('W', &[Shape::Projectile, Shape::Area], false),
    ] {
        let mut table = duel(symbol);
        table.run_until(10_000, |table| table.hp(0) < 100);
        let distance = table.monsters()[0].0.distance(table.player(0).pos());
        assert_eq!(distance < 2 * 1024, is_close, "{symbol}");
        table.character(0).hp = 10_000;
        let used: Vec<_> = (table.run(20_000).into_iter())
            .filter_map(
                |it| if let Event::Struck { attack, .. } = it { Some(attack) } else { None },
            )
            .map(|attack| table.game.world.rules.attack(attack).shape)
            .collect();
        assert!(used.iter().all(|it| shapes.contains(it)), "{symbol}: {used:?}");
        assert!(shapes.iter().all(|it| used.contains(it)), "{symbol}: {used:?}");
    }
}

#[test]
fn a_player_who_steps_away_during_a_wind_up_is_missed() {
    for symbol in ['s', 'a', 'b'] {
        let mut table = duel(symbol);
        table.run_until(10_000, |table| table.monsters()[0].1.windup.is_some());
        table.game.advance(&[Input::Walk(Seat(0), Heading(if symbol == 's' { 128 } else { 64 }))]);
        table.run(1200);
        assert_eq!(table.hp(0), 100, "{symbol}");
    }
}

#[test]
fn a_monster_wanders_until_it_sees_a_player_and_then_comes_for_it() {
    let mut table = Table::new(world_of(&["#@+....r....#"]), 1);
    let mut visited = BTreeSet::new();
    for _ in 0..120 {
        table.run(500);
        let (pos, rat) = table.monsters()[0];
        assert!(rat.last_saw.is_none() && !table.game.zones.only().terrain().blocks(pos.tile()));
        visited.insert(pos.tile());
    }
    assert!(visited.len() >= 4 && table.hp(0) == 100, "{visited:?}");
    table.ask(0, Request::Open(table.target(0))).unwrap();
    table.run_until(5000, |table| table.hp(0) < 100);
}

#[test]
fn a_monster_follows_a_player_round_corners() {
    let map = "
        ###########
        #....r...@#
        #########.#
        #.........#
        ###########";
    let mut table = Table::new(world_of(&[map]), 1);
    table.run(400);
    for (heading, duration_ms) in [(64, 550), (128, 1900)] {
        table.game.advance(&[Input::Walk(Seat(0), Heading(heading))]);
        table.run(duration_ms);
    }
    table.game.advance(&[Input::Stop(Seat(0))]);
    table.run_until(8000, |table| table.hp(0) < 100);
}

#[test]
fn a_wave_finds_its_way_through_a_maze_on_foot() {
    let map = "
        #########
        #@#...#.#
        #.#.#.#.#
        #...#...#
        #########";
    let mut world = world_of(&[map]);
    world.levels[0].waves = vec![wave_of_rats(1, 0)];
    let mut table = Table::new(world, 1);
    table.run_until(2000, |table| !table.monsters().is_empty());
    assert!(table.run_until(5000, |table| table.hp(0) < 100) > 2500);
}

#[test]
fn a_monster_that_is_shot_from_afar_fights_back() {
    let mut table = Table::new(world_of(&["#@........s#"]), 1);
    table.hand_over(0, "bow", RIGHT);
    table.shoot(0, EAST).unwrap();
    table.run_until(6000, |table| table.wounds() == [18] && table.hp(0) < 100);
}

#[test]
fn a_monster_with_a_respawn_time_comes_back_whole() {
    let mut world = still_world(&[]);
    let rat = Object::Monster { kind: MonsterId(0), respawn_ms: 3000 };
    world.levels.push(ascii_level("den", "#@r#", &[('r', rat)]));
    let mut table = Table::new(world, 1);
    table.hand_over(0, "sword", RIGHT);
    table.shoot(0, EAST).unwrap();
    assert_eq!(table.run_until(4000, |table| table.wounds() == [0]), 3000);
}

#[test]
fn monsters_are_never_party_members() {
    let room = Room::new(1, &map_world("#@.rsGT#")).with_players(2);
    assert_eq!(Vec::from_iter(room.view(2).party.iter().map(|row| row.net_id)), [1, 2]);
    assert_eq!(room.seen(2, "rat")[0].net_id, None);
}
