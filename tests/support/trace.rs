//! The story of a room, for finding out why a test or a seed fails. Set `Room::trace` to see it.

use std::fmt::Arguments;

use torchpass::handover::{CheckpointPart, LogPart, Message};
use torchpass::net::Packet;
use torchpass::script::NetId;

use super::{PeerIndex, Room};

impl Room {
    pub fn note(&self, index: PeerIndex, text: Arguments) {
        if self.trace {
            println!("{:>6} peer {index} (#{}) {text}", self.now_ms, self.peers[index].net_id());
        }
    }

    pub(super) fn trace_packet(&self, index: PeerIndex, from: NetId, bytes: &[u8]) {
        let packet = match self.trace.then(|| Packet::decode_unchecked(bytes)).flatten() {
            None | Some(Packet::Intent(_) | Packet::Snapshot(_) | Packet::Notices { .. }) => return,
            Some(Packet::Handover(Message::Log(part))) => {
                Packet::Handover(Message::Log(LogPart { bytes: &[], ..part }))
            }
            Some(Packet::Handover(Message::Checkpoint(part))) => {
                Packet::Handover(Message::Checkpoint(CheckpointPart { bytes: &[], ..part }))
            }
            Some(packet) => packet,
        };
        self.note(index, format_args!("reads from #{from} {packet:?}"));
    }
}
