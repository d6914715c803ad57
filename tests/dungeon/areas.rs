//! An area attack falls off linearly, hits each target once, stops at walls and has no cap.

use torchpass::content::{Rules, TILE};
use torchpass::rules::{Event, damage};

use crate::moves::RIGHT;
use crate::table::{EAST, Table, attack, hall, monster, still_world};

/// Throws a fireball that deals 800 at its centre and nothing at 8 tiles.
fn burst(map: &str) -> Table {
    let mut world = still_world(&[map]);
    monster(&mut world, "rat").hp = 1000;
    let fireball = attack(&mut world, "fireball");
    (fireball.damage, fireball.radius) = (800, 8 * TILE);
    let mut table = Table::new(world, 1);
    table.hand_over(0, "staff", RIGHT);
    table.shoot(0, EAST).unwrap();
    table
}

#[test]
fn damage_falls_off_linearly_from_the_first_target_and_lands_once() {
    let mut table = burst("#@.rrr..r..rr#");
    table.run(2000);
    assert_eq!((table.wounds(), table.hp(0)), (vec![800, 700, 600, 300, 0, 0], 100));
}

#[test]
fn a_burst_stops_at_walls_and_closed_doors() {
    for (map, wound) in [("#@.r#r#", 0), ("#@.r+r#", 0), ("#@.r/r#", 600)] {
        assert_eq!(burst(map).wounds(), [800, wound], "{map}");
    }
}

#[test]
fn a_burst_among_120_targets_hits_them_all() {
    let table = burst(&hall(13, |x, y| if (x, y) == (5, 6) { '@' } else { 'r' }));
    assert_eq!(table.wounds().iter().filter(|&&wound| wound > 0).count(), 120);
    assert!(table.game.events().iter().any(|it| matches!(it, Event::Hit { targets: 120, .. })));
}

#[test]
fn damage_follows_from_the_attack_the_distance_and_the_armour_alone() {
    let rules = Rules::built_in();
    let named = |name| rules.attacks.iter().find(|it| it.name == name).unwrap();
    let (fists, fireball) = (named("fists"), named("fireball"));
    assert_eq!([0, 50, 100].map(|armour| damage(fists, TILE, armour)), [10, 5, 0]);
    let at_quarters = |quarters| damage(fireball, fireball.radius * quarters / 4, 0);
    assert_eq!([0, 1, 2, 3, 4, 5].map(at_quarters), [32, 24, 16, 8, 0, 0]);
}
