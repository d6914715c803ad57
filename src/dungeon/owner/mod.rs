//! The owner's side of play: gather each tick's inputs, have it run, and tell the guests.

mod admission;
mod chat;
mod frames;
mod inputs;
mod link;
mod links;
mod outbox;
mod party_list;
mod publish;
mod recall;
mod relay;
mod rewards;
mod sent_frames;
mod story;
mod zone_views;

use super::absent::Fetcher;
use super::applicants::Applicants;
use super::inspection::{JudgedShot, RecentShots};
use super::setup::Setup;
use super::simulation::encode_inputs;
use crate::handover::{Clock, Handover, Peer};
use crate::net::{LinkId, Packet, Tenure};
use crate::rules::{BranchId, Game, Input, TICK_MS};
use crate::script::{Effects, NetId};
use admission::Admissions;
use chat::{ChatBacklog, Line};
use links::Links;
use publish::Publisher;
use rewards::Rewards;

/// Time owed beyond this many ticks is dropped, so that a waking owner causes no burst.
const MAX_TICKS_AT_ONCE: u64 = 4;

#[derive(Debug)]
pub(super) struct Owner {
    links: Links,
    admissions: Admissions,
    rewards: Rewards,
    publisher: Publisher,
    party_chat: ChatBacklog,
    shots: RecentShots,
    owed_ms: u64,
    /// What the owner's own player has decided, for the next tick.
    pub own_inputs: Vec<Input>,
    wants_new_match: bool,
    /// Goes into the first tick.
    new_branch: Option<BranchId>,
}

impl Owner {
    pub fn new(tenure: Tenure, branch: BranchId, awaited_campaign: Option<u64>) -> Self {
        Self {
            new_branch: Some(branch),
            links: Links::default(),
            admissions: Admissions::new(tenure, awaited_campaign),
            rewards: Rewards::default(),
            publisher: Publisher::default(),
            party_chat: ChatBacklog::default(),
            shots: RecentShots::default(),
            // Mid-tick, so that a host's uneven 50 ms still gives one tick to each call.
            owed_ms: u64::from(TICK_MS) / 2,
            wants_new_match: false,
            own_inputs: Vec::new(),
        }
    }

    pub fn recent_shots(&self) -> &[JudgedShot] {
        self.shots.as_slice()
    }

    pub fn on_left(&mut self, net_id: NetId, game: &Game) {
        self.links.remove(net_id);
        self.admissions.on_left(net_id, game);
    }

    /// Takes a guest's intent, chat or word of its autopilot. False if it names a link that this owner does not have.
    pub fn receive(
        &mut self,
        from: NetId,
        id: LinkId,
        packet: &Packet,
        game: &Game,
        setup: &Setup,
        peer: &Peer,
    ) -> bool {
        let Some(link) = self.links.get_mut(from).filter(|link| link.id == id) else {
            return false;
        };
        match *packet {
            Packet::Intent(ref intent) => link.receive(intent, setup.movement, &peer.clock),
            Packet::Autopilot { on, .. } => link.is_bot = on,
            Packet::Chat { scope, text, .. } => {
                let line = Line { from, scope, text: text.into() };
                relay::chat(line, &mut self.links, &mut self.party_chat, game, peer);
            }
            _ => {}
        }
        true
    }

    /// Call it after each of a guest's packets.
    #[inline(always)]
    pub fn send_owed_frame(&mut self, to: NetId, game: &Game, peer: &mut Peer, out: &mut Effects) {
        if self.publisher.owes_frames
            && let Some(link) = self.links.get_mut(to).filter(|link| link.is_owed_a_frame)
        {
            self.publisher.send_owed_frame(link, game, &self.rewards, peer, out);
        }
    }

    /// Starts the match again on the next tick. A guest may ask for that only once it is over.
    pub fn start_new_match(&mut self) {
        self.wants_new_match = true;
    }

    /// How many ticks the time since the last callback pays for.
    pub fn take_due_ticks(&mut self, clock: &Clock) -> u64 {
        self.owed_ms += clock.step_ms;
        let due = self.owed_ms / u64::from(TICK_MS);
        self.owed_ms %= u64::from(TICK_MS);
        let has_just_woken = !clock.is_settled() && !clock.is_throttled();
        due.min(if has_just_woken { 1 } else { MAX_TICKS_AT_ONCE })
    }

    /// Leaves ticks that were due for the next callback.
    pub fn postpone(&mut self, ticks: u64) {
        self.owed_ms += ticks * u64::from(TICK_MS);
    }

    pub fn run_tick(
        &mut self,
        handover: &mut Handover<Game>,
        applicants: &mut Applicants,
        absent: &mut Fetcher,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Self { links, admissions, .. } = self;
        let Some(game) = handover.game() else { return };
        let mut inputs = Vec::with_capacity(32);
        inputs.extend(self.new_branch.take().map(Input::Branch));
        inputs.append(&mut self.own_inputs);
        admissions.free_seats(game, &peer.roster, &mut inputs);
        links.gather(game, &peer.clock, &mut inputs);
        applicants.hold_back_missing(&game.party, absent, peer);
        inputs.extend(admissions.take_hellos(applicants, links, game, setup, peer, out));
        if let Some(real) = absent.displaced.pop() {
            recall::reunite(real, &game.party, &mut inputs);
        }
        let confirmed_tick = handover.confirmed_tick();

        inputs.extend(std::mem::take(&mut self.wants_new_match).then_some(Input::NewMatch));

        let advanced = handover.advance(&encode_inputs(&inputs), peer);
        debug_assert_eq!(advanced, Ok(()), "the owner's own inputs always decode");

        let Some(game) = handover.game_mut() else { return };
        self.rewards.note(&game.party, game.tick(), &inputs, confirmed_tick);
        links.drop_unsound(&game.party);
        admissions.answer_hellos(applicants, links, (game, &self.rewards), setup, peer, out);
        relay::events(links, game, &peer.clock);
        self.shots.note(game);
    }

    /// Tells each guest how things stand after the latest tick.
    pub fn publish(
        &mut self,
        game: &Game,
        confirmed_tick: Option<u32>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        debug_assert!(confirmed_tick <= Some(game.tick()));
        self.rewards.confirm(confirmed_tick);
        self.publisher.publish(game, &self.rewards, &mut self.links, peer, out);
    }
}
