//! Each item request does what it says, and each refusal reaches the player with its reason.

use torchpass::content::ItemId;
use torchpass::rules::{Refusal, Request, Target};
use torchpass::script::{Action, Hand, NetId, Slot};

use crate::moves::{LEFT, RIGHT, assert_refused, every_item, id_of, pick_up, try_to};
use crate::support::{Room, compile, map_world, world_of};
use crate::table::Table;

const STORE: &str = "
    #########
    #$)!....#
    #.@@...k#
    #########";

fn store(bag_slots: u8) -> Room {
    let mut world = world_of(&[STORE]);
    world.rules.player.bag_slots = bag_slots;
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.walk_to(2, 2.5, 2.5);
    room
}

#[track_caller]
fn assert_carries(room: &Room, net_id: NetId, expected: &[(&str, Slot)]) {
    let items = room.me(net_id).items;
    assert_eq!(Vec::from_iter(items.iter().map(|it| (&*it.kind, it.slot))), expected);
}

#[test]
fn an_item_is_picked_up_swapped_stowed_equipped_given_and_dropped() {
    let mut room = store(8);
    let items = every_item(room.game());
    pick_up(&mut room, 2, "gem", Hand::Left);
    pick_up(&mut room, 2, "sword", Hand::Right);
    assert_eq!(room.events(2, "pickedUp")[0]["kind"], "gem");
    assert!(room.seen(1, "gem").is_empty());
    assert_eq!(room.seen(1, "player")[0].right.as_deref(), Some("sword"));
    let give = Action::Give { entity: id_of(&room, 2, "player"), slot: LEFT };
    for (action, expected) in [
        (Action::Swap, &[("gem", RIGHT), ("sword", LEFT)][..]),
        (Action::Stow { hand: Hand::Right }, &[("sword", LEFT), ("gem", Slot::Bag(0))]),
        (Action::Equip { index: 0, hand: Hand::Left }, &[("gem", LEFT), ("sword", Slot::Bag(0))]),
        (give, &[("sword", Slot::Bag(0))]),
        (Action::Drop { slot: Slot::Bag(0) }, &[]),
    ] {
        try_to(&mut room, 2, action).unwrap();
        assert_carries(&room, 2, expected);
    }
    assert_carries(&room, 1, &[("gem", Slot::Bag(0))]);
    assert_eq!((room.seen(1, "sword").len(), every_item(room.game())), (1, items));
}

#[test]
fn taking_needs_reach_and_a_free_hand() {
    let mut room = store(8);
    let take =
        |room: &Room, kind| Action::PickUp { entity: id_of(room, 2, kind), hand: Hand::Left };
    let [key, player, sword] = ["key", "player", "sword"].map(|kind| take(&room, kind));
    assert_refused(&mut room, 2, key, "tooFar");
    assert_refused(&mut room, 2, player, "wrongTarget");
    assert_refused(&mut room, 2, Action::PickUp { entity: 999, hand: Hand::Left }, "outOfSight");
    pick_up(&mut room, 2, "gem", Hand::Left);
    assert_refused(&mut room, 2, sword, "handFull");
    assert_eq!(room.events(2, "refused")[0]["action"], "pickUp");
    assert!(room.events(1, "refused").is_empty());
}

#[test]
fn an_empty_place_cannot_be_dropped_stowed_swapped_used_or_given() {
    let mut room = store(8);
    let entity = id_of(&room, 2, "player");
    for action in [
        Action::Drop { slot: LEFT },
        Action::Drop { slot: Slot::Bag(255) },
        Action::Stow { hand: Hand::Right },
        Action::Swap,
        Action::Equip { index: 3, hand: Hand::Left },
        Action::Use { slot: RIGHT },
        Action::Give { entity, slot: LEFT },
    ] {
        assert_refused(&mut room, 2, action, "nothingThere");
    }
}

#[test]
fn nothing_goes_into_a_full_bag_or_to_a_friend_who_is_laden_or_far_away() {
    let mut room = store(0);
    pick_up(&mut room, 1, "gem", Hand::Left);
    pick_up(&mut room, 1, "sword", Hand::Right);
    pick_up(&mut room, 2, "potion", Hand::Left);
    let give = Action::Give { entity: id_of(&room, 2, "player"), slot: LEFT };
    assert_refused(&mut room, 1, Action::Stow { hand: Hand::Left }, "bagFull");
    assert_refused(&mut room, 1, Action::Equip { index: 0, hand: Hand::Left }, "nothingThere");
    assert_refused(&mut room, 1, Action::Use { slot: LEFT }, "notUsable");
    assert_refused(&mut room, 2, Action::Use { slot: LEFT }, "unhurt");
    assert_refused(&mut room, 2, give.clone(), "noRoom");
    room.walk_to(1, 7.0, 2.5);
    assert_refused(&mut room, 1, Action::Interact, "bagFull");
    assert_refused(&mut room, 2, give, "tooFar");
    assert_carries(&room, 2, &[("potion", LEFT)]);
}

#[test]
fn the_owner_refuses_a_thing_behind_a_wall_alike_whether_or_not_it_is_there() {
    let mut table = Table::new(world_of(&["#@#$.#"]), 1);
    table.put(0, 1.75, 0.5);
    let gem = table.target(0);
    let absent = Target { kind: torchpass::rules::Kind::Item(ItemId(0)), ..gem };
    for target in [gem, absent] {
        assert_eq!(table.ask(0, Request::PickUp(target, None)), Err(Refusal::OutOfSight));
    }
}

#[test]
fn a_chest_spills_once_and_a_door_opens_and_closes_unless_someone_is_in_it() {
    let mut room = Room::new(1, &map_world("#.C@+..#")).with_players(2);
    let [chest, door] = ["chest", "door"].map(|kind| id_of(&room, 2, kind));
    try_to(&mut room, 2, Action::Open { entity: chest }).unwrap();
    assert_refused(&mut room, 2, Action::Open { entity: chest }, "alreadyOpen");
    assert_refused(&mut room, 2, Action::Close { entity: chest }, "wrongTarget");
    assert_eq!(room.seen(1, "gem").len(), 1);
    assert_refused(&mut room, 2, Action::Close { entity: door }, "alreadyClosed");
    try_to(&mut room, 2, Action::Open { entity: door }).unwrap();
    room.walk_to(1, 4.5, 0.5);
    assert_refused(&mut room, 2, Action::Close { entity: door }, "obstructed");
    room.walk_to(1, 6.5, 0.5);
    try_to(&mut room, 2, Action::Close { entity: door }).unwrap();
    assert!(room.seen(2, "player").is_empty());
}

#[test]
fn a_key_opens_one_locked_door_and_is_used_up() {
    let mut room = Room::new(1, &map_world("#k@L.#")).with_players(2);
    let open = Action::Open { entity: id_of(&room, 2, "door") };
    assert!(room.seen(2, "door")[0].locked);
    assert_refused(&mut room, 2, open.clone(), "locked");
    pick_up(&mut room, 2, "key", Hand::Left);
    try_to(&mut room, 2, Action::Stow { hand: Hand::Left }).unwrap();
    try_to(&mut room, 2, open).unwrap();
    assert_eq!((room.seen(1, "door")[0].open, room.items(2).len()), (Some(true), 0));
}
