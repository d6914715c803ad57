//! Waves, victory, the wipe and the next match.

use serde_json::json;
use torchpass::rules::{Input, Phase, Seat};
use torchpass::script::{Action, Hand, MatchPhase, MatchView};

use crate::moves::{assert_refused, id_of, pick_up, try_to, walk};
use crate::support::{Room, compile, world_of};
use crate::table::{EAST, Table, attack, monster, still_world, wave_of_rats};

fn state_of(room: &Room) -> MatchView {
    room.view(2).r#match.unwrap()
}

#[test]
fn a_wave_and_a_boss_are_scaled_to_the_party() {
    for (players, rats, boss_hp) in [(1, 4, 900), (2, 6, 1530), (4, 10, 2790)] {
        let mut world = still_world(&["#@W........#"]);
        world.levels[0].waves = vec![wave_of_rats(4, 50)];
        let mut table = Table::new(world, players);
        table.shoot(0, EAST).unwrap();
        table.run(1500);
        assert_eq!(
            (table.game.zones.only().wave_monsters(), table.monsters()[0].1.max_hp),
            (rats, boss_hp)
        );
    }
}

#[test]
fn the_exit_is_sealed_until_the_waves_are_beaten() {
    let mut world = still_world(&["#@>#", "#@#"]);
    world.levels[0].waves = vec![wave_of_rats(1, 0)];
    let mut table = Table::new(world, 1);
    table.game.advance(&[Input::Walk(Seat(0), EAST)]);
    table.run(10_000);
    assert_eq!(
        (table.game.zones.only().level().0, table.game.zones.only().phase()),
        (0, Phase::Fighting)
    );
}

#[test]
fn a_level_without_waves_has_no_wipe() {
    let mut table = Table::new(world_of(&["#@#"]), 2);
    (0..2).for_each(|seat| table.character(seat).hp = 0);
    table.run_until(5000, |table| table.hp(0) == 100 && table.hp(1) == 100);
    assert_eq!((table.game.zones.only().phase(), table.player(0).visit), (Phase::Exploring, 1));
}

#[test]
fn beating_every_wave_is_a_victory_and_a_new_match_keeps_only_the_characters() {
    let mut world = world_of(&["#$@T.........#"]);
    world.levels[0].waves = vec![wave_of_rats(1, 0), wave_of_rats(2, 0)];
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    pick_up(&mut room, 2, "gem", Hand::Left);
    assert_refused(&mut room, 2, Action::NewMatch, "matchRunning");
    let turret = id_of(&room, 2, "turret");
    try_to(&mut room, 2, Action::Possess { entity: turret }).unwrap();
    while state_of(&room).phase != MatchPhase::Victory {
        assert!(room.now_ms < 60_000);
        room.act(2, Action::Attack { aim: None });
        room.run(100);
    }
    let wave = |wave| json!({ "wave": wave, "waves": 2 });
    assert_eq!(room.events(1, "wave"), [wave(1), wave(2)]);
    assert_eq!(room.events(2, "result"), [json!({ "outcome": "victory", "score": 30 })]);
    assert_eq!((room.row(1).score, room.row(2).score), (0, 30));
    assert_refused(&mut room, 2, Action::Rest, "matchOver");

    try_to(&mut room, 2, Action::NewMatch).unwrap();
    let asked = room.view(1).r#match.unwrap();
    assert_eq!(
        (asked.phase, asked.called_by, asked.seconds_left),
        (MatchPhase::Victory, Some(2), 5)
    );
    room.run(3000);
    try_to(&mut room, 2, Action::NewMatch).unwrap();
    room.run_until(2500, |room| state_of(room).phase != MatchPhase::Victory && room.is_ready());
    let next = state_of(&room);
    assert_eq!((next.phase, next.wave, next.score), (MatchPhase::Waiting, 1, 0));
    assert_eq!((room.row(2).score, room.row(2).xp, room.items(2)), (0, 30, vec!["gem".into()]));
    assert!(room.me(2).possessions.is_empty() && room.seen(1, "turret")[0].possessable);
}

#[test]
fn the_others_get_three_seconds_and_a_name_when_one_player_runs_to_the_exit() {
    let mut room = Room::new(1, &compile(&world_of(&["#@>#", "#@#"]))).with_players(2);
    room.act(2, Action::Move { dir: [1.0, 0.0] });
    let seen_by_other = |room: &Room| room.view(1).r#match.unwrap();
    room.run_until(2000, |room| seen_by_other(room).phase == MatchPhase::Leaving);
    assert_eq!((seen_by_other(&room).called_by, seen_by_other(&room).seconds_left), (Some(2), 3));
    let waited_ms = room.run_until(6000, |room| seen_by_other(room).level == 1);
    assert!(waited_ms > 2500, "{waited_ms} ms");
}

#[test]
fn a_party_that_has_all_fallen_is_wiped_and_starts_again_on_the_first_level() {
    let mut world = world_of(&["#@>#", "#@.......#"]);
    world.levels[1].waves = vec![wave_of_rats(2, 0)];
    attack(&mut world, "bite").damage = 60;
    monster(&mut world, "rat").hp = 500;
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    walk(&mut room, 2, [1.0, 0.0], 500);
    room.run_until(20_000, |room| state_of(room).phase == MatchPhase::Wipe);
    assert_eq!(room.events(2, "result"), [json!({ "outcome": "wipe", "score": 0 })]);
    assert!(state_of(&room).seconds_left > 20);
    room.run_until(31_000, |room| state_of(room).level == 0 && room.is_ready());
    assert_eq!((room.me(1).hp, room.me(2).hp, room.seen(2, "rat").len()), (100, 100, 0));
}

#[test]
fn a_player_who_joins_mid_wave_is_told_the_waves_of_that_level() {
    let mut world = world_of(&["###\n#@#\n###", "#########\n#@......#\n#########"]);
    world.levels[0].waves = vec![wave_of_rats(0, 0)];
    world.levels[1].waves = vec![wave_of_rats(1, 0); 3];
    let mut room = Room::new(1, &compile(&world)).with_players(1);
    room.run_until(10_000, |room| {
        (room.game().zones.only().level().0, room.game().zones.only().phase())
            == (1, Phase::Fighting)
    });
    room.join(2);
    room.run_until_ready();
    assert_eq!(room.events(2, "wave"), [json!({ "wave": 1, "waves": 3 })]);
}
