//! A claimant's side of fetching a journal from one holder.

use super::journal::Journal;
use super::proof::{KnownGame, is_credible};
use super::transfer::{MAX_CHECKPOINT_BYTES, Receiver};
use super::{Fault, Manifest, Message, Peer, Position, Simulation, Term};
use crate::script::NetId;

/// A fetch fails once it is this far behind the slowest pace.
const PATIENCE_MS: u64 = 2000;
/// Under an upload cap the slowest pace is half of the cap, if that is less.
const SLOWEST_BYTES_PER_SECOND: u32 = 2000;
/// A source of another game than the claimant's own has proved nothing, and gets only this long.
const LONGEST_UNPROVEN_MS: u64 = 30_000;
/// No honest source sends more: the largest checkpoint and the longest log.
const MAX_FETCH_BYTES: usize = MAX_CHECKPOINT_BYTES + (2 << 20);

/// Why a fetch was given up.
#[derive(Debug)]
pub(super) enum Failure {
    /// The source has sent nothing. Its host may not have named this claimant yet.
    Unanswered,
    /// The source may do better next time.
    Stalled,
    /// The source may be honest, but the room has waited long enough and has another journal.
    TooSlow,
    /// The source is lying, or its journal is of no use.
    Refused(&'static str),
    Faulty(Fault),
}

#[derive(Debug)]
pub(super) struct Fetch<S> {
    pub source: NetId,
    term: Term,
    offered: Position,
    manifest: Option<Manifest>,
    receiver: Receiver,
    /// What the source's checkpoint opened as. It replaces the claimant's own journal only once
    /// all of it has come and run.
    fetched: Option<Journal<S>>,
    checkpoint_total: usize,
    received_bytes: usize,
    /// Both on the awake clock: when the fetch began, and until when it has kept the slowest pace.
    began_ms: u64,
    kept_pace_ms: u64,
}

impl<S: Simulation> Fetch<S> {
    pub fn new(source: NetId, term: Term, offered: Position, peer: &Peer) -> Self {
        Self {
            source,
            term,
            offered,
            manifest: None,
            receiver: Receiver::default(),
            fetched: None,
            checkpoint_total: 0,
            received_bytes: 0,
            began_ms: peer.clock.awake_ms,
            kept_pace_ms: peer.clock.awake_ms,
        }
    }

    pub fn age_ms(&self, peer: &Peer) -> u64 {
        peer.clock.since(self.began_ms)
    }

    /// False if it only adds ticks to the claimant's own journal, or has not said yet.
    pub fn has_checkpoint(&self) -> bool {
        self.manifest.is_some_and(|manifest| manifest.has_checkpoint)
    }

