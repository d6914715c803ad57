//! Asking for the absent characters that this peer's copy of the game lacks.

use super::{Delivery, page_of, request_of};
use crate::handover::{Clock, Handover, Peer};
use crate::net::{AbsentMessage, AbsentPart, Packet};
use crate::packed;
use crate::rules::{Character, Game, Missing, Page};
use crate::script::{Effects, NetId};

/// A page and its last character, with room for users who share a key.
const MAX_PAGE_BYTES: usize = 16 << 10;
const ASK_EVERY_MS: u64 = 1000;
/// A peer's host may not name this owner yet, so it is asked more than once.
const MAX_ASKS: u8 = 4;
/// How long an answer is waited for.
const PATIENCE_MS: u64 = 1500;

#[derive(Debug)]
struct Incoming {
    from: NetId,
    from_key: u32,
    bytes: Vec<u8>,
    whole: Option<Delivery>,
    heard_ms: u64,
}

#[derive(Debug, Default)]
pub(in crate::dungeon) struct Fetcher {
    incoming: Option<Incoming>,
    /// How often each peer has been asked since a page last came.
    asked: Vec<(NetId, u8)>,
    next_ask_ms: u64,
    /// Until when, on the awake clock, an answer may be on its way.
    expects_until_ms: u64,
    /// Characters that came after their users had been given stand-ins, for the owner's next tick.
    pub displaced: Vec<Character>,
}

impl Fetcher {
    /// Whether a user's character may be about to arrive, so that the user should wait for it.
    pub fn may_arrive(&self, user: NetId, peer: &Peer) -> bool {
        let has_been_asked = self.asked.iter().any(|&(net_id, _)| net_id == user);
        (!has_been_asked && !peer.is_dedicated()) || self.is_receiving(&peer.clock)
    }

    /// Whether a page may be on its way.
    pub fn is_receiving(&self, clock: &Clock) -> bool {
        clock.awake_ms < self.expects_until_ms
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.asked.retain(|&(asked, _)| asked != net_id);
        self.incoming.take_if(|incoming| incoming.from == net_id);
    }

    pub fn on_part(
        &mut self,
        from: NetId,
        part: &AbsentPart,
        handover: &Handover<Game>,
        peer: &Peer,
    ) {
        let wanted = handover.game().and_then(|game| game.party.missing);
        let was_asked = self.asked.iter().any(|&(net_id, _)| net_id == from);
        if !was_asked || wanted.is_none_or(|wanted| wanted.from_key != part.from_key) {
            return;
        }
        let heard_ms = peer.clock.awake_ms;
        if part.offset == 0 && self.incoming.as_ref().is_none_or(|it| it.from == from) {
            let from_key = part.from_key;
            self.incoming =
                Some(Incoming { from, from_key, bytes: Vec::new(), whole: None, heard_ms });
        }
        let Some(incoming) = self.incoming.as_mut().filter(|it| {
            it.from == from
                && it.bytes.len() == part.offset as usize
                && it.bytes.len() + part.bytes.len() <= MAX_PAGE_BYTES
        }) else {
            return;
        };
        incoming.bytes.extend_from_slice(part.bytes);
        incoming.heard_ms = heard_ms;
        self.expects_until_ms = heard_ms + PATIENCE_MS;
        if part.is_last {
            incoming.whole = packed::from_bytes(&incoming.bytes).ok();
        }
    }

    pub fn tick(
        &mut self,
        handover: &mut Handover<Game>,
        own_save: Option<&Game>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let is_leading = handover.is_leading();
        let term = handover.position().map(|position| position.term);
        let Some(game) = handover.game_mut() else { return };
        // An owner decides what its characters are. A replica must have exactly the owner's.
        if let Some((save, request)) = own_save.zip(request_of(game))
            && (is_leading || request.wanted.digest.is_some())
            && let Some(page) = page_of(save, &request, usize::MAX)
        {
            if is_leading || game.party.is_completed_by(&page) {
                self.add(page, game, is_leading);
            } else {
                game.party.missing = Some(Missing { digest: None, ..request.wanted });
            }
        }
        let tick = game.tick();
        let is_due = |incoming: &mut Incoming| {
            incoming.whole.as_ref().is_some_and(|delivery| {
                is_leading
                    || delivery.led_to.is_some_and(|it| Some(it.term) == term && it.tick <= tick)
            })
        };
        let mut source = None;
        if let Some(Incoming { from, from_key, whole: Some(delivery), .. }) =
            self.incoming.take_if(is_due)
            && game.party.missing.is_some_and(|missing| missing.from_key == from_key)
            && self.add(delivery.page, game, is_leading)
        {
            source = Some(from);
        }
        self.incoming.take_if(|incoming| peer.clock.since(incoming.heard_ms) >= PATIENCE_MS);

        let Some(request) = request_of(game) else { return };
        let question = Packet::Absent(AbsentMessage::Ask(request));
        if let Some(source) = source {
            // Whoever else answered the last question may have this page too.
            self.asked.iter_mut().for_each(|(_, asks)| *asks = 1);
            self.next_ask_ms = peer.clock.now_ms + ASK_EVERY_MS;
            question.send(source, true, &mut peer.uplink, out);
        } else if self.incoming.is_none() {
            self.ask_around(&question, is_leading, peer, out);
        }
    }

    fn add(&mut self, page: Page, game: &mut Game, is_leading: bool) -> bool {
        let Some(displaced) = game.party.add_page(page, &game.world) else { return false };
        if is_leading {
            self.displaced.extend(displaced);
        }
        true
    }

    fn ask_around(
        &mut self,
        question: &Packet,
        is_leading: bool,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let is_round_due = peer.clock.now_ms >= self.next_ask_ms;
        if is_round_due {
            self.next_ask_ms = peer.clock.now_ms + ASK_EVERY_MS;
        }
        let sources: Vec<NetId> = match peer.owner() {
            _ if peer.is_dedicated() => Vec::new(),
            _ if is_leading => peer.players().iter().map(|player| player.net_id).collect(),
            owner => Vec::from_iter(owner),
        };
        for source in sources {
            let index = self.asked.iter().position(|&(net_id, _)| net_id == source);
            let asks = index.map_or(0, |index| self.asked[index].1);
            // A standby never gives up, as the owner may come by the characters later.
            let is_due = asks == 0 || (is_round_due && (asks < MAX_ASKS || !is_leading));
            if !is_due || !question.send(source, true, &mut peer.uplink, out) {
                continue;
            }
            match index {
                Some(index) => self.asked[index].1 = asks.saturating_add(1),
                None => {
                    self.asked.push((source, 1));
                    self.expects_until_ms = peer.clock.awake_ms + PATIENCE_MS;
                }
            }
        }
    }
}
