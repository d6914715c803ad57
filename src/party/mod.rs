//! The two-button game: attack for xp, rest for hp. It can share a room with the C# script that
//! it comes from. `docs/party.md` has the wire and the differences.

mod campaign;
mod guest;
pub(crate) mod member;
mod owner;
mod room;
pub(crate) mod wire;

use std::mem;

use self::guest::Guest;
use self::owner::Owner;
use self::room::{ATTACK_XP, Room, refuse};
use self::wire::{Click, FULL_STATE_BYTES, Message};
use crate::limits::MAX_NAME_BYTES;
use crate::script::{
    Action, Behaviour, ChatScope, Effects, Error, Event, Link, NetId, Player, Recipients, Role,
    StartOptions, View, chat, party_label, rate::MonotonicClock, roster::Roster,
};

/// Ten clicks a second is about as fast as a person goes.
const CLICK_INTERVAL_MS: u64 = 100;
const CLICK_BURST: u64 = 10;
const AUTOPILOT_INTERVAL_MS: u64 = 1000;

/// The `party` behaviour.
///
/// ```
/// use torchpass::party::Party;
/// use torchpass::script::{Action, Behaviour, Effects, Player, StartOptions};
///
/// let options = StartOptions::new("party", 1, Some(1), vec![Player::new(1, "Ada")], b"seed");
/// let mut effects = Effects::default();
/// let mut party = Party::start(options, 0.0, &mut effects)?;
/// party.on_action(Action::Rest, 0.0, &mut effects);
/// assert_eq!(party.view(0.0).status_label, "Ada rested");
/// # Ok::<(), torchpass::script::Error>(())
/// ```
pub struct Party {
    room: Room,
    side: Side,
    clock: MonotonicClock,
    /// The link as the local player was last told of it.
    announced: Link,
    /// When the autopilot attacks next, while it is on.
    autopilot_ms: Option<u64>,
}

enum Side {
    Owner(Owner),
    Guest(Guest),
}

impl Party {
    /// Takes each attack's xp from `roll` and not from the seed, to compare a run with one that
    /// was recorded elsewhere. A roll outside 10 to 25 counts as the nearer of the two.
    #[must_use]
    pub fn with_rolls(mut self, mut roll: impl FnMut() -> u32 + Send + 'static) -> Self {
        self.room.roll = Box::new(move || roll().clamp(*ATTACK_XP.start(), *ATTACK_XP.end()));
        self
    }

    /// Ends every callback: sends what is due, and announces a change of link.
    fn flush(&mut self, now_ms: u64, out: &mut Effects) {
        match &mut self.side {
            Side::Owner(owner) => owner.flush(&mut self.room, now_ms, out),
            Side::Guest(guest) => guest.flush(&self.room, now_ms, out),
        }
        let link = self.link();
        if mem::replace(&mut self.announced, link) != link {
            out.event(Event::Link { state: link });
        }
    }

    fn link(&self) -> Link {
        let (room, me) = (&self.room, self.room.roster.me);
        match &self.side {
            Side::Guest(guest) if !guest.is_current && room.members.is_empty() => Link::Connecting,
            Side::Guest(guest) if !guest.is_current => Link::ChangingHands,
            _ if room.character(me).is_some() || room.is_spectator(me) => Link::Playing,
            _ if room.is_superseded(me) => Link::Elsewhere,
            _ if room.is_full() => Link::RoomFull,
            _ => Link::Connecting,
        }
    }

    /// Why the local player can do nothing, if it has no character and none is on its way.
    fn why_unable(&self) -> Option<(&'static str, &'static str)> {
        match self.link() {
            _ if self.room.is_spectator(self.room.roster.me) => {
                Some(("spectator", "A spectator has no character."))
            }
            link @ (Link::RoomFull | Link::Elsewhere) => Some((link.as_str(), link_label(link)?)),
            _ => None,
        }
    }

    fn click(&mut self, click: Click, out: &mut Effects) {
        let action = if click == Click::Attack { "attack" } else { "rest" };
        if let Some(reason) = self.why_unable() {
            return refuse(action, reason, out);
        }
        match &mut self.side {
            Side::Owner(owner) => owner.click(self.room.roster.me, click, &mut self.room, out),
            Side::Guest(guest) => {
                if !guest.hold(click) {
                    refuse(action, ("tooFast", "Too many clicks are waiting."), out);
                }
            }
        }
    }

    fn chat(&mut self, text: &str, now_ms: u64, out: &mut Effects) {
        if let Some(reason) = self.why_unable() {
            return refuse("chat", reason, out);
        }
        let Roster { me, owner, .. } = self.room.roster;
        match (&mut self.side, owner, chat::line(text)) {
            (_, _, Err(refusal)) => refuse("chat", refusal.describe(), out),
            (Side::Owner(owner), _, Ok(line)) => owner.chat(me, &line, &self.room, now_ms, out),
            (_, Some(owner), Ok(line)) => {
                out.send(Recipients::One(owner), true, Message::Chat(&line).encode());
            }
            (_, None, _) => refuse("chat", ("noOwner", "There is no owner to pass that on."), out),
        }
    }

    fn mute(&mut self, net_id: NetId, on: bool) {
        if self.room.roster.get(net_id).is_some() {
            self.room.muted.set(net_id, on, &self.room.roster);
        }
    }

    fn on_left(&mut self, net_id: NetId, now_ms: u64, out: &mut Effects) {
        self.room.remember(net_id, out);
        self.room.roster.remove(net_id);
        self.room.muted.on_left(net_id);
        match &mut self.side {
            Side::Owner(owner) => owner.on_left(net_id, &mut self.room),
            Side::Guest(guest) => guest.on_left(net_id, &self.room, now_ms),
        }
        // Whoever is given this netId next is not the owner until the host says so.
        if self.room.roster.owner == Some(net_id) {
            self.change_owner(None, now_ms, out);
        }
    }

