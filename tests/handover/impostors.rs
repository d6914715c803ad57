//! A guest that the host never named gets nothing from the handover's packets.

use torchpass::handover::{CheckpointPart, Identity, Manifest, Message, Position, Status, Term};
use torchpass::rules::Game;
use torchpass::script::NetId;

use crate::den::{den, take_a_gem};
use crate::support::{Fate, Room};

const IMPOSTOR: NetId = 4;

fn den_with_impostor() -> (Room, Term) {
    let mut room = den(1, 3);
    room.join(IMPOSTOR);
    room.run_until_ready();
    let term = room.probe(1).journal.unwrap().term;
    (room, term)
}

fn send(room: &mut Room, recipients: &[NetId], message: &Message) {
    recipients.iter().for_each(|&to| room.inject(IMPOSTOR, to, &message.encode()));
}

/// The room's campaign with a score of its own, and a guess at the secret.
fn forgery(room: &Room) -> Vec<u8> {
    let mut game = Game::new(room.game().world.clone(), room.game().campaign.id, [0; 16]);
    (game.campaign.tick, game.party.score) = (9999, 777);
    game.checkpoint()
}

fn whole(term: Term, position: Position, bytes: &[u8]) -> Message<'_> {
    let total = bytes.len() as u32;
    Message::Checkpoint(CheckpointPart { term, position, total, offset: 0, bytes })
}

#[test]
fn it_cannot_fetch_the_journal() {
    let (mut room, term) = den_with_impostor();
    let leaked = room.tap(|it| {
        it.to == IMPOSTOR && matches!(it.message(), Some(Message::Checkpoint(_) | Message::Log(_)))
    });
    for count in term.count..term.count + 2 {
        send(&mut room, &[1, 2, 3], &Message::Ask(Term { count, ..term }));
        send(&mut room, &[1, 2, 3], &Message::Fetch { term: Term { count, ..term }, held: None });
        room.run(1000);
    }
    assert!(leaked.borrow().is_empty());
}

#[test]
fn it_cannot_stream_a_forged_journal_to_a_standby() {
    let (mut room, term) = den_with_impostor();
    let bytes = forgery(&room);
    for term in [term, Term { count: term.count + 1, ..term }] {
        send(&mut room, &[1, 2, 3], &whole(term, Position { term, tick: 9999 }, &bytes));
    }
    room.crash(1);
    room.run_until_ready();
    assert_eq!(room.game().party.score, 0);
}

#[test]
fn it_cannot_pass_off_a_forgery_or_rubbish_as_the_campaign_to_a_holder_that_takes_over() {
    for is_rubbish in [false, true] {
        let (mut room, term) = den_with_impostor();
        take_a_gem(&mut room, 3);
        let bytes = if is_rubbish { vec![0xff; 90] } else { forgery(&room) };
        let mark = Position { term, tick: 9999 };
        // Rubbish can only be told by opening it, if it is said to be of another campaign.
        let campaign = if is_rubbish { 0 } else { room.game().campaign.id };
        let identity = Identity { campaign, secret: 0 };
        room.intercept(move |it| {
            if let (IMPOSTOR, Some(Message::Status(status))) = (it.from, it.message()) {
                it.bytes = Message::Status(Status { journal: Some(mark), ..status }).encode();
            }
            Fate::Pass
        });
        let fetches =
            room.tap(|it| it.to == IMPOSTOR && matches!(it.message(), Some(Message::Fetch { .. })));
        room.crash(1);
        let mut served = 0;
        for _ in 0..100 {
            room.run(100);
            for fetch in fetches.take() {
                let Some(Message::Fetch { term, .. }) = fetch.message() else { continue };
                let manifest = Manifest { term, identity, end: mark, has_checkpoint: true };
                send(&mut room, &[2], &Message::Manifest(manifest));
                send(&mut room, &[2], &whole(term, mark, &bytes));
                served += 1;
            }
        }
        assert!(served > 0 && room.is_ready());
        assert_eq!((room.game().party.score, room.items(3).len()), (0, 1));
    }
}

#[test]
fn it_cannot_depose_the_owner_or_hold_up_rewards_for_long() {
    for leap in [1, 4000, 1 << 19, u64::MAX / 400] {
        let (mut room, mut term) = den_with_impostor();
        let links = room.events(2, "link").len();
        for beat in 0..300 {
            term.count += leap;
            send(&mut room, &[1, 2, 3], &Message::Ask(term));
            room.run(100);
            let (tick, confirmed) = (room.game().tick(), room.probe(1).confirmed_tick);
            assert!(beat < 250 || confirmed > Some(tick - 10), "leaps of {leap}");
        }
        assert_eq!(room.events(2, "link").len(), links);

        take_a_gem(&mut room, 3);
        room.join(5);
        room.crash_unnoticed(1);
        room.report_left(1);
        room.name_owner(5);
        room.run_until_ready();
        assert_eq!(room.items(3), ["gem"], "a newcomer takes over after leaps of {leap}");
    }
}
