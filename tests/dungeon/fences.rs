//! A fence stops feet, and not eyes or arrows.

use torchpass::rules::{Body, Pos};

use crate::moves::RIGHT;
use crate::support::{Room, map_world, world_of};
use crate::table::{EAST, Table, monster, still_world};

#[test]
fn a_guest_is_sent_what_is_behind_a_fence() {
    for (map, gems) in [("#@.=$#", 1), ("#@.=#$#", 0)] {
        let room = Room::new(1, &map_world(map)).with_players(2);
        assert_eq!(room.seen(2, "gem").len(), gems, "{map}");
    }
}

#[test]
fn an_arrow_flies_over_a_fence() {
    let mut table = Table::new(still_world(&["#@.==.s#"]), 1);
    table.hand_over(0, "bow", RIGHT);
    table.shoot(0, EAST).unwrap();
    table.run(1000);
    assert_eq!(table.wounds(), [18]);
}

#[test]
fn a_monster_that_sees_a_player_over_a_fence_goes_round_it() {
    let map = "#########\n#@..=..r#\n#...=...#\n#...=...#\n#.......#\n#########";
    let mut table = Table::new(world_of(&[map]), 1);
    let is_on_fence = |pos: Pos| pos.tile().0 == 4 && pos.tile().1 < 4;
    table.run_until(10_000, |table| {
        assert!(!is_on_fence(table.monsters()[0].0));
        table.hp(0) < 100
    });
}

#[test]
fn loot_falls_where_feet_can_go() {
    let mut world = still_world(&["=====\n=@=W=\n====="]);
    let warden = monster(&mut world, "warden");
    (warden.hp, warden.hp_per_player_percent) = (1, 0);
    let mut table = Table::new(world, 1);
    table.hand_over(0, "wand", RIGHT);
    table.shoot(0, EAST).unwrap();
    let entities = table.game.zones.only().entities().iter();
    let loot = entities.filter(|entity| matches!(entity.body, Body::Item(_)));
    assert_eq!(loot.map(|item| item.pos.tile()).collect::<Vec<_>>(), [(3, 1); 4]);
}
