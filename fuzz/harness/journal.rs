//! A journal from a hostile owner: stored by a standby, fetched by the heir, replayed and led.
//! An input is a byte that picks the world, a checkpoint, and then each tick's inputs.

use std::rc::Rc;

use torchpass::handover::{CheckpointPart, LogPart, Message, Position, Term};
use torchpass::rules::{Game, Input, State};
use torchpass::script::Role;

use super::script::{Call, joined, pieces};
use super::table::{Peer, Table, options};
use super::worlds;

const TERM: Term = Term { count: 1, tie_break: 0 };
const PIECE_BYTES: usize = 1000;
/// The tags of a log's entries.
const PLAIN_TICK: u8 = 0;
const HASHED_TICK: u8 = 1;
const TICK_FROM_HASH: u8 = 3;

fn packets(checkpoint: &[u8], ticks: &[&[u8]]) -> Vec<Vec<u8>> {
    let position =
        Position { term: TERM, tick: State::decode(checkpoint).map_or(0, |state| state.tick()) };
    let parts = checkpoint.chunks(PIECE_BYTES).enumerate().map(|(index, bytes)| {
        let (total, offset) = (checkpoint.len() as u32, (index * PIECE_BYTES) as u32);
        Message::Checkpoint(CheckpointPart { term: TERM, position, total, offset, bytes })
    });
    let mut packets: Vec<_> = parts.map(|part| part.encode()).collect();
    for (tick, inputs) in (position.tick..u32::MAX).zip(ticks) {
        let entry = postcard::to_allocvec(&(PLAIN_TICK, inputs)).unwrap();
        packets.extend(entry.chunks(PIECE_BYTES).enumerate().map(|(index, bytes)| {
            let (after, offset) = (Position { tick, ..position }, (index * PIECE_BYTES) as u32);
            Message::Log(LogPart { term: TERM, after, offset, bytes }).encode()
        }));
    }
    packets
}

pub fn run(input: &[u8]) -> bool {
    let Some((&setup, rest)) = input.split_first() else { return false };
    let mut pieces = pieces(rest);
    let checkpoint = pieces.next().unwrap_or_default();
    let ticks: Vec<&[u8]> = pieces.collect();

    let world = Rc::new(worlds::world(usize::from(setup & 3)));
    let opens = Game::restore(world, checkpoint).is_some();

    let start = |me| Peer::start(options("dungeon", me, 3, setup)).unwrap();
    let mut standby = start(3);
    for packet in packets(checkpoint, &ticks) {
        standby.call(Call::Message(1, packet));
    }
    if !opens {
        return false;
    }
    let mut table = Table::new(vec![start(2), standby], setup);
    table.tell_all(&Call::Left(1));
    table.tell_all(&Call::Owner(Some(2)));
    table.play(20);
    let view = table.peers[0].behaviour.view(0.0);
    table.peers.iter_mut().for_each(Peer::finish);
    view.role == Role::Owner && view.ready
}

/// The first checkpoint and the log that a real owner sent to player 2.
fn overheard(setup: u8, ticks: u32) -> (Vec<u8>, Vec<Vec<Input>>) {
    let mut table = Table::of_three("dungeon", setup);
    table.play(ticks);
    let (mut checkpoint, mut log, mut first) = (Vec::new(), Vec::new(), None);
    for call in &table.peers[1].calls {
        let Call::Message(_, bytes) = call else { continue };
        match Message::decode(bytes) {
            Some(Message::Checkpoint(part))
                if *first.get_or_insert(part.position) == part.position =>
            {
                checkpoint.extend_from_slice(part.bytes);
            }
            Some(Message::Log(part)) => log.extend_from_slice(part.bytes),
            _ => {}
        }
    }
    let (mut rest, mut inputs) = (&log[..], Vec::new());
    while let Ok(((tag, tick), after)) = postcard::take_from_bytes::<(u8, &[u8])>(rest) {
        inputs.push(postcard::from_bytes(tick).unwrap());
        rest = match tag {
            HASHED_TICK | TICK_FROM_HASH => postcard::take_from_bytes::<u32>(after).unwrap().1,
            _ => after,
        };
    }
    (checkpoint, inputs)
}

/// A real journal, cut into short ones that each start from a later checkpoint.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for setup in [0, 1, 2, 3, 4] {
        let (checkpoint, ticks) = overheard(setup, 120);
        let world = Rc::new(worlds::world(usize::from(setup & 3)));
        let mut game = Game::restore(world, &checkpoint).unwrap();
        for stretch in ticks.chunks(20) {
            let mut pieces = vec![game.checkpoint()];
            for inputs in stretch {
                game.advance(inputs);
                pieces.push(postcard::to_allocvec(inputs).unwrap());
            }
            seeds.push([vec![setup], joined(&pieces)].concat());
        }
    }
    seeds
}
