//! A guest's side of finding the best history: name its saves, and send one that the owner asks for.

use super::held::{Held, Source};
use crate::handover::Peer;
use crate::net::{Offer, Packet, SaveMessage, Welcome};
use crate::script::{Effects, NetId};

/// A save of a full campaign takes a second or two, and never crowds out this guest's intents.
const PARTS_EACH_TICK: usize = 4;
/// Under a cap, wait for room rather than send a part that is mostly framing.
const MIN_PART_BYTES: usize = 100;

#[derive(Debug)]
struct Upload {
    serial: u8,
    /// A copy, since this peer may save again under the same key meanwhile.
    bytes: Vec<u8>,
    sent: usize,
}

#[derive(Debug, Default)]
pub(super) struct Offering {
    /// The owner that welcomed this guest. Nobody else is told of a save, or sent one.
    owner: Option<NetId>,
    unsent: Vec<Offer>,
    offered_keys: Vec<u64>,
    upload: Option<Upload>,
}

impl Offering {
    /// `played` are the campaigns that this peer has played in this room.
    pub fn new(welcome: &Welcome, held: &Held, played: &[u64], peer: &Peer) -> Self {
        let history = welcome.history;
        let offers = held.iter().filter_map(|save| {
            let was_played_here = played.contains(&save.campaign);
            let is_wanted = if save.campaign == welcome.campaign {
                // A takeover has had its chance at a replica, whose last ticks nobody may have seen.
                let may_be_better = save.source != Source::Replica
                    || history.lacks_seen
                    || welcome.tenure.restarted;
                may_be_better && save.confirmed.is_some() && !save.is_passed_over
            } else {
                history.awaited_campaign == Some(save.campaign)
                    || (was_played_here && !save.is_passed_over)
            };
            let (key, campaign, rewards) = (save.key, save.campaign, save.confirmed);
            is_wanted.then_some(Offer { key, campaign, rewards, was_played_here })
        });
        let unsent: Vec<Offer> = offers.collect();
        let offered_keys = unsent.iter().map(|offer| offer.key).collect();
        Self { owner: peer.owner(), unsent, offered_keys, upload: None }
    }

    pub fn receive(
        &mut self,
        from: NetId,
        message: SaveMessage,
        held: &mut Held,
        out: &mut Effects,
    ) {
        let (SaveMessage::Fetch { key, .. } | SaveMessage::Forked(key)) = message else { return };
        let is_offered = self.owner == Some(from) && self.offered_keys.contains(&key);
        let Some(save) = held.get_mut(key).filter(|_| is_offered) else { return };
        if let SaveMessage::Fetch { serial, .. } = message {
            self.upload = Some(Upload { serial, bytes: save.bytes.clone(), sent: 0 });
        } else {
            save.is_passed_over = true;
            save.tell_of_fork(out);
        }
    }

    pub fn tick(&mut self, peer: &mut Peer, out: &mut Effects) {
        let Some(owner) = self.owner.filter(|&owner| peer.owner() == Some(owner)) else { return };
        self.unsent.retain(|&offer| !send(owner, SaveMessage::Offer(offer), peer, out));
        for _ in 0..PARTS_EACH_TICK {
            let Some(Upload { serial, bytes, sent }) = &mut self.upload else { return };
            let room = peer.uplink.spare().saturating_sub(SaveMessage::PART_OVERHEAD);
            let part = &bytes[*sent..bytes.len().min(*sent + room)];
            let message =
                SaveMessage::Part { serial: *serial, total: bytes.len() as u32, bytes: part };
            if room < MIN_PART_BYTES || !send(owner, message, peer, out) {
                return;
            }
            *sent += part.len();
            self.upload.take_if(|upload| upload.sent == upload.bytes.len());
        }
    }
}

/// False if the upload cap has no room for it now.
pub(super) fn send(to: NetId, message: SaveMessage, peer: &mut Peer, out: &mut Effects) -> bool {
    peer.uplink.send(to, true, &Packet::Save(message).encode(Default::default()), out)
}
