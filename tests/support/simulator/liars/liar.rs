//! A guest with a modified client, which offers every heir the best journal in the room.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use torchpass::handover::{
    CheckpointPart, Identity, LogPart, Manifest, Message, Position, Simulation, Term,
};
use torchpass::rules::Game;
use torchpass::script::NetId;

use crate::support::{Datagram, Fate, Room, user};

/// Each 50 ms: a little over the slowest pace that an heir accepts.
const DRIP: [u8; 120] = [0; 120];

/// What it does when an heir fetches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lie {
    Withholds,
    DripsACheckpoint,
    DripsTicks,
    SendsRubbish,
    ForgesAFarTick,
    ForgesAnotherCampaign,
    /// The room's own game a moment later, with nobody's xp.
    ForgesALoss,
}

impl Lie {
    pub const ALL: [Self; 7] = [
        Self::Withholds,
        Self::DripsACheckpoint,
        Self::DripsTicks,
        Self::SendsRubbish,
        Self::ForgesAFarTick,
        Self::ForgesAnotherCampaign,
        Self::ForgesALoss,
    ];

    pub fn is_forgery(self) -> bool {
        matches!(self, Self::ForgesAFarTick | Self::ForgesAnotherCampaign | Self::ForgesALoss)
    }
}

/// A fetch that it is answering slowly.
struct Drip {
    heir: NetId,
    term: Term,
    held: Option<Position>,
    offset: u32,
}

pub struct Liar {
    pub net_id: NetId,
    pub lie: Lie,
    pub reconnects_every_ms: Option<u64>,
    /// It may also tell everyone of ever higher terms, for the first second of each such period.
    pub raises_every_ms: Option<u64>,
    /// Whether it has ever been a standby, and so knows the game's secret.
    pub has_held: bool,
    pub fetches_seen: u32,
    offered: Rc<Cell<Option<Position>>>,
    highest_term: Rc<Cell<Term>>,
    fetches: Rc<RefCell<Vec<Datagram>>>,
    forgery: Option<Game>,
    drip: Option<Drip>,
}

impl Liar {
    pub fn new(net_id: NetId, lie: Lie, room: &mut Room) -> Self {
        let (offered, highest_term) =
            (Rc::new(Cell::new(None)), Rc::new(Cell::new(Term::default())));
        let (journal, highest) = (Rc::clone(&offered), Rc::clone(&highest_term));
        room.intercept(move |datagram| {
            match datagram.message() {
                Some(Message::Ask(term)) if datagram.to == net_id => {
                    highest.set(highest.get().max(term))
                }
                Some(Message::Status(mut status)) if datagram.from == net_id => {
                    status.journal = journal.get().or(status.journal);
                    datagram.bytes = Message::Status(status).encode();
                }
                Some(Message::Manifest(_) | Message::Checkpoint(_) | Message::Log(_))
                    if datagram.from == net_id =>
                {
                    return Fate::Drop;
                }
                _ => {}
            }
            Fate::Pass
        });
        let is_fetch = |it: &Datagram| matches!(it.message(), Some(Message::Fetch { .. }));
        Self {
            net_id,
            lie,
            reconnects_every_ms: None,
            raises_every_ms: None,
            has_held: false,
            fetches_seen: 0,
            offered,
            highest_term,
            fetches: room.tap(move |it| it.to == net_id && is_fetch(it)),
            forgery: None,
            drip: None,
        }
    }

    /// Begins to lie. Call it just before the owner crashes.
    pub fn prepare(&mut self, room: &Room) {
        self.has_held |= room.peer(self.net_id).logs.iter().any(|it| it == "handover: a standby");
        let mut game = room.game().clone();
        // If an earlier forgery was taken, its guess has become the secret.
        self.has_held |= game.campaign.secret == [0; 16];
        if !self.has_held {
            game.campaign.secret = [0; 16];
        }
        game.campaign.tick += 20;
        match self.lie {
            Lie::ForgesAFarTick => game.campaign.tick = (1 << 31) - 100,
            Lie::ForgesAnotherCampaign => game.campaign.id ^= 1,
            _ => {}
        }
        for player in game.party.players.iter_mut().flatten() {
            (player.character.sheet.level, player.character.sheet.xp) = (1, 0);
        }
        let term = room.probe(room.owner.unwrap()).journal.unwrap().term;
        self.offered.set(Some(Position { term, tick: game.tick() }));
        self.highest_term.set(term);
        self.forgery = Some(game);
    }

    /// Behaves until the next [`Self::prepare`].
    pub fn rest(&mut self) {
        self.offered.set(None);
        self.drip = None;
    }

    /// Call it every 50 ms.
    pub fn act(&mut self, room: &mut Room) {
        let Some(end) = self.offered.get() else { return };
        let joined_ms = room.peer(self.net_id).joined_ms;
        if self.reconnects_every_ms.is_some_and(|every_ms| room.now_ms >= joined_ms + every_ms) {
            room.crash(self.net_id);
            room.join_as(user(self.net_id, "liar"));
            self.drip = None;
        }
        if self.raises_every_ms.is_some_and(|every_ms| room.now_ms % every_ms < 1000) {
            let term = Term { count: self.highest_term.get().count + 1, tie_break: 0 };
            self.highest_term.set(term);
            for to in room.running().into_iter().filter(|&to| to != self.net_id) {
                room.inject(self.net_id, to, &Message::Ask(term).encode());
            }
        }
        for fetch in self.fetches.take() {
            if let Some(Message::Fetch { term, held }) = fetch.message() {
                self.fetches_seen += 1;
                self.answer(Drip { heir: fetch.from, term, held, offset: 0 }, end, room);
            }
        }
        if let Some(Drip { heir, term, held, offset }) = &mut self.drip {
            let (term, bytes) = (*term, &DRIP[..]);
            let message = match *held {
                // The first bytes of a tick that says it is 60,000 bytes long.
                Some(after) if *offset == 0 => {
                    Message::Log(LogPart { term, after, offset: 0, bytes: &[0, 0xe0, 0xd4, 3] })
                }
                Some(after) => Message::Log(LogPart { term, after, offset: *offset, bytes }),
                None => Message::Checkpoint(CheckpointPart {
                    term,
                    position: end,
                    total: 1 << 20,
                    offset: *offset,
                    bytes,
                }),
            };
            *offset += if held.is_some() && *offset == 0 { 4 } else { bytes.len() as u32 };
            room.inject(self.net_id, *heir, &message.encode());
        }
    }

    fn answer(&mut self, mut fetch: Drip, end: Position, room: &mut Room) {
        let (heir, term) = (fetch.heir, fetch.term);
        let game = self.forgery.as_ref().expect("it has prepared");
        let identity: Identity = game.identity();
        let mut send = |message: Message| room.inject(self.net_id, heir, &message.encode());
        fetch.held.take_if(|_| self.lie != Lie::DripsTicks);
        if self.lie != Lie::Withholds {
            let has_checkpoint = fetch.held.is_none();
            send(Message::Manifest(Manifest { term, identity, end, has_checkpoint }));
        }
        let whole = match self.lie {
            Lie::Withholds => return,
            Lie::DripsACheckpoint | Lie::DripsTicks => return self.drip = Some(fetch),
            Lie::SendsRubbish => vec![0xff; 300],
            _ => game.checkpoint(),
        };
        for (bytes, offset) in whole.chunks(400).zip((0..).step_by(400)) {
            let total = whole.len() as u32;
            send(Message::Checkpoint(CheckpointPart { term, position: end, total, offset, bytes }));
        }
    }
}
