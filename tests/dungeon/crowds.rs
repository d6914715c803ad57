//! Two hundred monsters in view, on a lossy network.

use torchpass::net::Packet;
use torchpass::rules::Pos;
use torchpass::script::{Action, NetId};

use crate::support::{Conditions, Fate, Room, compile, world_of};
use crate::table::{attack, hall};

/// Two hundred rats, all within sight of the middle, whose bite does no harm.
fn swarm(players: NetId, max_packet_bytes: usize, cap: Option<u32>) -> Room {
    let map = hall(19, |x, y| match (x, y) {
        (9, 9) => '@',
        (1..=5 | 13.., _) | (7..=11, 1..=3 | 15..) => 'r',
        _ => '.',
    });
    let mut world = world_of(&[&map]);
    attack(&mut world, "bite").damage = 0;
    let room = Room::new(1, &compile(&world)).with_options(move |options| {
        (options.max_packet_bytes, options.upload_bytes_per_second) = (max_packet_bytes, cap);
    });
    let room = room.with_conditions(Conditions::round_trip(100, 0.1)).with_players(players);
    assert_eq!(room.game().zones.only().entities().len(), 200);
    room
}

#[test]
fn every_rat_that_can_bite_is_on_the_screen_near_where_it_is() {
    for (max_packet_bytes, cap) in [(1200, None), (508, None), (508, Some(11_000))] {
        let mut room = swarm(2, max_packet_bytes, cap);
        room.run(1000);
        for frame in 0..200 {
            let turn = f64::from(frame) / 12.0;
            room.act(2, Action::Move { dir: [turn.cos(), turn.sin()] });
            room.run(50);
            let (me, shown) = (room.seated(2).pos(), room.seen(2, "rat"));
            assert_eq!(shown.len(), 200, "frame {frame}");
            for rat in
                room.game().zones.only().entities().iter().filter(|it| it.pos.within(1024, me))
            {
                assert!(shown.iter().any(|it| Pos::from_tiles(it.x, it.y).within(1024, rat.pos)));
            }
        }
    }
}

#[test]
fn each_snapshot_that_arrives_is_used_whichever_were_lost_before_it() {
    let mut room = swarm(2, 508, None);
    let tick_of = |room: &Room| room.view(2).stats.unwrap().tick;
    room.run(1000);
    let held = room.tap(|datagram| datagram.to == 2 && !datagram.reliable);
    room.intercept(|it| match it.to == 2 && !it.reliable {
        true => Fate::Drop,
        false => Fate::Pass,
    });
    room.run(100);
    for lost in (0..6).cycle().take(40) {
        room.run(50 * (lost + 1));
        let (before, latest) = (tick_of(&room), held.take().pop().unwrap());
        room.inject(1, 2, &latest.bytes);
        assert!(tick_of(&room) > before, "after {lost} lost");
    }
}

#[test]
fn in_a_full_room_each_guest_and_the_owner_keep_up_with_the_rats_that_can_bite() {
    let mut room = swarm(64, 1200, None);
    room.run(3000);
    for _ in 0..20 {
        room.run(150);
        for net_id in [1, 2, 3, 63, 64] {
            let (me, shown) = (room.seated(net_id).pos(), room.seen(net_id, "rat"));
            assert_eq!(shown.len(), 200, "#{net_id}");
            assert!(room.game().tick() - room.view(net_id).stats.unwrap().tick <= 10, "#{net_id}");
            let rats = room.game().zones.only().entities().iter();
            for rat in rats.filter(|it| it.pos.within(1024, me)) {
                assert!(shown.iter().any(|it| Pos::from_tiles(it.x, it.y).within(1024, rat.pos)));
            }
        }
    }
}

#[test]
fn a_frame_that_waits_for_a_guests_packet_is_sent_though_none_comes() {
    let mut room = swarm(64, 1200, Some(100_000_000));
    room.run(3000);
    room.intercept(|it| if it.from == 5 { Fate::Drop } else { Fate::Pass });
    room.run(100);
    let sent = room.tap(|it| it.to == 5 && matches!(it.packet(), Some(Packet::Snapshot(_))));
    room.run(800);
    assert!(sent.take().len() >= 5);
}

#[test]
fn the_owner_of_a_crowd_is_never_told_of_an_earlier_refusal_as_it_acts() {
    let mut room = swarm(40, 1200, None);
    room.run(3000);
    let refusals = |room: &Room| room.events(1, "refused").len();
    for _ in 0..20 {
        room.act(1, Action::Release { entity: None });
        let (tick, before) = (room.game().tick(), refusals(&room));
        while room.game().tick() == tick {
            room.step(room.now_ms + 50);
        }
        room.act(1, Action::Move { dir: [0.0; 2] });
        assert_eq!(refusals(&room), before);
        room.run(200);
    }
    assert!(refusals(&room) > 0);
}
