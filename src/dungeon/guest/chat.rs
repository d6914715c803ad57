//! This player's chat: lines that wait for an owner, and whom it has muted.

use super::link::OwnerLink;
use crate::handover::Peer;
use crate::net::Packet;
use crate::rules::Refusal;
use crate::script::chat::{ChatRefusal, clean};
use crate::script::{ChatScope, Effects, Event, NetId, mutes::Mutes, roster::Roster};

const MAX_HELD_LINES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Chat {
    held: Vec<(ChatScope, String)>,
    pub mutes: Mutes,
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

    /// Shows a line that the owner relayed, unless its sender is muted.
    pub fn hear(
        &self,
        from: NetId,
        name: &str,
        text: &str,
        scope: ChatScope,
        roster: &Roster,
        out: &mut Effects,
    ) {
        if !self.mutes.has(from, roster) {
            out.event(Event::Chat { from, name, text: &clean(text, text.len()), scope });
        }
    }
}
