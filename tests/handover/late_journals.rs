//! A fetch that is answered after its claimant has given up on it.

use torchpass::handover::{LogPart, Message};

use crate::den::{empty_den, fight};
use crate::support::Fate;

#[test]
fn a_late_answer_to_a_fetch_is_not_added_to_the_game_that_its_claimant_went_on_to_lead() {
    let mut room = empty_den(1).with_players(5);
    room.run_until_ready();
    let old_log = room.tap(|it| it.from == 1 && matches!(it.message(), Some(Message::Log(_))));
    fight(&mut room, 2000);
    let heir = room.running().into_iter().rfind(|it| !room.standbys().contains(it)).unwrap();
    let answer = room.tap(move |it| {
        it.to == heir && matches!(it.message(), Some(Message::Checkpoint(_) | Message::Log(_)))
    });
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(heir);
    room.run_until_ready();
    let mut answer = answer.take();
    assert!(answer.iter().any(|it| matches!(it.message(), Some(Message::Checkpoint(_)))));
    // The old owner's entries, as that holder would send them under the heir's term.
    let term = room.probe(heir).journal.unwrap().term;
    for mut datagram in old_log.take() {
        let Some(Message::Log(part)) = datagram.message() else { unreachable!() };
        datagram.bytes = Message::Log(LogPart { term, ..part }).encode();
        answer.push(datagram);
    }

    // The heir hands over to a holder that has been asleep since it was asked.
    let sleeper = answer[0].from;
    room.intercept(move |it| if it.from == sleeper { Fate::DelayMs(1000) } else { Fate::Pass });
    room.name_owner(sleeper);
    room.run_until(1000, |room| room.probe(heir).game.is_none());
    let held = room.probe(heir).journal;
    answer.iter().for_each(|it| room.inject(sleeper, heir, &it.bytes));
    assert_eq!(room.probe(heir).journal, held);
}
