//! A guest that the host never named gets nothing from the handover's packets.

use torchpass::net::{CheckpointPart, Mark, Packet, Status, Term};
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

fn send(room: &mut Room, recipients: &[NetId], packet: &Packet) {
    recipients.iter().for_each(|&to| room.inject(IMPOSTOR, to, &packet.encode(0)));
}

/// The room's campaign with a score of its own, and a guess at the secret.
fn forgery(room: &Room) -> Vec<u8> {
    let mut game = Game::new(room.game().world.clone(), room.game().state.campaign, [0; 16]);
    (game.state.tick, game.state.score) = (9999, 777);
    game.checkpoint()
}

fn whole(term: Term, mark: Mark, bytes: &[u8]) -> Packet<'_> {
    let total = bytes.len() as u32;
    Packet::Checkpoint(CheckpointPart { term, mark, log_offset: 0, total, offset: 0, bytes })
}

#[test]
fn it_cannot_fetch_the_journal() {
    let (mut room, term) = den_with_impostor();
    let leaked = room.tap(|it| {
        it.to == IMPOSTOR && matches!(it.packet(), Some(Packet::Checkpoint(_) | Packet::Log { .. }))
    });
    for count in term.count..term.count + 2 {
        send(&mut room, &[1, 2, 3], &Packet::Ask(Term { count, ..term }));
        send(&mut room, &[1, 2, 3], &Packet::Fetch(Term { count, ..term }));
        room.run(1000);
    }
    assert!(leaked.borrow().is_empty());
}

#[test]
fn it_cannot_stream_a_forged_journal_to_a_standby() {
    let (mut room, term) = den_with_impostor();
    let bytes = forgery(&room);
    for term in [term, Term { count: term.count + 1, ..term }] {
        send(&mut room, &[1, 2, 3], &whole(term, Mark { term, tick: 9999 }, &bytes));
    }
    room.crash(1);
    room.run_until_ready();
    assert_eq!(room.game().state.score, 0);
}

#[test]
fn it_cannot_pass_off_a_forgery_or_rubbish_as_the_campaign_to_a_holder_that_takes_over() {
    for is_rubbish in [false, true] {
        let (mut room, term) = den_with_impostor();
        take_a_gem(&mut room, 3);
        let bytes = if is_rubbish { vec![0xff; 90] } else { forgery(&room) };
        let mark = Mark { term, tick: 9999 };
        room.intercept(move |it| {
            if let (IMPOSTOR, Some(Packet::Status(status))) = (it.from, it.packet()) {
                it.bytes = Packet::Status(Status { journal: Some(mark), ..status }).encode(0);
            }
            Fate::Pass
        });
        let fetches =
            room.tap(|it| it.to == IMPOSTOR && matches!(it.packet(), Some(Packet::Fetch(_))));
        room.crash(1);
        let mut served = 0;
        for _ in 0..100 {
            room.run(100);
            for fetch in fetches.take() {
                let Some(Packet::Fetch(term)) = fetch.packet() else { continue };
                send(&mut room, &[2], &whole(term, mark, &bytes));
                served += 1;
            }
        }
        assert!(served > 0 && room.is_ready());
        assert_eq!((room.game().state.score, room.items(3).len()), (0, 1));
    }
}

#[test]
fn it_cannot_depose_the_owner_or_hold_up_rewards_for_long() {
    for leap in [1, 4000, 1 << 19, u64::MAX / 400] {
        let (mut room, mut term) = den_with_impostor();
        let links = room.events(2, "link").len();
        for beat in 0..300 {
            term.count += leap;
            send(&mut room, &[1, 2, 3], &Packet::Ask(term));
            room.run(100);
            let (tick, confirmed) = (room.game().state.tick, room.probe(1).confirmed_tick);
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
