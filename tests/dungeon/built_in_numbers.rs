//! The numbers that a bare map is played with.

use torchpass::rules::{Input, Seat};

use crate::support::world_of;
use crate::table::{EAST, Table, still_world};

#[test]
fn a_player_starts_with_nothing_and_walks_4_tiles_a_second_through_its_friends() {
    let mut table = Table::new(world_of(&["#@.@.......#"]), 2);
    let sheet = table.player(0).character.sheet;
    assert_eq!((sheet.level, sheet.xp, sheet.items.iter().count()), (1, 0, 0));
    table.game.advance(&[Input::Walk(Seat(0), EAST)]);
    table.run(1950);
    assert!((table.player(0).pos().to_tiles()[0] - 9.5).abs() < 0.01);
}

#[test]
fn fists_deal_10_within_one_and_a_half_tiles() {
    for (x, wound) in [(2.0, 10), (1.99, 0)] {
        let mut table = Table::new(still_world(&["#@.r#"]), 1);
        table.put(0, x, 0.5);
        table.shoot(0, EAST).unwrap();
        assert_eq!(table.wounds(), [wound]);
    }
}

#[test]
fn a_rat_moves_3_tiles_a_second_and_deals_2_a_second() {
    let mut table = Table::new(world_of(&["#@..........r#"]), 1);
    table.run(500);
    let from = table.monsters()[0].0;
    table.run(1000);
    let tiles = f64::from(from.distance(table.monsters()[0].0)) / 1024.0;
    assert!((tiles - 3.0).abs() < 0.05, "{tiles}");
    table.run_until(5000, |table| table.hp(0) < 100);
    table.run(20_000);
    assert_eq!(table.hp(0), 100 - 2 - 40);
}

#[test]
fn a_rat_has_20_hp_gives_10_xp_and_drops_nothing() {
    let mut table = Table::new(world_of(&["#@r#"]), 1);
    assert_eq!(table.monsters()[0].1.hp, 20);
    table.shoot(0, EAST).unwrap();
    table.run(450);
    table.shoot(0, EAST).unwrap();
    assert_eq!(
        (table.game.zones.only().entities().len(), table.player(0).character.sheet.xp),
        (0, 10)
    );
}
