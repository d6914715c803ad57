//! Potions, rest, reviving and coming back at a spawn.

use torchpass::content::Wave;
use torchpass::rules::{Input, Refusal, Request, Seat};
use torchpass::script::{Action, Hand, PromptAction};

use crate::moves::{LEFT, assert_refused, id_of, pick_up, try_to, walk};
use crate::support::{Room, compile, world_of};
use crate::table::{EAST, Table, attack, monster, still_world, wave_of_rats};

#[test]
fn a_potion_heals_50_up_to_the_maximum_and_is_used_up() {
    for (before, after) in [(20, 70), (90, 100)] {
        let mut table = Table::new(world_of(&["#@#"]), 1);
        table.character(0).hp = before;
        table.hand_over(0, "potion", LEFT);
        table.ask(0, Request::Use(LEFT)).unwrap();
        assert_eq!(table.ask(0, Request::Use(LEFT)), Err(Refusal::NothingThere));
        assert_eq!(table.hp(0), after);
    }
}

#[test]
fn rest_heals_until_the_player_is_whole_or_moves() {
    let mut table = Table::new(world_of(&["#@...#"]), 2);
    for seat in [0, 1] {
        table.character(seat).hp = 10;
        table.ask(seat, Request::Rest).unwrap();
    }
    table.run(1000);
    table.game.advance(&[Input::Walk(Seat(1), EAST)]);
    table.game.advance(&[Input::Stop(Seat(1))]);
    table.run(5000);
    assert_eq!((table.hp(0), table.hp(1), table.player(0).resting), (100, 30, false));
}

#[test]
fn rest_is_refused_until_3_s_after_a_blow_and_ended_by_the_next() {
    let mut table = Table::new(still_world(&["#@s#"]), 1);
    table.shoot(0, EAST).unwrap();
    table.run(2900);
    assert_eq!(table.ask(0, Request::Rest), Err(Refusal::InCombat));
    assert_eq!(table.ask(0, Request::Rest), Ok(()));

    let mut table = Table::new(world_of(&["#@...r#"]), 1);
    table.character(0).hp = 10;
    table.ask(0, Request::Rest).unwrap();
    table.run_until(3000, |table| !table.player(0).resting);
    assert!(table.hp(0) < 100 && table.ask(0, Request::Rest) == Err(Refusal::InCombat));
}

/// Player 2 takes a gem, and walks up to a rat that cannot move and kills with one bite a minute.
fn fallen(has_waves: bool) -> Room {
    let mut world = world_of(&["#$@....r#"]);
    monster(&mut world, "rat").speed = 0;
    let bite = attack(&mut world, "bite");
    (bite.damage, bite.interval_ms) = (100, 60_000);
    let far_off = Wave { delay_ms: 600_000, ..wave_of_rats(1, 0) };
    world.levels[0].waves.extend(has_waves.then_some(far_off));
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    pick_up(&mut room, 2, "gem", Hand::Left);
    walk(&mut room, 2, [1.0, 0.0], 1200);
    room.run_until(1000, |room| room.me(2).down);
    room
}

#[test]
fn on_a_level_without_waves_a_fallen_player_returns_at_a_spawn_with_its_items() {
    let mut room = fallen(false);
    let took_ms = room.run_until(6000, |room| !room.me(2).down);
    let me = room.me(2);
    assert!(took_ms > 3000 && (me.x, me.hp) == (2.5, 100), "{took_ms} ms, {me:?}");
    assert_eq!(room.items(2), ["gem"]);
}

#[test]
fn on_a_level_with_waves_a_fallen_player_can_do_nothing_until_a_friend_revives_it() {
    let mut room = fallen(true);
    let lies_at = room.seated(2).pos();
    walk(&mut room, 2, [-1.0, 0.0], 10_000);
    assert_refused(&mut room, 2, Action::Drop { slot: LEFT }, "down");
    assert!(room.seen(1, "player")[0].down);
    let revive = Action::Revive { entity: id_of(&room, 1, "player") };
    assert_refused(&mut room, 1, revive.clone(), "tooFar");
    room.walk_to(1, 6.2, 0.5);
    assert_eq!(room.me(1).prompt.unwrap().action, PromptAction::Revive);
    try_to(&mut room, 1, Action::Interact).unwrap();
    assert_eq!((room.me(2).hp, room.seated(2).pos()), (50, lies_at));
    assert_refused(&mut room, 1, revive, "notFallen");
}
