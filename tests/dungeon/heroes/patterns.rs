//! An attack can fire several shots, in a fan or a ring.

use torchpass::rules::Heading;
use torchpass::script::EntityType;

use super::{DUMMIES, ability, lagging, turrets};
use crate::support::{hero_rules, hero_world};
use crate::table::{EAST, Table, hall};

#[test]
fn a_fan_is_centred_on_the_aim_and_a_ring_is_even() {
    let rules = hero_rules("pair = { damage = 1, shots = 2 }");
    let aims = |name: &str| -> Vec<u8> {
        let attack = rules.attacks.iter().find(|it| it.name == name).unwrap();
        attack.aims(Heading(10)).map(|aim| aim.0).collect()
    };
    assert_eq!(aims("slash"), [10]);
    assert_eq!(aims("pair"), [5, 15]);
    assert_eq!(aims("fan"), [234, 10, 42]);
    assert_eq!(aims("ring"), [10, 42, 74, 106, 138, 170, 202, 234]);
}

#[test]
fn each_shot_finds_a_victim_of_its_own() {
    let map = "....r\n.....\n...r.\n.....\n@...r\n.....\n.....\n.....\n....r";
    let mut table = Table::of_heroes(hero_world(DUMMIES, map), &["ranger"]);
    table.cast(0, "volley", EAST).unwrap();
    table.run(2000);
    assert_eq!(table.wounds(), [5, 0, 5, 5]);
}

#[test]
fn a_players_own_shots_all_show_at_once_and_none_shows_twice() {
    let map = hall(21, |x, y| if (x, y) == (2, 10) { '@' } else { '.' });
    let mut room = lagging(2, &hero_world("", &map)).with_players(2);
    room.take_class(2, "ranger");
    room.act(2, ability(1));
    for _ in 0..50 {
        let mut ids: Vec<_> = room.seen(2, "fan").iter().map(|it| it.id).collect();
        ids.dedup();
        assert_eq!(ids.len(), 3);
        room.run(16);
    }
    assert_eq!(room.events(2, "strike").len(), 3);
}

#[test]
fn a_windup_shows_exactly_where_each_shot_will_go() {
    let symbol = |x, y| match (x, y) {
        (12, 12) => 'r',
        (5, 10) => '@',
        _ => '.',
    };
    let mut room = lagging(1, &hero_world(&turrets("ring"), &hall(25, symbol))).with_players(1);
    room.run_until(5000, |room| room.seen(1, "rat")[0].winding_up);
    let rat = room.seen(1, "rat").remove(0);
    let windup = rat.windup.unwrap();
    assert_eq!((&*windup.attack, windup.radius, windup.ends.len()), ("ring", 0.5, 8));
    room.run_until(1000, |room| !room.seen(1, "rat")[0].winding_up);
    let shots = room.view(1).entities.unwrap();
    for [x, y] in windup.ends {
        let angle = (y - rat.y).atan2(x - rat.x);
        let is_along = |facing: f64| (facing - angle).cos() > 0.9999;
        assert!(shots.iter().any(|it| it.r#type == EntityType::Projectile && is_along(it.facing)));
    }
}
