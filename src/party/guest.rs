//! A guest: it asks the owner, and shows what the owner last said.

use super::member::{Character, Member};
use super::room::{Room, announce_level, refuse};
use super::wire::{Click, Message};
use super::{CLICK_BURST, CLICK_INTERVAL_MS};
use crate::limits::MAX_ROSTER;
use crate::script::{Effects, NetId, Recipients, chat, rate::RateLimit};

const JOIN_RETRY_MS: u64 = 1000;
/// Clicks that wait for an owner, or for their turn under the rate limit.
const MAX_HELD_CLICKS: usize = 32;
/// A STATE that comes this long after a player left was sent by an owner who knew of it.
const DEPARTURE_SETTLES_MS: u64 = 2000;

#[derive(Default)]
pub(super) struct Guest {
    /// Whether the current owner has sent a STATE.
    pub is_current: bool,
    next_join_ms: u64,
    held: Vec<Click>,
    pace: RateLimit,
    is_resting: bool,
    /// Who left, and when, while the last STATE may still have their rows.
    departed: Vec<(NetId, u64)>,
    /// Clicks from those who heard before this player did that it is the next owner.
    early: Vec<(NetId, Click)>,
}

impl Guest {
    pub fn receive(
        &mut self,
        from: NetId,
        message: Message,
        room: &mut Room,
        now_ms: u64,
        out: &mut Effects,
    ) {
        let is_from_owner = room.roster.owner == Some(from);
        match message {
            Message::State(members) if is_from_owner => self.accept(members, room, now_ms, out),
            Message::ChatLine { from, text } if is_from_owner => {
                if let Ok(line) = chat::line(text) {
                    room.show_chat(from, &line, out);
                }
            }
            Message::ChatRefused(refusal) if is_from_owner => {
                refuse("chat", refusal.describe(), out);
            }
            Message::Click(click)
                if room.roster.owner.is_none() && self.early.len() < MAX_ROSTER =>
            {
                self.early.push((from, click));
            }
            _ => {}
        }
    }

    /// False if too many are waiting already.
    pub fn hold(&mut self, click: Click) -> bool {
        let has_room = self.held.len() < MAX_HELD_CLICKS;
        if has_room {
            self.held.push(click);
        }
        has_room
    }

    /// The row stays on the label until the owner drops it, as it does in the original.
    pub fn on_left(&mut self, net_id: NetId, room: &Room, now_ms: u64) {
        self.early.retain(|&(from, _)| from != net_id);
        self.departed.retain(|&(other, _)| other != net_id);
        if room.character(net_id).is_some() {
            self.departed.push((net_id, now_ms));
        }
    }

    /// Someone else is the owner now, or nobody is.
    pub fn change_owner(&mut self) {
        self.is_current = false;
        self.next_join_ms = 0;
        self.early.clear();
    }

    /// This player is the owner now. Drops the rows that a reused netId would inherit, and
    /// returns the clicks that were waiting: its own, then the others'.
    pub fn become_owner(self, room: &mut Room) -> (Vec<Click>, Vec<(NetId, Click)>) {
        room.members.retain(|member| self.departed.iter().all(|&(id, _)| id != member.net_id));
        (self.held, self.early)
    }

    /// Sends whatever is due.
    pub fn flush(&mut self, room: &Room, now_ms: u64, out: &mut Effects) {
        let Some(owner) = room.roster.owner else { return };
        let me = room.roster.me;
        let is_settled = self.is_current && (room.character(me).is_some() || room.is_spectator(me));
        if !is_settled && now_ms >= self.next_join_ms {
            self.next_join_ms = now_ms + JOIN_RETRY_MS;
            out.send(Recipients::One(owner), true, Message::JoinRequest.encode());
        }
        while !self.held.is_empty() && self.pace.allow(now_ms, CLICK_INTERVAL_MS, CLICK_BURST) {
            let click = self.held.remove(0);
            self.is_resting = click == Click::Rest;
            out.send(Recipients::One(owner), true, Message::Click(click).encode());
        }
    }

    fn accept(&mut self, members: Vec<Member>, room: &mut Room, now_ms: u64, out: &mut Effects) {
        self.is_current = true;
        if let Some(campaign) = &mut room.campaign {
            campaign.fork_for_room();
        }
        for member in &members {
            if let Some(before) = room.character(member.net_id) {
                announce_level(before, member, out);
            }
        }
        let before = room.character(room.roster.me);
        room.members = members;
        room.check_restored(out);
        self.show_result(before, room);
        self.departed.retain(|&(net_id, left_ms)| {
            let has_progress = room.character(net_id).is_some_and(|it| it != Character::NEW);
            has_progress && now_ms < left_ms + DEPARTURE_SETTLES_MS
        });
    }

    /// Reads the result off this player's own row, so that it works under the original too.
    fn show_result(&mut self, before: Option<Character>, room: &mut Room) {
        let me = room.roster.me;
        let Some(after) = room.character(me) else { return };
        let gained = before.map_or(0, |before| after.total_xp().saturating_sub(before.total_xp()));
        if self.is_resting && after.hp == after.max_hp {
            self.is_resting = false;
            room.show_rest(me);
        } else if gained > 0 {
            room.show_gain(me, gained);
        }
    }
}
