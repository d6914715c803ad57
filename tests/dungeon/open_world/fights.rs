//! Waves belong to their level, and a fall ends nothing for the others.

use torchpass::content::World;
use torchpass::rules::{Heading, Input, Phase, Seat};
use torchpass::script::MatchPhase;

use super::EAST;
use crate::support::{Room, compile, open_world};
use crate::table::{self, Table, attack, monster, wave_of_rats};

/// The rats of the pit's waves neither move nor bite.
fn pit_world() -> World {
    let mut world = open_world(&["#@1#", "#0.@>.......#"]);
    world.levels[1].waves = vec![wave_of_rats(2, 100), wave_of_rats(1, 0)];
    let rat = monster(&mut world, "rat");
    (rat.speed, rat.attacks) = (0, Vec::new());
    world
}

fn fall(table: &mut Table, seat: u8) {
    table.character(seat).hp = 0;
}

fn beat_the_wave(table: &mut Table) {
    for zone in table.game.zones.iter_mut() {
        zone.state.entities.retain(|entity| entity.monster().is_none());
    }
    table.run(50);
}

#[test]
fn waves_begin_when_someone_enters_and_are_scaled_to_those_who_are_there() {
    for (entering, rats) in [(1, 2), (3, 6)] {
        let mut world = pit_world();
        world.levels[1].waves[0].delay_ms = 5000;
        let mut table = Table::open(world, 4);
        table.run(20_000);
        (0..entering).for_each(|seat| table.walk_out(seat, table::EAST));
        assert_eq!(table.zone(1).phase(), Phase::Waiting);
        table.run(5000);
        assert_eq!(
            (table.zone(1).wave_monsters(), table.zone(0).phase()),
            (rats, Phase::Exploring)
        );
    }
}

#[test]
fn waves_seal_the_exit_and_no_warp_and_a_fight_waits_for_whoever_comes_next() {
    let mut table = Table::open(pit_world(), 1);
    table.walk_out(0, table::EAST);
    table.game.advance(&[Input::Walk(Seat(0), table::EAST)]);
    table.run(3000);
    assert_eq!((table.level(0), table.zone(1).phase()), (1, Phase::Fighting));
    table.walk_out(0, Heading(128));
    table.run(60_000);
    table.walk_out(0, table::EAST);
    assert_eq!((table.zone(1).phase(), table.zone(1).wave_monsters()), (Phase::Fighting, 2));
}

#[test]
fn the_fallen_wait_while_a_friend_fights_on_and_get_up_when_the_wave_is_beaten() {
    let mut table = Table::open(pit_world(), 2);
    (0..2).for_each(|seat| table.walk_out(seat, table::EAST));
    table.run(2000);
    fall(&mut table, 0);
    table.run(20_000);
    assert_eq!((table.level(0), table.hp(0)), (1, 0));
    beat_the_wave(&mut table);
    assert_eq!((table.level(0), table.hp(0)), (1, 50));
}

#[test]
fn if_everyone_there_falls_the_waves_start_over_and_the_fallen_wake_on_the_first_level() {
    let mut table = Table::open(pit_world(), 3);
    (0..2).for_each(|seat| table.walk_out(seat, table::EAST));
    table.run(2000);
    beat_the_wave(&mut table);
    table.run(2000);
    assert_eq!((table.zone(1).state.waves.wave, table.zone(1).wave_monsters()), (1, 1));
    (0..2).for_each(|seat| fall(&mut table, seat));
    table.run_until(5000, |table| table.level(0) == 0 && table.level(1) == 0);
    table.settle();
    assert_eq!([0, 1, 2].map(|seat| table.hp(seat)), [100; 3]);

    table.walk_out(2, table::EAST);
    let pit = table.zone(1);
    assert_eq!((pit.phase(), pit.state.waves.wave, pit.wave_monsters()), (Phase::Waiting, 0, 0));
}

#[test]
fn beaten_waves_stay_beaten_and_end_nothing() {
    let mut table = Table::open(pit_world(), 1);
    table.walk_out(0, table::EAST);
    for _ in 0..2 {
        table.run(2000);
        beat_the_wave(&mut table);
    }
    table.run(40_000);
    assert_eq!((table.level(0), table.zone(1).phase()), (1, Phase::Exploring));
    fall(&mut table, 0);
    table.run_until(5000, |table| table.level(0) == 0);
    table.settle();
    table.walk_out(0, table::EAST);
    assert_eq!(table.zone(1).phase(), Phase::Exploring);
}

#[test]
fn each_player_is_shown_its_own_levels_match_and_nobody_a_result() {
    let mut world = open_world(&["#@1#", "#0.@.......#"]);
    world.levels[1].waves = vec![wave_of_rats(2, 0)];
    attack(&mut world, "bite").damage = 60;
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.travel(2, EAST, 1);
    let phase = |room: &Room, net_id| room.view(net_id).r#match.unwrap().phase;
    room.run_until(3000, |room| phase(room, 2) == MatchPhase::Fighting);
    assert_eq!(phase(&room, 1), MatchPhase::Exploring);
    room.run_until(20_000, |room| room.level(2) == 0 && room.is_ready());
    assert_eq!((room.me(2).hp, phase(&room, 2)), (100, MatchPhase::Exploring));
    assert!(room.events(1, "wave").is_empty());
    assert!(room.events(1, "result").is_empty() && room.events(2, "result").is_empty());
}
