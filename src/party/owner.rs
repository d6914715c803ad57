//! The owner: it alone changes the party, and it tells everyone else.

use super::member::Member;
use super::room::{Room, announce_level, refuse};
use super::wire::{Click, Message, encode_state};
use super::{CLICK_BURST, CLICK_INTERVAL_MS};
use crate::script::{Effects, NetId, Recipients, chat::ChatFilter, rate::RateLimit};

/// Just over an eighth of a second, so that clicks never cause nine broadcasts in one.
const BROADCAST_GAP_MS: u64 = 126;
/// Twice what a guest allows itself: the network can bunch requests that were sent apart.
const REQUEST_BURST: u64 = 2 * CLICK_BURST;
/// A STATE for one player costs up to a thousand times the byte that asks for it.
const ANSWER_INTERVAL_MS: u64 = 500;
const ANSWER_BURST: u64 = 4;
const SAVE_GAP_MS: u64 = 5000;

#[derive(Default)]
pub(super) struct Owner {
    senders: Vec<Sender>,
    /// Those who found the party full, first come first.
    waiting: Vec<NetId>,
    is_unsent: bool,
    is_unsaved: bool,
    next_broadcast_ms: u64,
    next_save_ms: u64,
}

/// What one player has asked for lately.
#[derive(Default)]
struct Sender {
    net_id: NetId,
    requests: RateLimit,
    answers: RateLimit,
    chat: ChatFilter,
    needs_state: bool,
}

impl Owner {
    /// Opens a room. The others ask to join it, as they do in the original.
    pub fn open(room: &mut Room) -> Self {
        if let Some(campaign) = &mut room.campaign {
            campaign.on_leading();
        }
        let mut owner = Self::default();
        owner.admit(room.roster.me, room);
        Self { is_unsent: false, ..owner }
    }

    /// Takes over a room. The original's guests never ask twice, so everyone present is admitted.
    pub fn take_over(room: &mut Room) -> Self {
        if let Some(campaign) = &mut room.campaign {
            campaign.on_leading();
        }
        let roster = &room.roster;
        room.members.retain(|member| roster.get(member.net_id).is_some_and(|p| !p.spectator));
        let mut owner = Self::default();
        owner.note_change();
        for index in 0..room.roster.players().len() {
            owner.admit(room.roster.players()[index].net_id, room);
        }
        owner
    }

    pub fn receive(
        &mut self,
        from: NetId,
        message: &Message,
        room: &mut Room,
        now_ms: u64,
        out: &mut Effects,
    ) {
        // A request that arrives after its sender left must not bring back its row.
        if room.roster.get(from).is_none() {
            return;
        }
        let sender = self.sender(from);
        if *message == Message::JoinRequest {
            sender.needs_state = true;
            return self.admit(from, room);
        }
        if !sender.requests.allow(now_ms, CLICK_INTERVAL_MS, REQUEST_BURST) {
            return;
        }
        match *message {
            Message::Click(click) => self.click(from, click, room, out),
            Message::Chat(text) => self.chat(from, text, room, now_ms, out),
            _ => {}
        }
    }

    pub fn click(&mut self, net_id: NetId, click: Click, room: &mut Room, out: &mut Effects) {
        let Some(index) = room.members.iter().position(|member| member.net_id == net_id) else {
            return;
        };
        let before = room.members[index].character;
        match click {
            Click::Attack => {
                let xp = (room.roll)();
                room.members[index].character.gain(xp);
                room.show_gain(net_id, xp.into());
                announce_level(before, &room.members[index], out);
            }
            Click::Rest => {
                room.members[index].character.rest();
                room.show_rest(net_id);
            }
        }
        if room.members[index].character != before {
            self.note_change();
        } else if net_id != room.roster.me {
            // A guest learns the result from the next STATE, so it needs one of its own.
            self.sender(net_id).needs_state = true;
        }
    }

