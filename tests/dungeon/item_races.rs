//! No item is duplicated or lost, whatever is repeated, reordered or raced.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::script::{Action, Hand, NetId, Slot};

use crate::moves::{
    LEFT, RIGHT, assert_sees_the_truth, every_item, id_of, pick_up, refusals, rough, try_to,
};
use crate::support::{Room, compile, map_world, world_of};

#[test]
fn of_eight_players_who_grab_one_item_at_once_one_wins_and_seven_are_told_that_it_is_gone() {
    let mut room = Room::new(1, &map_world("#@$#")).with_conditions(rough(0.2)).with_players(8);
    room.run(1000);
    for net_id in 1..=8 {
        room.act(net_id, Action::PickUp { entity: id_of(&room, net_id, "gem"), hand: Hand::Left });
    }
    room.run(3000);
    assert_eq!(Vec::from_iter((1..=8).flat_map(|net_id| room.items(net_id))), ["gem"]);
    assert_eq!(Vec::from_iter((1..=8).flat_map(|net_id| refusals(&room, net_id))), ["gone"; 7]);
}

#[test]
fn requests_that_are_played_again_in_any_order_change_nothing() {
    let mut room = Room::new(1, &map_world("#$@$#")).with_players(2);
    let sent = room.tap(|datagram| datagram.from == 2);
    pick_up(&mut room, 2, "gem", Hand::Left);
    try_to(&mut room, 2, Action::Drop { slot: LEFT }).unwrap();
    pick_up(&mut room, 2, "gem", Hand::Left);
    try_to(&mut room, 2, Action::Swap).unwrap();
    let (sent, before) = (sent.take(), room.seated(2).character.clone());
    for datagram in sent.iter().rev().chain(&sent) {
        room.inject(2, 1, &datagram.bytes);
        room.run(50);
        assert_eq!(room.seated(2).character, before);
    }
    assert!(refusals(&room, 2).is_empty());
}

fn random_action(room: &Room, net_id: NetId, rng: &mut ChaCha8Rng) -> Action {
    let entities = room.view(net_id).entities.unwrap();
    let entity = entities.get(rng.random_range(0..=entities.len())).map_or(0, |it| it.id);
    let hand = [Hand::Left, Hand::Right][rng.random_range(0..2)];
    let index = rng.random_range(0..2);
    let slot = [LEFT, RIGHT, Slot::Bag(index)][rng.random_range(0..3)];
    match rng.random_range(0..9) {
        0 => Action::Drop { slot },
        1 => Action::Swap,
        2 => Action::Stow { hand },
        3 => Action::Equip { index, hand },
        4 | 5 => Action::Give { entity, slot },
        6 => Action::Interact,
        _ => Action::PickUp { entity, hand },
    }
}

#[test]
fn a_scramble_on_a_rough_network_keeps_every_item_and_ends_with_every_view_true() {
    for seed in 0..5 {
        let mut world = world_of(&["#####\n#$)$#\n#}@0#\n#$k$#\n#####"]);
        world.rules.player.bag_slots = 2;
        let world = compile(&world);
        let mut room = Room::new(seed, &world).with_conditions(rough(0.2)).with_players(4);
        let (items, mut rng) = (every_item(room.game()), ChaCha8Rng::seed_from_u64(seed));
        for _ in 0..1500 {
            let net_id = rng.random_range(1..=4);
            room.act(net_id, random_action(&room, net_id, &mut rng));
            room.run(rng.random_range(0..40));
            assert_eq!(every_item(room.game()), items);
        }
        room.run(4000);
        for net_id in 1..=4 {
            assert!(room.events(net_id, "pickedUp").len() > 10);
            assert_sees_the_truth(&room, net_id);
            let held = room.seated(net_id).character.sheet.items;
            let names = held.iter().map(|(_, kind)| &*room.game().world.rules.item(kind).name);
            assert_eq!(room.items(net_id), Vec::from_iter(names));
        }
    }
}
