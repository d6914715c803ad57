//! Another player's conversation changes no byte that an observer is sent.

use torchpass::script::{Action, Slot};

use super::{GO_ON, TALK, buy, choice};
use crate::moves::walk;
use crate::support::stories::Source;
use crate::support::{Datagram, Room};

const SOURCE: Source = Source {
    toml: "host_commands = [\"hush\"]
items.gem = { price = 2, stack = 5 }
items.stone.quest = true
shops.stall.sells = [\"gem\"]",
    nodes: "# Elder
<<set $own to dice(6)>>
<<set $world_far to true>>
<<quest q \"Secret\">>
<<give coin 9>>
<<hush {$own}>>
Elder: A secret, {name()}.
-> Trade
    <<shop stall>>
    <<spawn rat 2 far>>
    Elder: Go well.
    <<jump Loop>>
-> Shout
    <<announce \"Hear me\">>
-> Light
    <<set $world_near to true>>
# Loop
<<jump Loop>>",
    maps: &["spawn 1,1
        npc Elder 2,1 | talk = Elder | stroll = 1
        npc Walker 9,4 | talk = Elder | stroll = 3
        item stone 1,1
        light 3,1 | when = $world_near
        door 20,0,1,9
        spawn far 36,4
        chest 30,1 | when = $world_far
        door 32,1 | open_when = $world_far"],
};

/// What player 2 is sent, while player 3 stands beside it and does `actions`.
fn overheard(actions: &[Action]) -> (Vec<Datagram>, Room) {
    let mut room = Room::new(7, &SOURCE.bytes()).with_options(|options| options.standbys = 0);
    let sent = room.tap(|datagram| datagram.to == 2);
    room.conditions.jitter_ms = 0;
    for net_id in 1..=3 {
        room.join(net_id);
        room.run(1000);
    }
    let until_ms = room.now_ms + 10_000;
    room.play(3, actions);
    room.run(until_ms - room.now_ms);
    walk(&mut room, 2, [1.0, 0.0], 1000);
    (sent.take(), room)
}

#[test]
fn lines_variables_quests_trades_commands_faults_and_things_out_of_sight_are_secret() {
    let sell = Action::Sell { slot: Slot::Bag(2) };
    let (quiet, _) = overheard(&[]);
    let (busy, room) =
        overheard(&[TALK, TALK, choice(0), buy("gem"), sell, Action::EndTalk, GO_ON]);
    assert_eq!(room.stacks(3), ["stone 1", "coin 8"]);
    assert_eq!((room.events(3, "command").len(), room.events(3, "warning").len()), (1, 1));
    let first_difference = quiet.iter().zip(&busy).find(|(quiet, busy)| quiet != busy);
    assert_eq!((first_difference, quiet.len()), (None, busy.len()));
    assert!(quiet.len() > 200);
}

#[test]
fn an_announcement_and_what_a_shared_variable_does_in_sight_are_not() {
    let (quiet, _) = overheard(&[]);
    for option in [1, 2] {
        assert!(overheard(&[TALK, TALK, choice(option)]).0 != quiet);
    }
}
