//! After a creator edits the world, items are found by name and levels by their content.

use torchpass::authoring::compile_files;
use torchpass::content::World;
use torchpass::formats::world;

use crate::released::{assert_whole, edited, fixture, saved_again, watch, whole_level};
use crate::support::{Room, compile};
use crate::unusable::refusal;
use crate::{played_save, reopen, two_levels};

#[test]
fn items_and_the_level_are_found_by_name_when_their_order_changes() {
    let mut world = two_levels();
    world.levels.reverse();
    world.rules.items.reverse();
    let room = reopen(&world, &played_save().bytes).unwrap();
    assert_eq!((room.items(5), room.row(5).xp), (vec!["sword".into(), "gem".into()], 10));
    assert_eq!(room.view(5).r#match.unwrap().level_name, "level 1");
}

#[test]
fn a_party_whose_level_is_gone_starts_on_the_first() {
    let mut world = two_levels();
    world.levels.pop();
    let room = reopen(&world, &played_save().bytes).unwrap();
    assert_eq!((room.game().zones.only().level().0, room.items(5).len()), (0, 2));
}

#[test]
fn an_item_that_an_edit_removes_comes_back_with_its_kind() {
    let mut world = two_levels();
    world.rules.items[8].name = "pebble".into();
    let mut room = reopen(&world, &played_save().bytes).unwrap();
    assert_eq!(room.items(5), ["sword"]);
    room.leave(5);
    assert_eq!(reopen(&two_levels(), &room.last_save(5).bytes).unwrap().items(5), ["sword", "gem"]);
}

#[test]
fn a_character_rises_when_an_edit_makes_levels_cheaper() {
    let mut world = two_levels();
    (world.rules.curve.base_xp, world.rules.curve.xp_step) = (4, 1);
    let row = reopen(&world, &played_save().bytes).unwrap().row(5);
    assert_eq!((row.level, row.xp), (3, 1));
}

fn source(name: &str) -> String {
    String::from_utf8(fixture(&format!("source/{name}"))).unwrap()
}

#[test]
fn editing_one_level_leaves_another_as_it_stood() {
    let map = source("hall.tmx").replace("name=\"golem\"", "name=\"turret\"");
    assert_whole("generated", Some(&edited("hall.tmx", &map)), &saved_again("generated"));
    let toml = source("world.toml").replace("width = 40", "width = 64");
    assert_whole("authored", Some(&edited("world.toml", &toml)), &saved_again("authored"));
}

#[test]
fn new_kinds_and_a_new_first_level_leave_a_level_as_it_stood() {
    let toml = source("world.toml")
        .replacen("[[levels]]", "[[levels]]\ngenerate = {}\n[[levels]]", 1)
        .replace("[monsters.imp]", "[monsters.newt]\nlike = 'rat'\n[monsters.imp]")
        .replace("[items.ruby]", "[items.opal]\n[items.ruby]")
        .replace("[loot.ashes]", "[loot.dust]\nlike = 'chest'\n[loot.ashes]");
    for name in ["authored", "generated"] {
        assert_whole(name, Some(&edited("world.toml", &toml)), &saved_again(name));
    }
}

#[test]
fn a_renamed_level_is_known_by_its_content() {
    let mut world = two_levels();
    world.levels[1].name = "renamed".into();
    let room = reopen(&world, &played_save().bytes).unwrap();
    assert_eq!(room.view(5).r#match.unwrap().level_name, "renamed");
    assert!(room.seen(5, "rat").is_empty());
}

#[test]
fn an_edited_level_starts_afresh() {
    let map = source("hall.tmx").replace("name=\"golem\"", "name=\"turret\"");
    let level = whole_level(&watch(Some(&edited("hall.tmx", &map)), &saved_again("authored")));
    let things = level["entities"].as_array().unwrap();
    assert!(things.iter().any(|thing| thing["kind"] == "turret"));
    assert!(things.iter().all(|thing| thing["kind"] != "imp" && thing["open"] != true));
}

#[test]
fn an_unhurt_monster_follows_an_edit_of_its_kind_and_a_hurt_one_keeps_its_wounds() {
    let world = edited("world.toml", &source("world.toml").replace("hp = 90", "hp = 95"));
    let level = whole_level(&watch(Some(&world), &saved_again("authored")));
    let imps = level["entities"].as_array().unwrap().iter().filter(|it| it["kind"] == "imp");
    assert_eq!(imps.map(|imp| imp["hp"].as_u64().unwrap()).collect::<Vec<_>>(), [95, 95, 68, 95]);
}

#[test]
fn each_bare_map_has_its_own_campaigns_and_still_opens_one_from_when_maps_had_no_name() {
    let bare = |name: &str| {
        let map = source("hall.tmx").replace("épée", "sword").replace("ruby", "gem");
        let bytes =
            compile_files([(name, map.into_bytes()), ("tiles.tsj", fixture("source/tiles.tsj"))]);
        world::decode(&bytes.unwrap().bytes).unwrap().world
    };
    let save_in = |world: &World| {
        let mut room = Room::new(1, &compile(world)).with_players(1);
        room.leave(1);
        room.last_save(1).bytes
    };
    let (cave, crypt) = (bare("cave.tmx"), bare("crypt.tmx"));
    assert!(reopen(&bare("Cave.tmx"), &save_in(&cave)).is_ok());
    assert!(refusal(&crypt, &save_in(&cave)).contains("belongs to the world \"cave (map)\""));
    assert!(reopen(&cave, &save_in(&World { name: String::new(), ..cave.clone() })).is_ok());
}