    pub fn chat(&mut self, from: NetId, text: &str, room: &Room, now_ms: u64, out: &mut Effects) {
        if room.character(from).is_none() {
            return;
        }
        match self.sender(from).chat.admit(text, now_ms) {
            Ok(line) => {
                out.send(Recipients::All, true, Message::ChatLine { from, text: &line }.encode());
                room.show_chat(from, &line, out);
            }
            Err(refusal) if from == room.roster.me => refuse("chat", refusal.describe(), out),
            Err(refusal) => {
                out.send(Recipients::One(from), true, Message::ChatRefused(refusal).encode());
            }
        }
    }

    /// Forgets a player who has left the roster, and gives its place to the next in line.
    pub fn on_left(&mut self, net_id: NetId, room: &mut Room) {
        self.senders.retain(|sender| sender.net_id != net_id);
        self.waiting.retain(|&other| other != net_id);
        self.remove(net_id, room);
        while !room.is_full() && !self.waiting.is_empty() {
            let next = self.waiting.remove(0);
            self.admit(next, room);
        }
        // The leaver may have been playing the owner's own character.
        self.admit(room.roster.me, room);
    }

    /// Sends and saves whatever is due.
    pub fn flush(&mut self, room: &mut Room, now_ms: u64, out: &mut Effects) {
        if !self.is_unsent {
            self.answer(room, now_ms, out);
        } else if now_ms >= self.next_broadcast_ms {
            self.next_broadcast_ms = now_ms + BROADCAST_GAP_MS;
            self.broadcast(room, out);
        }
        if self.is_unsaved && now_ms >= self.next_save_ms {
            self.is_unsaved = false;
            self.next_save_ms = now_ms + SAVE_GAP_MS;
            room.save(out);
        }
    }

    /// The owner is leaving, so the changes that were waiting to be merged go now.
    pub fn close(&mut self, room: &mut Room, out: &mut Effects) {
        if self.is_unsent {
            self.broadcast(room, out);
        }
        room.save(out);
    }

    fn broadcast(&mut self, room: &Room, out: &mut Effects) {
        self.is_unsent = false;
        for sender in &mut self.senders {
            sender.needs_state = false;
        }
        out.send(Recipients::All, true, encode_state(&room.members));
    }

    fn answer(&mut self, room: &Room, now_ms: u64, out: &mut Effects) {
        for sender in self.senders.iter_mut().filter(|sender| sender.needs_state) {
            if sender.answers.allow(now_ms, ANSWER_INTERVAL_MS, ANSWER_BURST) {
                sender.needs_state = false;
                out.send(Recipients::One(sender.net_id), true, encode_state(&room.members));
            }
        }
    }

    fn admit(&mut self, net_id: NetId, room: &mut Room) {
        let is_placed = room.character(net_id).is_some();
        if is_placed || room.is_spectator(net_id) || room.is_superseded(net_id) {
            return;
        }
        // A player who is back before its old connection is seen to drop takes that one's place.
        let earlier = room.members.iter().position(|it| room.is_same_user(it.net_id, net_id));
        if let Some(index) = earlier {
            room.members[index].net_id = net_id;
            self.note_roster_change();
        } else if !room.is_full() {
            room.members.push(Member { net_id, character: room.saved_character(net_id) });
            self.note_roster_change();
        } else if !self.waiting.contains(&net_id) {
            self.waiting.push(net_id);
        }
    }

    fn remove(&mut self, net_id: NetId, room: &mut Room) {
        if room.character(net_id).is_some() {
            room.members.retain(|member| member.net_id != net_id);
            self.note_roster_change();
        }
    }

    fn note_change(&mut self) {
        self.is_unsent = true;
        self.is_unsaved = true;
    }

    /// A join or a leave is not merged with later changes. If an original script were named owner
    /// before it heard of one, it would lock the joiner out, or keep the leaver's row for good.
    fn note_roster_change(&mut self) {
        self.note_change();
        self.next_broadcast_ms = 0;
    }

    fn sender(&mut self, net_id: NetId) -> &mut Sender {
        let known = self.senders.iter().position(|sender| sender.net_id == net_id);
        let index = known.unwrap_or_else(|| {
            self.senders.push(Sender { net_id, ..Sender::default() });
            self.senders.len() - 1
        });
        &mut self.senders[index]
    }
}
