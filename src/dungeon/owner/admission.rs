//! Who has a seat: answering hellos with a link or a refusal, and freeing the seats of leavers.

use super::link::Link;
use super::links::Links;
use super::recall;
use super::rewards::Rewards;
use crate::dungeon::applicants::{Applicant, Applicants};
use crate::dungeon::setup::{Setup, user_checksum};
use crate::dungeon::simulation::WORK_EACH_CALL;
use crate::handover::Peer;
use crate::net::{
    Hello, History, LinkId, Notice, PROTOCOL, Packet, Tenure, TurnedAway, Warning, Welcome,
};
use crate::rules::{Admission, Arrival, Game, Input};
use crate::script::roster::Roster;
use crate::script::{Effects, Movement, NetId, Player};

/// Spreads a crowd over several ticks, so that no call is long.
const MAX_LINKS_EACH_TICK: usize = 16;
/// The same, while moving the monsters takes much of a call.
const MAX_LINKS_EACH_LONG_TICK: usize = 4;

#[derive(Debug)]
pub(super) struct Admissions {
    tenure: Tenure,
    awaited_campaign: Option<u64>,
    /// Players whose seats are to be freed, even if their netIds are already someone else's.
    leavers: Vec<NetId>,
    /// The hellos to answer once the tick that seats their senders has run.
    accepted: Vec<(NetId, Hello)>,
}

impl Admissions {
    pub fn new(tenure: Tenure, awaited_campaign: Option<u64>) -> Self {
        Self { tenure, awaited_campaign, leavers: Vec::new(), accepted: Vec::new() }
    }

    pub fn on_left(&mut self, net_id: NetId, game: &Game) {
        let is_seated = game.party.seated().any(|(_, player)| player.net_id == net_id);
        if is_seated && !self.leavers.contains(&net_id) {
            self.leavers.push(net_id);
        }
    }

    /// Frees the seats of those who left, and on an owner's first tick of all who are not present.
    /// One that is only missing from a late roster says hello again, and loses nothing.
    pub fn free_seats(&mut self, game: &Game, roster: &Roster, inputs: &mut Vec<Input>) {
        let is_first_tick = game.tick() == self.tenure.first_tick;
        if !is_first_tick && self.leavers.is_empty() {
            return;
        }
        for (seat, player) in game.party.seated() {
            let user_id = &player.character.user_id;
            let listed = roster.get(player.net_id);
            let is_present = listed.is_some_and(|it| user_id.is_none() || it.user_id == *user_id);
            if !is_present || self.leavers.contains(&player.net_id) {
                inputs.push(Input::Leave(seat));
            }
        }
        self.leavers.clear();
    }

    /// Refuses or accepts the hellos that wait, and returns a join for each that needs a seat.
    pub fn take_hellos(
        &mut self,
        applicants: &mut Applicants,
        links: &Links,
        game: &Game,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Vec<Input> {
        let mut joins = Vec::new();
        let mut newcomers = 0;
        let is_long = game.last_tick_work() > WORK_EACH_CALL;
        let most = if is_long { MAX_LINKS_EACH_LONG_TICK } else { MAX_LINKS_EACH_TICK };
        for applicant in applicants.iter_mut() {
            if self.accepted.len() == most {
                break;
            }
            let Some(hello) = applicant.hello.filter(|_| !applicant.is_held_back) else { continue };
            let Some(player) = peer.roster.get(applicant.net_id) else { continue };
            let mismatch = mismatch(&hello, setup);
            // The roster may not have heard yet that this netId changed hands.
            if mismatch.is_none() && hello.user != user_checksum(player) {
                continue;
            }
            applicant.hello = None;
            let arrival = (!player.spectator).then(|| arrival(player, &hello));
            let is_repeat =
                links.get(applicant.net_id).is_some_and(|it| it.is_answering(&hello, &peer.clock));
            if let Some(reason) = mismatch.or_else(|| obstacle(arrival.as_ref()?, game)) {
                turn_away(applicant, hello.link, reason, peer, out);
            } else if !is_repeat && applicant.may_link(&peer.clock) {
                if let Some(arrival) = arrival {
                    recall::join(arrival, &game.party, &mut newcomers, &mut joins);
                }
                self.accepted.push((applicant.net_id, hello));
            }
        }
        joins
    }

    /// Links to each accepted guest that the tick has seated, and to each spectator.
    pub fn answer_hellos(
        &mut self,
        applicants: &mut Applicants,
        links: &mut Links,
        (game, rewards): (&Game, &Rewards),
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        for (net_id, hello) in self.accepted.drain(..) {
            let mut seated = game.party.seated();
            let seated =
                seated.find(|(_, it)| it.incarnation == hello.incarnation && it.net_id == net_id);
            let listed = peer.roster.get(net_id);
            if seated.is_none() && !listed.is_some_and(|player| player.spectator) {
                if let Some(applicant) = applicants.entry(net_id, peer) {
                    turn_away(applicant, hello.link, TurnedAway::RoomFull, peer, out);
                }
                continue;
            }
            let welcome = Welcome {
                link: hello.link,
                seat: seated.map(|(seat, _)| seat),
                campaign: game.campaign.id,
                tenure: self.tenure,
                reported_movement: setup.movement == Movement::Reported,
                history: History::of(
                    &game.campaign.lineage,
                    rewards.confirmed_tick(),
                    hello.seen,
                    self.awaited_campaign,
                ),
            };
            let mut link = Link::new(net_id, hello.incarnation, welcome, &peer.clock);
            if let Some((seat, player)) = seated {
                link.rewards_at_welcome = rewards.latest(seat).cloned().map(Box::new);
                for &(number, refusal) in &player.refusals {
                    link.outbox.tell(&Notice::Refused { number, refusal });
                }
                if player.character.is_stand_in && game.party.missing.is_some() {
                    link.outbox.tell(&Notice::Warning(Warning::StandIn));
                }
                if player.character.lost_class.is_some() {
                    link.outbox.tell(&Notice::Warning(Warning::LostClass));
                }
                if player.character.user_id.is_none() {
                    let has_user_id = listed.is_some_and(|it| it.user_id.is_some());
                    let warning =
                        if has_user_id { Warning::CampaignFull } else { Warning::NoUserId };
                    link.outbox.tell(&Notice::Warning(warning));
                }
            }
            links.insert(link);
        }
    }
}

fn mismatch(hello: &Hello, setup: &Setup) -> Option<TurnedAway> {
    if hello.protocol != PROTOCOL {
        Some(TurnedAway::WrongVersion)
    } else {
        (hello.world != setup.fingerprint).then_some(TurnedAway::WrongWorld)
    }
}

fn obstacle(arrival: &Arrival, game: &Game) -> Option<TurnedAway> {
    match game.party.admission(arrival) {
        Admission::Welcome => None,
        Admission::Full => Some(TurnedAway::RoomFull),
        Admission::Elsewhere => Some(TurnedAway::Elsewhere),
    }
}

fn arrival(player: &Player, hello: &Hello) -> Arrival {
    Arrival {
        net_id: player.net_id,
        incarnation: hello.incarnation,
        name: player.name.clone(),
        user_id: player.user_id.clone(),
    }
}

fn turn_away(
    applicant: &mut Applicant,
    link: LinkId,
    reason: TurnedAway,
    peer: &mut Peer,
    out: &mut Effects,
) {
    if applicant.may_be_answered(&peer.clock) {
        let packet = Packet::TurnedAway { protocol: PROTOCOL, link, reason };
        packet.send(applicant.net_id, true, &mut peer.uplink, out);
    }
}
