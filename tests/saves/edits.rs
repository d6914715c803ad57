//! After a creator edits the world, characters carry over by name of item and level.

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
    world.levels[1].name = "renamed".into();
    let room = reopen(&world, &played_save().bytes).unwrap();
    assert_eq!((room.game().state.level, room.items(5).len()), (0, 2));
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
