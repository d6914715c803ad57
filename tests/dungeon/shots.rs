//! What the owner checks before a shot counts, and how it times one.

use torchpass::content::World;
use torchpass::rules::{Heading, Pos, Refusal, Request, Shot};

use crate::moves::{ATTACK_EAST, RIGHT, assert_refused, forge_intents, refusals, rough};
use crate::support::{Fate, Room, compile};
use crate::table::{EAST, Table, monster, still_world};

/// A world whose rats never die.
fn range(map: &str) -> World {
    let mut world = still_world(&[map]);
    monster(&mut world, "rat").hp = 60_000;
    world
}

fn shoot(table: &mut Table, change: impl FnOnce(&mut Shot)) -> Result<(), Refusal> {
    let mut shot = table.shot(0, EAST);
    change(&mut shot);
    table.ask(0, Request::Shoot(shot))
}

#[test]
fn an_origin_more_than_5_m_from_the_shooter_is_refused() {
    let mut table = Table::new(range("#@r#"), 1);
    for x in [6.51, -3.51, 1e9] {
        let far = shoot(&mut table, |shot| shot.origin = Pos::from_tiles(x, 0.5));
        assert_eq!((far, table.wounds()), (Err(Refusal::FarOrigin), vec![0]));
    }
    shoot(&mut table, |shot| shot.origin = Pos::from_tiles(6.5, 0.5)).unwrap();
    assert_eq!(table.wounds(), [10]);
}

#[test]
fn range_and_walls_are_measured_from_where_the_owner_has_the_shooter() {
    for (map, weapon, wound) in [
        ("#@...r#", "gem", 0),
        ("#@.#.r#", "wand", 0),
        ("#@.+.r#", "wand", 0),
        ("#@...r#", "wand", 12),
    ] {
        let mut table = Table::new(range(map), 1);
        table.hand_over(0, weapon, RIGHT);
        shoot(&mut table, |shot| shot.origin = Pos::from_tiles(4.9, 0.5)).unwrap();
        assert_eq!(table.wounds(), [wound], "{map}");
    }
}

#[test]
fn a_shot_sooner_than_nine_tenths_of_the_interval_is_refused() {
    for (after_ms, outcome) in
        [(0, Err(Refusal::TooSoon)), (449, Err(Refusal::TooSoon)), (450, Ok(()))]
    {
        let mut table = Table::new(range("#@r#"), 1);
        let first_ms = table.shot(0, EAST).seen_ms;
        table.shoot(0, EAST).unwrap();
        table.run(1000);
        assert_eq!(shoot(&mut table, |shot| shot.seen_ms = first_ms + after_ms), outcome);
    }
}

#[test]
fn a_shot_that_outruns_the_owners_clock_is_refused() {
    let mut table = Table::new(range("#@r#"), 1);
    assert_eq!(shoot(&mut table, |shot| shot.seen_ms += 1), Err(Refusal::FromTheFuture));
    assert_eq!(shoot(&mut table, |shot| shot.seen_ms = u64::MAX), Err(Refusal::FromTheFuture));
}

#[test]
fn shooting_as_early_as_allowed_does_not_raise_the_sustained_rate() {
    let mut table = Table::new(range("#@r#"), 1);
    let fired = (0..20 * 60).filter(|_| table.shoot(0, EAST).is_ok()).count();
    assert_eq!(fired, 121, "one at the start, and two a second for a minute");
}

#[test]
fn a_hitscan_stops_at_the_first_target_and_spares_friends() {
    let mut table = Table::new(range("#@@.r.r#"), 2);
    table.hand_over(0, "wand", RIGHT);
    table.shoot(0, EAST).unwrap();
    table.run(500);
    table.shoot(0, Heading(128)).unwrap();
    assert_eq!((table.wounds(), table.hp(1)), (vec![12, 0], 100));
}

#[test]
fn shots_that_are_lost_and_then_arrive_together_all_count() {
    let mut room = Room::new(1, &compile(&range("#@r#"))).with_players(2);
    room.intercept(|it| if it.from == 2 { Fate::Drop } else { Fate::Pass });
    for _ in 0..3 {
        room.act(2, ATTACK_EAST);
        room.run(500);
    }
    room.stop_intercepting();
    room.run(1000);
    assert_eq!((room.events(2, "hit").len(), refusals(&room, 2)), (3, vec![]));
}

#[test]
fn an_honest_player_who_holds_the_button_on_a_rough_network_is_never_refused() {
    let mut room =
        Room::new(1, &compile(&range("#@r#"))).with_conditions(rough(0.2)).with_players(2);
    for _ in 0..30_000 / 16 {
        room.act(2, ATTACK_EAST);
        room.run(16);
    }
    room.run(2000);
    assert_eq!(refusals(&room, 2), [""; 0]);
    let hits = room.events(2, "hit").len();
    assert!((59..=61).contains(&hits), "{hits} hits in 30 s");
}

#[test]
fn each_refusal_of_a_shot_reaches_the_shooter_and_leaves_no_marker() {
    type Forgery = fn(&mut Shot);
    let forgeries: [(&str, Forgery); 3] = [
        ("farOrigin", |shot| shot.origin.x += 6 * 1024),
        ("fromTheFuture", |shot| shot.seen_ms += 1000),
        ("tooSoon", |shot| shot.seen_ms -= 400),
    ];
    for (reason, forge) in forgeries {
        let mut room = Room::new(1, &compile(&range("#@r#"))).with_players(2);
        room.act(2, ATTACK_EAST);
        room.run(500);
        forge_intents(&mut room, 2, move |intent| {
            if let [(_, Request::Shoot(shot))] = &mut intent.requests[..] {
                forge(shot);
            }
        });
        assert_refused(&mut room, 2, ATTACK_EAST, reason);
        assert_eq!(room.events(2, "hit").len(), 1);
    }
}