    /// How much of the checkpoint has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.fetched {
            Some(_) => 1.0,
            None => self.receiver.checkpoint_bytes() as f64 / self.checkpoint_total.max(1) as f64,
        }
    }

    /// Takes a message from the source.
    pub fn receive(
        &mut self,
        message: &Message,
        own: &mut Option<Journal<S>>,
        context: &S::Context,
        known: Option<&KnownGame>,
        peer: &Peer,
    ) -> Result<(), Failure> {
        match (message, self.manifest) {
            (&Message::Manifest(manifest), None) if manifest.term == self.term => {
                self.check(&manifest, own.as_ref())?;
                if known.is_some_and(|known| !known.is(manifest.identity)) {
                    return Err(Failure::Refused("it is not the game that this room played"));
                }
                if !is_credible::<S>(manifest.end, known, &peer.clock) {
                    return Err(Failure::Refused("the game cannot have reached its last tick"));
                }
                self.manifest = Some(manifest);
                self.kept_pace_ms = peer.clock.awake_ms;
            }
            (Message::Checkpoint(part), Some(manifest))
                if part.term == self.term && manifest.has_checkpoint && self.fetched.is_none() =>
            {
                let had = self.receiver.checkpoint_bytes();
                self.checkpoint_total = part.total as usize;
                self.fetched =
                    self.receiver.take_checkpoint(part, context).map_err(Failure::Faulty)?;
                match &self.fetched {
                    Some(fetched)
                        if fetched.game().identity() != manifest.identity
                            || fetched.end() > manifest.end =>
                    {
                        return Err(Failure::Refused("it is not the game that was announced"));
                    }
                    Some(_) => self.credit(part.bytes.len(), peer)?,
                    None => {
                        self.credit(self.receiver.checkpoint_bytes().saturating_sub(had), peer)?;
                    }
                }
            }
            (Message::Log(part), Some(manifest)) if part.term == self.term => {
                let target = if manifest.has_checkpoint { &mut self.fetched } else { own };
                if let Some(journal) = target.as_mut().filter(|it| it.end() < manifest.end) {
                    let taken = self.receiver.take_log(part, manifest.end.term, journal);
                    taken.map_err(Failure::Faulty)?;
                    self.credit(part.bytes.len(), peer)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Guests know which campaign they play, but only its holders know its secret.
    fn check(&self, manifest: &Manifest, own: Option<&Journal<S>>) -> Result<(), Failure> {
        let known = own.map(|journal| journal.game().identity());
        if manifest.end < self.offered || manifest.end.term >= self.term {
            Err(Failure::Refused("it is not the journal that was offered"))
        } else if known.is_some_and(|known| manifest.identity.is_forgery_of(known))
            || (!manifest.has_checkpoint && known != Some(manifest.identity))
        {
            Err(Failure::Refused("its sender does not know the game's secret"))
        } else {
            Ok(())
        }
    }

    fn credit(&mut self, bytes: usize, peer: &Peer) -> Result<(), Failure> {
        let slowest = SLOWEST_BYTES_PER_SECOND.min(peer.uplink.cap.unwrap_or(u32::MAX).div_ceil(2));
        let earned_ms = bytes as u64 * 1000 / u64::from(slowest);
        self.kept_pace_ms = peer.clock.awake_ms.min(self.kept_pace_ms + earned_ms);
        self.received_bytes += bytes;
        if self.received_bytes > MAX_FETCH_BYTES {
            return Err(Failure::Refused("it is longer than any journal"));
        }
        Ok(())
    }

    /// Whether all of the journal has come, so that the source is no longer needed.
    pub fn has_arrived(&self, own: Option<&Journal<S>>) -> bool {
        self.manifest.is_some_and(|manifest| {
            let target = if manifest.has_checkpoint { self.fetched.as_ref() } else { own };
            target.is_some_and(|journal| journal.end() >= manifest.end)
        })
    }

    /// Does one callback's share of the work. True once `own` is the fetched journal.
    pub fn work(&mut self, own: &mut Option<Journal<S>>, peer: &Peer) -> Result<bool, Failure> {
        if let Some(fetched) = &mut self.fetched {
            fetched.catch_up().map_err(Failure::Faulty)?;
            fetched.trim(None);
        }
        if self.has_arrived(own.as_ref()) {
            if let Some(fetched) = self.fetched.take_if(|fetched| fetched.is_caught_up()) {
                *own = Some(fetched);
            }
            return Ok(self.fetched.is_none());
        }
        let known = own.as_ref().map(|journal| journal.game().identity());
        let is_unproven = known.is_some() && known != self.manifest.map(|it| it.identity);
        if is_unproven && self.age_ms(peer) >= LONGEST_UNPROVEN_MS {
            Err(Failure::Refused("it is of another game, and takes too long"))
        } else if peer.clock.since(self.kept_pace_ms) >= PATIENCE_MS {
            Err(if self.manifest.is_some() { Failure::Stalled } else { Failure::Unanswered })
        } else {
            Ok(false)
        }
    }

    /// Whether the fetch has a journal of its own to run.
    pub fn is_replaying(&self) -> bool {
        self.fetched.is_some()
    }
}
