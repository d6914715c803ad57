use rand::{RngExt, rngs::ChaCha8Rng};
use torchpass::handover::{
    Announcement, CheckpointPart, Identity, Incarnation, LogPart, Manifest, Message, Position,
    Status, Term,
};
use torchpass::net::{
    Hello, History, Intent, Offer, PROTOCOL, Packet, SaveMessage, Tenure, TurnedAway, Welcome,
};
use torchpass::rules::{BranchId, Heading, Pos, Request, Seat, Shot, Span};
use torchpass::script::ChatScope;

use super::any_number;
use crate::measures::rng;

/// One of each kind of packet, with numbers of any width.
fn packets<'a>(rng: &mut ChaCha8Rng, bytes: &'a [u8]) -> [Packet<'a>; 17] {
    let [link, first, second, tick] = [(); 4].map(|()| any_number(rng));
    let (wide, flag) = (u64::from(first) << 32 | u64::from(second), rng.random());
    let term = Term { count: wide, tie_break: link };
    let (mark, protocol) = (Position { term, tick }, PROTOCOL);
    let pos = Pos { x: first.cast_signed(), y: second.cast_signed() };
    let shot = Request::Shoot(Shot { origin: pos, aim: Heading(rng.random()), seen_ms: wide });
    let tenure = Tenure { term, first_tick: tick, restarted: flag, is_from_offer: !flag };
    let span = Span { branch: BranchId(link), first_tick: first, last_tick: tick };
    let seen = flag.then_some(span.end());
    let awaited_campaign = flag.then_some(wide);
    let history = History {
        branch: span.branch,
        rewards: flag.then_some(span),
        confirmed_reward: seen,
        lacks_seen: flag,
        awaited_campaign,
    };
    let offer = Offer { key: wide, campaign: !wide, rewards: Some(span), was_played_here: flag };
    let (incarnation, identity) = (Incarnation(wide), Identity { campaign: wide, secret: !wide });
    let (seat, journal) = (flag.then_some(Seat(rng.random())), flag.then_some(mark));
    [
        Packet::Hello(Hello { protocol, link, world: first, incarnation, user: second, seen }),
        Packet::TurnedAway { protocol, link, reason: TurnedAway::Elsewhere },
        Packet::Welcome(Welcome {
            link,
            seat,
            campaign: wide,
            tenure,
            reported_movement: flag,
            history,
        }),
        Packet::Save(SaveMessage::Offer(offer)),
        Packet::Save(SaveMessage::Part { serial: rng.random(), total: first, bytes }),
        Packet::Relink(link),
        Packet::Intent(Intent {
            link,
            serial: first,
            visit: second,
            acknowledged: tick,
            first_step: second,
            steps: bytes,
            report: flag.then_some(pos),
            first_request: first,
            requests: vec![(rng.random(), shot); rng.random_range(0..4)],
        }),
        Packet::Chat { link, scope: ChatScope::Nearby, text: "é\0🐉" },
        Packet::Snapshot(bytes),
        Packet::Notices { number: rng.random(), bytes },
        Packet::Handover(Message::Ask(term)),
        Packet::Handover(Message::Status(Status {
            incarnation,
            rules: first,
            seen: term,
            journal,
            proof: second,
            announced: term,
            follows_you: flag,
        })),
        Packet::Handover(Message::Announcement(Announcement {
            position: mark,
            campaign: identity.campaign,
            seal: identity.secret,
        })),
        Packet::Handover(Message::Fetch { term, held: journal }),
        Packet::Handover(Message::Manifest(Manifest {
            term,
            identity,
            end: mark,
            has_checkpoint: flag,
        })),
        Packet::Handover(Message::Checkpoint(CheckpointPart {
            term,
            position: mark,
            total: first >> 10,
            offset: second >> 10,
            bytes,
        })),
        Packet::Handover(Message::Log(LogPart { term, after: mark, offset: second >> 10, bytes })),
    ]
}

fn for_each_packet(check: impl Fn(&Packet, &[u8], u32)) {
    for mut rng in (0..1000).map(rng) {
        let bytes: Vec<u8> = (0..rng.random_range(0..300)).map(|_| rng.random()).collect();
        for packet in packets(&mut rng, &bytes) {
            check(&packet, &bytes, rng.random());
        }
    }
}

#[test]
fn every_packet_is_read_back() {
    for_each_packet(|packet, _, link| {
        assert_eq!(Packet::decode(&packet.encode(link), link).as_ref(), Some(packet));
    });
}

#[test]
fn the_handover_writes_and_reads_its_own_packets_as_the_dungeon_does() {
    for_each_packet(|packet, _, link| {
        let message = if let Packet::Handover(message) = packet { Some(*message) } else { None };
        assert_eq!(Message::decode(&packet.encode(link)), message);
        assert!(message.is_none_or(|it| it.encode() == packet.encode(link)));
    });
}

#[test]
fn a_snapshot_or_notice_of_the_last_link_is_not_read() {
    for_each_packet(|packet, _, link| {
        let is_linked = matches!(packet, Packet::Snapshot(_) | Packet::Notices { .. });
        assert_eq!(Packet::decode(&packet.encode(link), link.wrapping_add(1)).is_none(), is_linked);
    });
}

#[test]
fn framing_takes_no_more_than_senders_leave_for_it() {
    for_each_packet(|packet, payload, link| {
        let allowed = match packet {
            Packet::Snapshot(_) | Packet::Notices { .. } => Packet::LINK_OVERHEAD,
            Packet::Handover(Message::Checkpoint(_) | Message::Log(_)) => Message::OVERHEAD,
            _ => return,
        };
        assert!(packet.encode(link).len() <= payload.len() + allowed, "{packet:?}");
    });
}

#[test]
fn a_damaged_intent_is_read_as_postcard_reads_it() {
    let mut read = 0;
    for mut rng in (0..20_000).map(rng) {
        let [link, serial, visit, acknowledged, first_step, first_request] =
            [(); 6].map(|()| any_number(&mut rng));
        let steps = &[0, 8, 0][..rng.random_range(0..4)];
        let plain = Intent { link, serial, visit, acknowledged, first_step, ..Intent::default() };
        let mut bytes = Packet::Intent(Intent { steps, first_request, ..plain }).encode(link);
        let (at, byte) =
            (rng.random_range(1..bytes.len()), [0, 1, 0x10, 0x80][rng.random_range(0..4)]);
        match rng.random_range(0..3) {
            0 => bytes[at] = byte,
            1 => bytes.insert(at, byte),
            _ => drop(bytes.remove(at)),
        }
        let expected = match postcard::take_from_bytes(&bytes[..bytes.len() - 1]) {
            Ok((packet, [])) => Some(packet),
            _ => None,
        };
        read += usize::from(expected.is_some());
        assert_eq!(Packet::decode_unchecked(&bytes), expected, "{bytes:?}");
    }
    assert!((2000..18_000).contains(&read), "{read} of them could be read");
}
