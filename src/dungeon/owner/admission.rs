//! Answering hellos: seating a guest and linking to it, or telling it why not.

use super::Owner;
use super::link::Link;
use crate::dungeon::contacts::{Contact, Contacts};
use crate::dungeon::room::{Room, user_checksum};
use crate::net::{Hello, LinkId, Notice, PROTOCOL, Packet, TurnedAway, Warning, Welcome};
use crate::rules::{Admission, Arrival, Input, Seat};
use crate::script::{Effects, Movement, NetId, Player};

/// Spreads a crowd over several ticks, so that no call is long.
const MOST_LINKS_EACH_TICK: usize = 16;
/// A new link costs the owner the whole party list, so one guest gets only so many.
const LINK_INTERVAL_MS: u64 = 2000;
const LINK_BURST: u64 = 4;

fn arrival(player: &Player, hello: &Hello) -> Arrival {
    Arrival {
        net_id: player.net_id,
        incarnation: hello.incarnation,
        name: player.name.clone(),
        user_id: player.user_id.clone(),
    }
}

fn turn_away(
    contact: &mut Contact,
    link: LinkId,
    reason: TurnedAway,
    room: &mut Room,
    out: &mut Effects,
) {
    if contact.may_reply(room) {
        let packet = Packet::TurnedAway { protocol: PROTOCOL, link, reason };
        room.send(contact.net_id, true, &packet, out);
    }
}

impl Owner {
    /// Frees the seats of those who left, and at the start of a reign of all who are not present.
    /// One that is only missing from a late roster says hello again, and loses nothing.
    pub(super) fn free_seats(&mut self, room: &Room, inputs: &mut Vec<Input>) {
        let is_first_tick = self.game.state.tick == self.reign.first_tick;
        if !is_first_tick && self.leavers.is_empty() {
            return;
        }
        for (seat, player) in self.game.state.seated() {
            let user_id = &player.character.user_id;
            let listed = room.roster.get(player.net_id);
            let is_present = listed.is_some_and(|it| user_id.is_none() || it.user_id == *user_id);
            if !is_present || self.leavers.contains(&player.net_id) {
                inputs.push(Input::Leave(seat));
            }
        }
        self.leavers.clear();
    }

    /// Takes the hellos to answer after this tick, and adds a join for each that needs a seat.
    pub(super) fn take_applicants(
        &mut self,
        contacts: &mut Contacts,
        room: &mut Room,
        inputs: &mut Vec<Input>,
        out: &mut Effects,
    ) -> Vec<(NetId, Hello)> {
        let mut applicants = Vec::new();
        for contact in &mut contacts.0 {
            if applicants.len() == MOST_LINKS_EACH_TICK {
                break;
            }
            let Some(hello) = contact.hello else { continue };
            let Some(player) = room.roster.get(contact.net_id) else { continue };
            let mismatch = if hello.protocol != PROTOCOL {
                Some(TurnedAway::WrongVersion)
            } else {
                (hello.world != room.fingerprint).then_some(TurnedAway::WrongWorld)
            };
            if mismatch.is_none() && hello.user != user_checksum(player) {
                continue;
            }
            contact.hello = None;
            let arrival = (!player.spectator).then(|| arrival(player, &hello));
            let is_repeat = self
                .link_index(contact.net_id)
                .is_ok_and(|it| self.links[it].is_answering(&hello, room));
            if let Some(reason) = mismatch.or_else(|| self.obstacle(arrival.as_ref()?)) {
                turn_away(contact, hello.link, reason, room, out);
            } else if !is_repeat
                && contact.links.allow(room.clock.now_ms, LINK_INTERVAL_MS, LINK_BURST)
            {
                inputs.extend(arrival.map(Input::Join));
                applicants.push((contact.net_id, hello));
            }
        }
        applicants
    }

    fn obstacle(&self, arrival: &Arrival) -> Option<TurnedAway> {
        match self.game.state.admission(arrival) {
            Admission::Welcome => None,
            Admission::Full => Some(TurnedAway::RoomFull),
            Admission::Elsewhere => Some(TurnedAway::Elsewhere),
        }
    }

    pub(super) fn answer_applicants(
        &mut self,
        applicants: &[(NetId, Hello)],
        contacts: &mut Contacts,
        room: &mut Room,
        out: &mut Effects,
    ) {
        for (net_id, hello) in applicants {
            let state = &self.game.state;
            let seat = state.seat_of(hello.incarnation);
            let seat =
                seat.filter(|&seat| state.player(seat).is_some_and(|it| it.net_id == *net_id));
            if seat.is_some() || room.roster.get(*net_id).is_some_and(|player| player.spectator) {
                self.open_link(*net_id, hello, seat, room);
            } else if let Some(contact) = contacts.of(*net_id, room) {
                turn_away(contact, hello.link, TurnedAway::RoomFull, room, out);
            }
        }
    }

    fn open_link(&mut self, net_id: NetId, hello: &Hello, seat: Option<Seat>, room: &Room) {
        let welcome = Welcome {
            link: hello.link,
            seat,
            campaign: self.game.state.campaign,
            reign: self.reign,
            reported_movement: room.movement == Movement::Reported,
        };
        let mut link = Link::new(net_id, hello.incarnation, welcome, room);
        if let Some(player) = seat.and_then(|seat| self.game.state.player(seat)) {
            for &(number, refusal) in &player.refusals {
                link.outflow.tell(&Notice::Refused { number, refusal });
            }
            if player.character.user_id.is_none() {
                let has_user_id = room.roster.get(net_id).is_some_and(|it| it.user_id.is_some());
                let warning = if has_user_id { Warning::CampaignFull } else { Warning::NoUserId };
                link.outflow.tell(&Notice::Warning(warning));
            }
        }
        match self.link_index(net_id) {
            Ok(index) => {
                link.chat = self.links[index].chat;
                link.outflow.allowance = self.links[index].outflow.allowance;
                self.links[index] = link;
            }
            Err(index) => self.links.insert(index, link),
        }
    }
}
