//! A slow guest harms only itself.

use torchpass::script::{Action, BotStyle, ChatScope, Hand};

use crate::moves::{LEFT, assert_sees_the_truth, pick_up, try_to, walk};
use crate::support::{Conditions, Room, map_world};

/// The length of the owner's debug text, which lists the contents of every queue that it has.
fn owner_size(room: &Room) -> usize {
    format!("{:?}", room.peer(1).dungeon).len()
}

#[test]
fn with_one_guest_a_second_away_and_one_stalled_for_a_minute_others_play_on_and_both_recover() {
    let mut room = Room::new(1, &map_world("#....@$.....#")).with_players(4);
    room.peer_mut(2).conditions = Some(Conditions::round_trip(1000, 0.0));
    room.act(2, Action::Autopilot { on: true, style: BotStyle::Roam });
    room.freeze(3, 60_000);
    let (start_ms, mut sizes) = (room.now_ms, Vec::new());
    while room.now_ms < start_ms + 60_000 {
        pick_up(&mut room, 4, "gem", Hand::Left);
        try_to(&mut room, 4, Action::Drop { slot: LEFT }).unwrap();
        let text = format!("{} {}", room.now_ms, "語".repeat(150));
        try_to(&mut room, 4, Action::Chat { text, scope: ChatScope::Party }).unwrap();
        assert!(room.view(4).ready && room.view(2).ready);
        sizes.push(owner_size(&room));
    }
    assert!(sizes.len() >= 20, "{} rounds", sizes.len());
    let (early, late) = sizes.split_at(sizes.len() / 2);
    assert!(late.iter().max().unwrap() * 10 <= early.iter().max().unwrap() * 11, "{sizes:?}");

    room.act(2, Action::Autopilot { on: false, style: BotStyle::Roam });
    room.run(3000);
    for net_id in [2, 3] {
        let before = room.seated(net_id).pos();
        walk(&mut room, net_id, [if before.tile().0 > 5 { -1.0 } else { 1.0 }, 0.0], 500);
        room.run(2000);
        assert!(room.view(net_id).ready && room.seated(net_id).pos() != before);
        assert_sees_the_truth(&room, net_id);
    }
}
