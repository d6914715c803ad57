//! The owner's side of its conversation with one guest.

use super::chat::ChatBacklog;
use super::inputs::InputQueue;
use super::outbox::Outbox;
use super::publish::Told;
use super::rewards::Entry;
use crate::content::LevelId;
use crate::handover::Clock;
use crate::net::{Audience, Cue, Hello, Intent, Interest, LinkId, SentTiles, Welcome};
use crate::rules::{Fov, Game, Incarnation, Input, Party, Seat, Tile, Who};
use crate::script::{Movement, NetId, chat::ChatFilter, rate::RateLimit};

/// A guest that has been silent this long is sent nothing more until it speaks.
const SILENCE_MS: u64 = 3000;

/// All that a field of view depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Outlook {
    visit: u32,
    sight_edition: u32,
    eye: Tile,
}

/// Each tick passes over all links several times, so the large parts that it seldom reads are boxed.
#[derive(Debug)]
pub(super) struct Link {
    pub net_id: NetId,
    pub id: LinkId,
    pub seat: Option<Seat>,
    incarnation: Incarnation,
    heard_ms: u64,
    /// The visit whose surrounding tiles the guest says that it has.
    pub ready_for_visit: u32,
    pub is_bot: bool,
    pub queue: InputQueue,
    pub outbox: Outbox,
    pub told: Told,
    /// Told ahead of any later rewards, so that the guest can tell what it has earned since.
    pub rewards_at_welcome: Option<Box<Entry>>,
    /// The level that its character was on after the latest tick, and what it could see there.
    pub level: Option<LevelId>,
    pub fov: Fov,
    outlook: Option<Outlook>,
    pub interest: Interest,
    /// Its frame of the latest tick waits for its next packet, whose callback has fuel to spare.
    pub is_owed_a_frame: bool,
    pub sent_tiles: SentTiles,
    /// Cues for its next snapshot. A strike has its maker beside it, to be turned into an id.
    pub cues: Vec<(Cue, Option<Who>)>,
    pub chat: ChatFilter,
    pub nearby_chat: ChatBacklog,
    pub corrections: RateLimit,
}

impl Link {
    pub fn new(net_id: NetId, incarnation: Incarnation, welcome: Welcome, clock: &Clock) -> Self {
        Self {
            net_id,
            id: welcome.link,
            seat: welcome.seat,
            incarnation,
            heard_ms: clock.awake_ms,
            ready_for_visit: 0,
            is_bot: false,
            queue: InputQueue::default(),
            outbox: Outbox::new(net_id, welcome),
            told: Told::default(),
            rewards_at_welcome: None,
            level: None,
            fov: Fov::default(),
            outlook: None,
            interest: Interest::default(),
            is_owed_a_frame: false,
            sent_tiles: SentTiles::default(),
            cues: Vec::new(),
            chat: ChatFilter::default(),
            nearby_chat: ChatBacklog::default(),
            corrections: RateLimit::default(),
        }
    }

    /// False once its seat is someone else's, or its guest has fallen too far behind to catch up.
    pub fn is_sound(&self, party: &Party) -> bool {
        let holds = |seat| party.player(seat).is_some_and(|it| it.incarnation == self.incarnation);
        self.seat.is_none_or(holds) && !self.outbox.has_overflowed()
    }

    /// Whether a hello is one more of those that its guest sent while the welcome was on its way.
    pub fn is_answering(&self, hello: &Hello, clock: &Clock) -> bool {
        self.id == hello.link && !self.queue.has_heard() && self.is_listening(clock)
    }

    pub fn is_listening(&self, clock: &Clock) -> bool {
        clock.since(self.heard_ms) < SILENCE_MS
    }

    #[inline(always)]
    pub fn receive(&mut self, intent: &Intent, movement: Movement, clock: &Clock) {
        self.heard_ms = clock.awake_ms;
        self.ready_for_visit = self.ready_for_visit.max(intent.visit);
        self.outbox.frames.acknowledge(intent.acknowledged);
        self.queue.receive(intent, movement == Movement::Reported, clock.now_ms);
    }

    /// Works out what its character sees now.
    #[inline(always)]
    pub fn look_around(&mut self, game: &mut Game) {
        self.level = None;
        let Some(seat) = self.seat else { return };
        let (Some(player), Some(zone)) = (game.party.player(seat), game.zones.of_mut(seat)) else {
            return;
        };
        self.level = Some(zone.level());
        let (visit, eye) = (player.visit, player.pos().tile());
        let outlook = Some(Outlook { visit, sight_edition: zone.sight_edition(), eye });
        if self.outlook != outlook {
            self.outlook = outlook;
            self.fov = *zone.fov(player.pos());
            self.interest.look_again();
        }
        debug_assert_eq!(self.fov, *zone.fov(player.pos()));
    }

    #[inline(always)]
    pub fn is_in(&self, audience: Audience) -> bool {
        match audience {
            Audience::Seat(seat) => self.seat == Some(seat),
            Audience::Witnesses(level, place) => {
                self.level == Some(level) && self.fov.contains(place.tile())
            }
            Audience::All => true,
        }
    }

    pub fn has_room_for_cue(&self) -> bool {
        self.cues.len() < Cue::MAX
    }

    #[inline(always)]
    pub fn cue(&mut self, cue: Cue, by: Option<Who>) {
        if self.has_room_for_cue() {
            self.cues.push((cue, by));
        }
    }

    /// Adds this guest's inputs for the next tick.
    #[inline(always)]
    pub fn gather(&mut self, game: &Game, clock: &Clock, inputs: &mut Vec<Input>) {
        let Some((seat, player)) = self.seat.and_then(|it| Some((it, game.party.player(it)?)))
        else {
            return;
        };
        if !player.placed && self.ready_for_visit == player.visit && self.is_listening(clock) {
            inputs.push(Input::Place(seat));
        }
        self.queue.gather(seat, player, inputs);
    }
}
