//! A journal that does not run as its owner's did is an error that names the cause, and each change
//! of role is logged.

use torchpass::handover::{LogPart, Message};
use torchpass::rules::{Heading, Input, Seat};
use torchpass::script::NetId;

use crate::den::{den, take_a_gem, was_told_of_a_loss};
use crate::support::{Fate, Room};

/// Changes the inputs of one tick with none, on its way to `standby`.
pub fn replace_a_tick(room: &mut Room, standby: NetId, inputs: Vec<u8>) {
    const EMPTY_TICK: [u8; 3] = [0, 1, 0];
    let mut entry = Some(postcard::to_allocvec(&(0u8, inputs)).unwrap());
    room.intercept(move |it| {
        if let Some(Message::Log(part)) = it.message()
            && it.to == standby
            && part.bytes == EMPTY_TICK
            && let Some(entry) = entry.take()
        {
            it.bytes = Message::Log(LogPart { bytes: &entry, ..part }).encode();
        }
        Fate::Pass
    });
}

fn faults(room: &Room, net_id: NetId) -> Vec<String> {
    let warnings = room.events(net_id, "warning").into_iter();
    let faults = warnings.filter(|it| it["code"] == "journalFault");
    faults.map(|it| it["text"].as_str().unwrap().to_string()).collect()
}

/// The standby is sent the game again, and takes over with nothing lost.
fn assert_recovers(mut room: Room, standby: NetId) {
    room.run(4000);
    take_a_gem(&mut room, standby);
    room.crash(1);
    room.run_until_ready();
    assert_eq!(room.items(standby), ["gem"]);
    assert!(!was_told_of_a_loss(&room, standby) && faults(&room, standby).len() == 1);
}

fn room_with_a_diverged_standby() -> Room {
    let mut room = den(1, 2);
    let step = postcard::to_allocvec(&vec![Input::CatchUp(Seat(0), Heading(0))]).unwrap();
    replace_a_tick(&mut room, 2, step);
    room.run_until(1200, |room| !faults(room, 2).is_empty());
    room
}

#[test]
fn a_replay_that_differs_is_reported_within_a_second_and_replaced() {
    let room = room_with_a_diverged_standby();
    assert!(faults(&room, 2)[0].contains("the replay differs at tick"));
    assert!(room.peer(2).logs.iter().any(|line| line.contains("the replay differs at tick")));
    assert_recovers(room, 2);
}

#[test]
fn a_tick_that_does_not_decode_is_reported_and_sent_again() {
    let mut room = den(1, 2);
    let tick = room.game().tick();
    replace_a_tick(&mut room, 2, vec![1, 0xff]);
    room.run(200);
    let named = |ahead| format!("tick {} does not decode", tick + ahead);
    assert!((1..3).any(|ahead| faults(&room, 2)[0].contains(&named(ahead))));
    assert_recovers(room, 2);
}

#[test]
fn a_replica_that_differs_is_played_on_only_as_a_last_resort_and_its_player_is_told() {
    let mut room = room_with_a_diverged_standby();
    let campaign = room.game().campaign.id;
    room.intercept(|it| if it.from == 1 { Fate::Drop } else { Fate::Pass });
    room.crash(1);
    room.run_until_ready();
    assert_eq!(room.game().campaign.id, campaign);
    assert!(was_told_of_a_loss(&room, 2));
}

#[test]
fn each_change_of_role_is_logged() {
    let mut room = den(1, 2);
    room.name_owner(2);
    room.run(3000);
    let roles = |net_id| -> Vec<String> {
        let lines = room.peer(net_id).logs.iter().filter_map(|it| it.strip_prefix("handover: "));
        lines.map(|line| line.split([',', ':']).next().unwrap().to_string()).collect()
    };
    assert_eq!(
        roles(1),
        [
            "claiming term 1",
            "leading under term 1",
            "player 2 is chosen as a standby",
            "no longer leading",
            "sending the journal to player 2",
            "a standby"
        ]
    );
    assert_eq!(
        roles(2),
        [
            "a standby",
            "claiming term 2",
            "no longer a standby",
            "leading under term 2",
            "player 1 is chosen as a standby"
        ]
    );
}
