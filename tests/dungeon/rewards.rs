//! Kills give xp, score and loot, and what is carried does what it says.

use torchpass::content::{ItemId, Loot, LootId};
use torchpass::script::Slot;

use crate::moves::{ATTACK_EAST, LEFT, RIGHT, try_to};
use crate::support::{Room, compile, world_of};
use crate::table::{EAST, Table, attack, monster, still_world};

#[test]
fn xp_and_score_are_shared_among_those_who_took_part_with_none_lost() {
    let mut world = still_world(&["#@r#"]);
    let rat = monster(&mut world, "rat");
    (rat.xp, rat.score) = (25, 40);
    let mut room = Room::new(1, &compile(&world)).with_players(3);
    try_to(&mut room, 1, ATTACK_EAST).unwrap();
    try_to(&mut room, 2, ATTACK_EAST).unwrap();
    room.run(600);
    let view = room.view(3);
    let shares: Vec<_> = view.party.iter().map(|row| (row.xp, row.score)).collect();
    assert_eq!((shares, view.r#match.unwrap().score), (vec![(12, 20), (13, 20), (0, 0)], 40));
}

#[test]
fn levels_follow_the_party_games_curve() {
    let mut world = still_world(&["#@r#"]);
    let rat = monster(&mut world, "rat");
    (rat.hp, rat.xp) = (10, 100 + 150 + 7);
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    try_to(&mut room, 2, ATTACK_EAST).unwrap();
    room.run(600);
    let row = room.row(2);
    assert_eq!((row.level, row.xp, row.xp_next, row.hp, row.max_hp), (3, 7, 200, 120, 120));
    assert_eq!(room.events(1, "levelUp"), [serde_json::json!({ "netId": 2, "level": 3 })]);
}

#[test]
fn loot_is_drawn_from_its_table_by_weight() {
    let mut world = still_world(&["#@r..#"]);
    let entries = vec![(Some(ItemId(0)), 5), (Some(ItemId(8)), 1), (None, 2)];
    world.rules.loot[0] = Loot { coins: None, name: "scraps".into(), rolls: 8, entries };
    let rat = monster(&mut world, "rat");
    (rat.hp, rat.loot) = (10, Some(LootId(0)));
    let mut drops = Vec::new();
    for seed in 0..200 {
        let mut table = Table::seeded(world.clone(), 1, seed);
        table.shoot(0, EAST).unwrap();
        drops.extend(table.loot().into_iter().map(String::from));
    }
    let [potions, gems] =
        ["potion", "gem"].map(|kind| drops.iter().filter(|it| *it == kind).count());
    assert!((930..1070).contains(&potions) && (150..250).contains(&gems), "{potions}, {gems}");
    assert_eq!(potions + gems, drops.len());
}

#[test]
fn a_weapon_works_from_either_hand_the_right_first_and_not_from_the_bag() {
    for (carried, wound) in [
        (&[("sword", LEFT)][..], 22),
        (&[("sword", LEFT), ("wand", RIGHT)], 12),
        (&[("sword", LEFT), ("gem", RIGHT)], 22),
        (&[("sword", Slot::Bag(0))], 10),
    ] {
        let mut table = Table::new(still_world(&["#@s#"]), 1);
        carried.iter().for_each(|&(item, slot)| table.hand_over(0, item, slot));
        table.shoot(0, EAST).unwrap();
        assert_eq!(table.wounds(), [wound], "{carried:?}");
    }
}

#[test]
fn the_best_armour_that_is_carried_stops_its_share_of_a_blow() {
    for (carried, hp) in [
        (&[][..], 60),
        (&[("shield", LEFT)], 68),
        (&[("shield", LEFT), ("armour", Slot::Bag(2))], 74),
    ] {
        let mut world = world_of(&["#@.r#"]);
        attack(&mut world, "bite").damage = 40;
        let mut table = Table::new(world, 1);
        carried.iter().for_each(|&(item, slot)| table.hand_over(0, item, slot));
        table.run_until(3000, |table| table.hp(0) < 100);
        assert_eq!(table.hp(0), hp, "{carried:?}");
    }
}
