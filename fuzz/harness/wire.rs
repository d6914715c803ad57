//! Both wires, into a live peer. An input is a byte of options and then every call that the peer
//! gets, so a mutated packet arrives in the middle of a real conversation.

use torchpass::net::Packet;
use torchpass::script::NetId;

use super::script::{Call, joined, pieces};
use super::table::{Peer, Table, options};
use super::worlds;

/// Each world, and each option at least once.
const SETUPS: [u8; 7] = [0, 1, 2, 3, 4, 8 | 1, 16 | 2];
/// The option that picks the world with many things in sight.
const LITTERED: u8 = 32;

fn start(behaviour: &str, me: NetId, setup: u8) -> Peer {
    let mut options = options(behaviour, me, 3, setup);
    if behaviour == "dungeon" && setup & LITTERED != 0 {
        options.world = Some(worlds::littered().to_vec());
    }
    Peer::start(options).unwrap()
}

fn run(behaviour: &str, me: NetId, input: &[u8]) -> bool {
    let Some((&setup, calls)) = input.split_first() else { return false };
    let mut peer = start(behaviour, me, setup);
    let mut was_ready = false;
    for (index, mut call) in pieces(calls).filter_map(Call::read).enumerate() {
        if let ("dungeon", Call::Message(_, bytes)) = (behaviour, &mut call)
            && let Some(packet) = Packet::decode_unchecked(bytes)
        {
            *bytes = packet.encode(peer.link);
        }
        peer.call(call);
        if index % 16 == 0 {
            was_ready |= peer.behaviour.view(peer.now_ms + 30.0).ready;
        }
    }
    peer.finish();
    was_ready
}

fn seed(setup: u8, peer: &Peer) -> Vec<u8> {
    [vec![setup], joined(&peer.calls.iter().map(Call::write).collect::<Vec<_>>())].concat()
}

/// The top bit of the options says whether the peer starts as a guest.
pub fn run_party(input: &[u8]) -> bool {
    run("party", 1 + NetId::from(input.first().is_some_and(|&setup| setup >= 128)), input)
}

pub fn party_seeds() -> Vec<Vec<u8>> {
    let of_one_room = |setup| {
        let peers = Table::of_three("party", setup).play_through_a_crash(30, 2);
        [seed(setup, &peers[0]), seed(setup | 128, &peers[1])]
    };
    (0..4).flat_map(of_one_room).collect()
}

pub fn run_owner(input: &[u8]) -> bool {
    run("dungeon", 1, input)
}

pub fn owner_seeds() -> Vec<Vec<u8>> {
    let of_one_room = |setup, ticks| {
        let mut table = Table::new((1..=3).map(|me| start("dungeon", me, setup)).collect(), setup);
        table.play(ticks);
        if setup & LITTERED != 0 {
            // Silent players make it a crowd, and shrink each guest's share of things.
            (4..=127).chain(-128..0).for_each(|net_id| table.tell_all(&Call::Joined(net_id)));
            table.play(ticks);
        }
        table.tell_all(&Call::Left(3));
        table.tell_all(&Call::Owner(Some(2)));
        table.play(6);
        seed(setup, &table.peers[0])
    };
    let setups = SETUPS.into_iter().chain([LITTERED]);
    setups.flat_map(|setup| [10, 40].map(|ticks| of_one_room(setup, ticks))).collect()
}

pub fn run_guest(input: &[u8]) -> bool {
    run("dungeon", 2, input)
}

/// The guest is a standby too, and in some runs the heir.
pub fn guest_seeds() -> Vec<Vec<u8>> {
    let of_one_room = |setup, (ticks, heir)| {
        seed(setup, &Table::of_three("dungeon", setup).play_through_a_crash(ticks, heir)[1])
    };
    let runs = [(12, 2), (12, 3), (50, 3)];
    SETUPS.into_iter().flat_map(|setup| runs.map(|run| of_one_room(setup, run))).collect()
}
