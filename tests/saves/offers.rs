//! A joiner's save, as a host that keeps one save for each id sees it.

use torchpass::net::{Packet, SaveMessage};
use torchpass::script::{Action, Hand, NetId, Player};

use crate::support::{Fate, Room, Saved, map_world, user};

fn world() -> Vec<u8> {
    map_world("#####\n#$@)#\n#.!.#\n#####")
}

fn take(room: &mut Room, net_id: NetId, kind: &str, hand: Hand) {
    room.act(net_id, Action::PickUp { entity: room.seen(net_id, kind)[0].id, hand });
    room.run_until(2000, |room| room.items(net_id).iter().any(|it| it == kind));
}

fn open(seed: u64, player: Player, save: Option<&Saved>) -> Room {
    let mut room = Room::new(seed, &world());
    room.join_with(player, |it| it.save = save.map(|save| save.bytes.clone())).unwrap();
    room.run_until_ready();
    room
}

/// A save in which `owner` has the gem, and a later one in which `joiner` has the sword too.
fn older_and_later() -> (Saved, Saved) {
    let mut room = open(1, user(1, "owner"), None);
    take(&mut room, 1, "gem", Hand::Left);
    let older = room.last_save(1);
    let mut room = open(2, user(2, "joiner"), Some(&older));
    take(&mut room, 2, "sword", Hand::Right);
    (older, room.last_save(2))
}

fn bring(room: &mut Room, save: &Saved) {
    room.join_with(user(2, "joiner"), |it| it.save = Some(save.bytes.clone())).unwrap();
    room.run(8000);
}

#[test]
fn a_room_goes_on_from_a_later_save_under_the_same_id_also_under_a_cap() {
    let (older, later) = older_and_later();
    for cap in [None, Some(3000)] {
        let mut room = Room::new(3, &world()).with_options(move |it| {
            it.upload_bytes_per_second = cap;
            it.max_packet_bytes = 508;
        });
        room.join_with(user(1, "owner"), |it| it.save = Some(older.bytes.clone())).unwrap();
        bring(&mut room, &later);
        assert_eq!([room.items(1), room.items(2)], [["gem"], ["sword"]]);
        let saves = room.peer(1).saves.iter().chain(&room.peer(2).saves);
        assert!(saves.into_iter().all(|it| it.campaign == older.campaign));
    }
}

#[test]
fn a_room_that_has_forked_from_a_joiners_save_is_saved_under_another_id() {
    let (older, later) = older_and_later();
    let mut room = open(3, user(1, "owner"), Some(&older));
    take(&mut room, 1, "potion", Hand::Right);
    bring(&mut room, &later);
    let saves = &room.peer(2).saves;
    assert!(!saves.is_empty() && saves.iter().all(|it| it.campaign != later.campaign));
    assert_eq!(room.events(2, "warning")[0]["code"], "saveForked");
    assert_eq!(room.events(1, "saveOffered")[0]["netId"], 2);
}

#[test]
fn a_dedicated_server_takes_no_guests_save() {
    let (older, later) = older_and_later();
    let mut room = Room::new(3, &world()).with_options(|it| it.standbys = 0);
    let server = Player { spectator: true, ..Player::new(1, "Server") };
    room.join_with(server, |it| it.save = Some(older.bytes.clone())).unwrap();
    bring(&mut room, &later);
    room.act(1, Action::AdoptSave { net_id: 2 });
    room.run(2000);
    assert!(room.items(2).is_empty() && room.events(1, "saveOffered").is_empty());
    assert_eq!(room.events(1, "refused")[0]["reason"], "noOffer");
}

#[test]
fn a_save_that_arrives_damaged_or_never_is_passed_over_and_the_next_is_taken() {
    let (older, later) = older_and_later();
    for is_withheld in [false, true] {
        let mut room = open(3, user(1, "owner"), Some(&older));
        room.intercept(move |datagram| match datagram.packet() {
            Some(Packet::Save(SaveMessage::Part { serial, total, bytes }))
                if datagram.from == 3 =>
            {
                let total = total + u32::from(is_withheld);
                let bytes = &vec![7; bytes.len()];
                datagram.bytes = Packet::Save(SaveMessage::Part { serial, total, bytes }).encode(0);
                Fate::Pass
            }
            _ => Fate::Pass,
        });
        room.join_with(user(3, "faulty"), |it| it.save = Some(later.bytes.clone())).unwrap();
        room.run(1000);
        assert_eq!(room.seen(1, "sword").len(), 1);
        bring(&mut room, &later);
        assert_eq!(room.items(2), ["sword"]);
    }
}

#[test]
fn a_guest_sends_its_save_to_the_owner_alone() {
    let (older, later) = older_and_later();
    let mut room = open(3, user(1, "owner"), Some(&older));
    take(&mut room, 1, "potion", Hand::Right);
    room.join(3);
    bring(&mut room, &later);
    room.intercept(|datagram| {
        assert!(!matches!(datagram.packet(), Some(Packet::Save(SaveMessage::Part { .. }))));
        Fate::Pass
    });
    let key = u64::from_str_radix(&later.campaign, 16).unwrap();
    room.inject(3, 2, &Packet::Save(SaveMessage::Fetch { key, serial: 1 }).encode(0));
    room.run(1000);
}
