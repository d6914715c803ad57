//! A save holds a class by name, with the classes whose gear the character has had.

use torchpass::content::World;
use torchpass::script::Action;

use crate::reopen;
use crate::support::{Room, compile, hero_world};

fn world() -> World {
    hero_world("", "#@..#")
}

fn choose(room: &mut Room, net_id: i16, name: &str) {
    room.act(net_id, Action::ChooseClass { name: name.into() });
    room.run(500);
    assert_eq!(room.me(net_id).class.as_deref(), Some(name));
}

/// Of a knight who was a ranger first.
fn save() -> Vec<u8> {
    let mut room = Room::new(1, &compile(&world())).with_players(1);
    choose(&mut room, 1, "ranger");
    choose(&mut room, 1, "knight");
    room.leave(1);
    room.last_save(1).bytes
}

#[test]
fn a_class_is_found_by_name_and_gear_that_was_given_is_not_given_again() {
    let mut world = world();
    world.rules.classes.reverse();
    let mut room = reopen(&world, &save()).unwrap();
    assert_eq!((room.me(5).class.as_deref(), room.me(5).hp), (Some("knight"), 150));
    choose(&mut room, 5, "ranger");
    assert_eq!(room.items(5), ["bow", "sword", "potion"]);
    assert!(room.events(5, "warning").is_empty());
}

#[test]
fn a_character_whose_class_an_edit_removed_is_told_and_chooses_again_or_gets_it_back() {
    let mut edited = world();
    edited.rules.classes.remove(0);
    let mut room = reopen(&edited, &save()).unwrap();
    let me = room.me(5);
    assert_eq!((me.class, me.can_choose_class, me.hp, me.items.len()), (None, true, 100, 3));
    assert_eq!(room.events(5, "warning")[0]["code"], "lostClass");
    room.leave(5);
    let kept = room.last_save(5).bytes;
    let mut restored = reopen(&world(), &kept).unwrap();
    assert_eq!(restored.me(5).class.as_deref(), Some("knight"));
    choose(&mut restored, 5, "ranger");
    choose(&mut restored, 5, "knight");
    assert_eq!(restored.items(5).len(), 3);

    let mut room = reopen(&edited, &kept).unwrap();
    choose(&mut room, 5, "mender");
    room.leave(5);
    assert!(reopen(&edited, &room.last_save(5).bytes).unwrap().events(5, "warning").is_empty());
}
