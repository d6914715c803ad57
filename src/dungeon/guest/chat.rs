//! This player's chat: lines that wait for an owner, and whom it has muted.

use super::link::OwnerLink;
use crate::handover::Peer;
use crate::limits::MAX_ROSTER;
use crate::net::Packet;
use crate::rules::Refusal;
use crate::script::chat::{ChatRefusal, clean};
use crate::script::{ChatScope, Effects, Event, NetId};

const MAX_HELD_LINES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Chat {
    held: Vec<(ChatScope, String)>,
    muted: Vec<NetId>,
}

impl Chat {
    /// Sends a line, or holds it until there is a link.
    ///
    /// # Errors
    /// The code and sentence of a refusal.
    pub fn say(
        &mut self,
        scope: ChatScope,
        text: String,
        link: &OwnerLink,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Result<(), (&'static str, &'static str)> {
        match peer.roster.owner.filter(|_| link.connection.is_some()) {
            Some(owner) => {
                let packet = Packet::Chat { link: link.id, scope, text: &text };
                if !packet.send(owner, true, &mut peer.uplink, out) {
                    return Err(ChatRefusal::Busy.describe());
                }
            }
            None if self.held.len() < MAX_HELD_LINES => self.held.push((scope, text)),
            None => return Err(Refusal::Busy.describe()),
        }
        Ok(())
    }

    pub fn take_held(&mut self) -> Vec<(ChatScope, String)> {
        std::mem::take(&mut self.held)
    }

    pub fn mute(&mut self, net_id: NetId, on: bool) {
        self.muted.retain(|&muted| muted != net_id);
        if on && self.muted.len() < MAX_ROSTER {
            self.muted.push(net_id);
        }
    }

    pub fn is_muted(&self, net_id: NetId) -> bool {
        self.muted.contains(&net_id)
    }

    /// Shows a line that the owner relayed, unless its sender is muted.
    pub fn hear(&self, from: NetId, name: &str, text: &str, scope: ChatScope, out: &mut Effects) {
        if !self.is_muted(from) {
            out.event(Event::Chat { from, name, text: &clean(text, text.len()), scope });
        }
    }
}