    fn change_owner(&mut self, named: Option<NetId>, now_ms: u64, out: &mut Effects) {
        let room = &mut self.room;
        if mem::replace(&mut room.roster.owner, named) == named {
            return;
        }
        match &mut self.side {
            Side::Owner(_) => {
                room.save(out);
                self.side = Side::Guest(Guest::default());
            }
            Side::Guest(guest) if room.roster.i_am_owner() => {
                let (mine, theirs) = mem::take(guest).become_owner(room);
                let mut owner = Owner::take_over(room);
                for click in mine {
                    owner.click(room.roster.me, click, room, out);
                }
                for (from, click) in theirs {
                    owner.receive(from, &Message::Click(click), room, now_ms, out);
                }
                self.side = Side::Owner(owner);
            }
            Side::Guest(guest) => guest.change_owner(),
        }
    }
}

/// What the status label says in place of the last result, while the player cannot play.
fn link_label(link: Link) -> Option<&'static str> {
    match link {
        Link::Connecting => Some("Joining the party."),
        Link::ChangingHands => Some("The party is changing hands."),
        Link::RoomFull => Some("The party is full. You get the next free place."),
        Link::Elsewhere => Some("Your character is in use on another connection."),
        _ => None,
    }
}

impl Behaviour for Party {
    fn start(options: StartOptions, now_ms: f64, out: &mut Effects) -> Result<Self, Error> {
        options.check()?;
        if options.max_packet_bytes < FULL_STATE_BYTES {
            return Err(Error(format!(
                "maxPacketBytes is {}, but a full party's STATE needs {FULL_STATE_BYTES}",
                options.max_packet_bytes
            )));
        }
        let mut room = Room::open(&options, out)?;
        let side = if room.roster.i_am_owner() {
            Side::Owner(Owner::open(&mut room))
        } else {
            Side::Guest(Guest::default())
        };
        let clock = MonotonicClock::new(now_ms);
        let mut party = Self { room, side, clock, announced: Link::Connecting, autopilot_ms: None };
        party.flush(0, out);
        Ok(party)
    }

    fn on_player_joined(&mut self, player: Player, now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        let net_id = player.net_id;
        if net_id == self.room.roster.me {
            return;
        }
        // Some hosts announce those who were there at the start. Anyone else is a new player,
        // whose netId was reused before the old one was seen to leave.
        match self.room.roster.get(net_id) {
            Some(known) if is_same_player(known, &player) => return,
            Some(_) => self.on_left(net_id, now_ms, out),
            None => {}
        }
        if !self.room.roster.add(player) {
            out.log(format!("player {net_id} is ignored: the roster is full"));
        }
        self.flush(now_ms, out);
    }

    fn on_player_left(&mut self, net_id: NetId, now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        if net_id != self.room.roster.me {
            self.on_left(net_id, now_ms, out);
        }
        self.flush(now_ms, out);
    }

    fn on_owner_change(&mut self, owner: Option<NetId>, now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        self.change_owner(owner, now_ms, out);
        self.flush(now_ms, out);
    }

    fn on_message(&mut self, from: NetId, bytes: &[u8], now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        let room = &mut self.room;
        let Some(message) = Message::decode(bytes).filter(|_| from != room.roster.me) else {
            return;
        };
        match &mut self.side {
            Side::Owner(owner) => owner.receive(from, &message, room, now_ms, out),
            Side::Guest(guest) => guest.receive(from, message, room, now_ms, out),
        }
        self.flush(now_ms, out);
    }

    fn on_action(&mut self, action: Action, now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        match action {
            Action::Attack { .. } => self.click(Click::Attack, out),
            Action::Rest => self.click(Click::Rest, out),
            Action::Chat { text, scope: ChatScope::Party } => self.chat(&text, now_ms, out),
            Action::Mute { net_id, on } => self.mute(net_id, on),
            Action::Autopilot { on, .. } => self.autopilot_ms = on.then_some(now_ms),
            _ => refuse(action.name(), ("unsupported", "That needs the dungeon."), out),
        }
        self.flush(now_ms, out);
    }

    fn on_tick(&mut self, now_ms: f64, out: &mut Effects) {
        let now_ms = self.clock.advance(now_ms);
        if self.autopilot_ms.is_some_and(|due_ms| now_ms >= due_ms) {
            self.autopilot_ms = Some(now_ms + AUTOPILOT_INTERVAL_MS);
            if self.link() == Link::Playing && self.why_unable().is_none() {
                self.click(Click::Attack, out);
            }
        }
        self.flush(now_ms, out);
    }

    fn on_destroy(&mut self, _now_ms: f64, out: &mut Effects) {
        if let Side::Owner(owner) = &mut self.side {
            owner.close(&mut self.room, out);
        }
    }

    fn view(&self, _now_ms: f64) -> View {
        let link = self.link();
        let party = self.room.rows();
        View {
            role: if self.room.roster.i_am_owner() { Role::Owner } else { Role::Guest },
            ready: link == Link::Playing,
            link,
            party_label: party_label(&party),
            status_label: link_label(link).unwrap_or(&self.room.status).into(),
            party,
            autopilot: self.autopilot_ms.is_some(),
            ..View::default()
        }
    }

    /// The party as a STATE packet.
    fn inspect(&self) -> Vec<u8> {
        wire::encode_state(&self.room.members)
    }
}

/// Compares a player in the roster with one as the host describes it.
fn is_same_player(known: &Player, announced: &Player) -> bool {
    match &known.user_id {
        Some(_) => known.user_id == announced.user_id,
        None => known.name == chat::clean(&announced.name, MAX_NAME_BYTES),
    }
}
