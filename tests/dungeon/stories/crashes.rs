//! The handover promise, for all that a story gives.

use torchpass::content::story::Value;
use torchpass::handover::Message;
use torchpass::rules::State;

use super::{TALK, buy, choice, elder};
use crate::moves::rough;
use crate::support::{Fate, Room};

const TOML: &str = "host_commands = [\"bell\"]\nitems.gem.price = 4\nshops.stall.sells = [\"gem\"]";
const ERRAND: &str = "<<quest errand \"Ask\">>
-> Pay me.
    <<give coin 10>>
    <<complete errand>>
    <<bell>>
    <<announce \"Paid.\">>
    <<shop stall>>";

#[test]
fn a_reward_and_a_purchase_happen_once_and_stay_shown_whenever_the_owner_crashes() {
    let world = elder(TOML, ERRAND);
    for crash_after_ms in (0..=700).step_by(50) {
        let mut room =
            Room::new(crash_after_ms, &world).with_conditions(rough(0.05)).with_players(4);
        room.run_until(20_000, |room| room.standbys().len() >= 2);
        room.act(4, TALK);
        room.run_until(5000, |room| room.said(4).is_some());
        room.act(4, choice(0));
        let (mut has_bought, mut progress) = (false, 0);
        for passed_ms in (0..9000).step_by(50) {
            if passed_ms == crash_after_ms {
                room.crash(1);
            }
            if room.view(4).shop.is_some() && !std::mem::replace(&mut has_bought, true) {
                room.act(4, buy("gem"));
            }
            room.run(50);
            let now = room.stacks(4).len() + usize::from(room.quests(4) == ["errand+"]);
            assert!(now >= std::mem::replace(&mut progress, now), "after {crash_after_ms} ms");
        }
        assert_eq!(room.stacks(4), ["coin 6", "gem 1"], "after {crash_after_ms} ms");
        assert_eq!((room.events(4, "command").len(), room.announcements(3).len()), (1, 1));
        assert!(room.view(4).shop.is_some());
    }
}

#[test]
fn nothing_of_a_step_is_shown_until_the_standbys_have_it() {
    let mut room = Room::new(1, &elder(TOML, ERRAND)).with_players(3);
    room.run(3000);
    room.play(1, &[TALK]);
    room.intercept(|datagram| match datagram.message() {
        Some(Message::Log(_)) => Fate::DelayMs(900),
        _ => Fate::Pass,
    });
    let shown = |room: &Room| {
        let (view, heard) = (room.view(1), room.events(1, "command").len());
        (room.quests(1), view.dialogue.is_some(), view.shop.is_some(), heard)
    };
    room.play(1, &[choice(0)]);
    assert!(room.seated(1).character.diary.quests[0].done);
    assert_eq!(shown(&room), (vec!["errand".into()], true, false, 0));
    room.run(3000);
    assert_eq!(shown(&room), (vec!["errand+".into()], false, true, 1));
}

#[test]
fn a_checkpoint_whose_variables_stand_for_more_memory_than_the_module_has_is_refused() {
    let mut room = Room::new(1, &elder("", "Hello.")).with_players(2);
    room.leave(2);
    room.run(500);
    let mut state = room.game().packed_state();
    state.party.absent[0].character.diary.memory.0 = vec![(String::new(), Value::Bool(true)); 2500];
    let mut with_copies = |count| {
        state.party.absent = vec![state.party.absent[0].clone(); count];
        State::decode(&postcard::to_allocvec(&state).unwrap())
    };
    assert!(with_copies(30).is_some() && with_copies(500).is_none());
}
