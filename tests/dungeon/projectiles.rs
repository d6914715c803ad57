//! A projectile cannot tunnel, and its shooter sees its own at once.

use torchpass::content::TILE;
use torchpass::rules::Request;
use torchpass::script::Hand;

use crate::moves::{ATTACK_EAST, RIGHT, forge_intents, pick_up};
use crate::support::{Conditions, Fate, Room, compile};
use crate::table::{EAST, Table, attack, still_world};

/// An arrow flies 11 tiles at 16 a second.
const LIFETIME_MS: u64 = 688;

#[test]
fn at_no_speed_does_an_arrow_pass_through_a_target_or_a_wall_or_outfly_its_range() {
    for tiles_per_second in [1, 16, 47, 120, 200] {
        for (map, wounds) in [
            ("#@......rr.#", [18, 0]),
            ("#@.....#rr.#", [0, 0]),
            ("#@.....+rr.#", [0, 0]),
            ("#@...........rr#", [0, 0]),
        ] {
            let mut world = still_world(&[map]);
            let arrow = attack(&mut world, "arrow");
            (arrow.speed, arrow.hit_radius) = (tiles_per_second * TILE, TILE / 16);
            let mut table = Table::new(world, 1);
            table.hand_over(0, "bow", RIGHT);
            let things = table.game.zones.only().entities().len();
            table.shoot(0, EAST).unwrap();
            table.run(12_000);
            assert_eq!(table.wounds(), wounds, "{map} at {tiles_per_second}");
            assert_eq!(table.game.zones.only().entities().len(), things);
        }
    }
}

fn archer() -> Room {
    let world = compile(&still_world(&["#}@.............#"]));
    let conditions = Conditions::round_trip(150, 0.0);
    let mut room = Room::new(1, &world).with_conditions(conditions).with_players(2);
    pick_up(&mut room, 2, "bow", Hand::Right);
    room
}

fn is_predicted(room: &Room) -> Vec<bool> {
    room.seen(2, "arrow").iter().map(|arrow| arrow.predicted).collect()
}

#[test]
fn the_shooter_sees_its_arrow_at_once_and_then_the_owners_in_its_place() {
    let mut room = archer();
    room.act(2, ATTACK_EAST);
    let mut stages = Vec::new();
    for _ in 0..(LIFETIME_MS + 1000) / 8 {
        stages.push(is_predicted(&room));
        room.run(8);
    }
    stages.dedup();
    assert_eq!(stages, [vec![true], vec![false], vec![]]);
}

#[test]
fn the_shooters_arrow_never_flies_backwards_when_the_owners_takes_its_place() {
    let mut room = archer();
    room.act(2, ATTACK_EAST);
    let mut furthest = 0.0;
    while let [arrow] = &room.seen(2, "arrow")[..] {
        assert!(arrow.x > furthest - 0.1, "from {furthest} back to {}", arrow.x);
        furthest = arrow.x;
        room.run(16);
    }
    assert!(furthest > 11.0, "{furthest}");
}

#[test]
fn an_arrow_that_the_owner_never_hears_of_is_gone_within_its_lifetime_and_a_second() {
    let mut room = archer();
    room.intercept(|it| if it.from == 2 { Fate::Drop } else { Fate::Pass });
    room.act(2, ATTACK_EAST);
    room.run(400);
    assert_eq!(is_predicted(&room), [true]);
    room.run(LIFETIME_MS + 600);
    assert_eq!(is_predicted(&room), [false; 0]);
}

#[test]
fn an_arrow_that_the_owner_refuses_is_gone_when_the_refusal_comes() {
    let mut room = archer();
    forge_intents(&mut room, 2, |intent| {
        if let [(_, Request::Shoot(shot))] = &mut intent.requests[..] {
            shot.origin.x += 6 * TILE;
        }
    });
    room.act(2, ATTACK_EAST);
    room.run_until(400, |room| !room.events(2, "refused").is_empty());
    assert_eq!(is_predicted(&room), [false; 0]);
}
