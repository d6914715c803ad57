//! The saves that this peer has opened or written.
//!
//! A host keeps one save for each key, the one of the highest revision. So a save takes the key of
//! an earlier one only if it holds all its rewards, and otherwise gets a key of its own.

use crate::dungeon::setup::Setup;
use crate::formats::dungeon_save::{self, Save};
use crate::handover::Peer;
use crate::rules::{Lineage, Relation, Span, Standings, confirmed_in};
use crate::script::{Effect, Effects, Event};

/// The game's own, and those that it has displaced. The host's store has any others.
const MAX_HELD: usize = 3;

/// How a peer came by a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Host,
    Leading,
    /// A standby cannot tell which of its last ticks were confirmed.
    Replica,
}

#[derive(Debug)]
pub(super) struct HeldSave {
    pub key: u64,
    revision: u64,
    pub campaign: u64,
    pub confirmed: Option<Span>,
    standings: Standings,
    pub bytes: Vec<u8>,
    pub source: Source,
    /// An owner has seen it, and played on without it.
    pub is_passed_over: bool,
    is_told: bool,
}

impl HeldSave {
    fn new(save: &Save, source: Source) -> Self {
        Self {
            key: save.campaign,
            revision: save.revision,
            campaign: save.lineage.campaign,
            confirmed: confirmed_in(save),
            standings: Standings::of(save),
            bytes: Vec::new(),
            source,
            is_passed_over: false,
            is_told: false,
        }
    }

    /// How `save`, which has these standings, relates to this one.
    fn relation_from(&self, save: &Save, standings: &Standings, setup: &Setup) -> Relation {
        if self.campaign != save.lineage.campaign {
            Relation::Unrelated
        } else if save.missing.is_none()
            && Lineage::from(&save.lineage).holds(self.confirmed)
            && self.standings.are_kept_in(standings)
        {
            Relation::Ahead
        } else {
            let held = dungeon_save::read(&self.bytes, Some(&setup.world));
            held.map_or(Relation::Unrelated, |held| Relation::between(save, &held))
        }
    }

    pub fn tell_of_fork(&mut self, out: &mut Effects) {
        if !std::mem::replace(&mut self.is_told, true) {
            let text = "Your save has progress that this room lacks, so it is kept as a separate \
                        campaign.";
            out.event(Event::Warning { code: "saveForked", text });
        }
    }
}

/// The latest first.
#[derive(Debug, Default)]
pub(super) struct Held(Vec<HeldSave>);

impl Held {
    pub fn opened(save: &Save, bytes: Vec<u8>) -> Self {
        Self(vec![HeldSave { bytes, ..HeldSave::new(save, Source::Host) }])
    }

    pub fn iter(&self) -> impl Iterator<Item = &HeldSave> {
        self.0.iter()
    }

    pub fn get_mut(&mut self, key: u64) -> Option<&mut HeldSave> {
        self.0.iter_mut().find(|held| held.key == key)
    }

    /// Has the host store a save, and returns how long it is. It is not stored if one that the host
    /// has is ahead, or if it would be a campaign of its own and `may_fork` is false.
    pub fn write(
        &mut self,
        mut save: Save,
        source: Source,
        may_fork: bool,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> usize {
        let mut written = HeldSave::new(&save, source);
        let (mut replaced, mut forked) = (None, None);
        for (index, held) in self.0.iter().enumerate() {
            match held.relation_from(&save, &written.standings, setup) {
                Relation::Same | Relation::Ahead => {
                    replaced = Some(index);
                    break;
                }
                Relation::Behind => return 0,
                Relation::Forked => forked = forked.or(Some(index)),
                Relation::Unrelated => {}
            }
        }
        if replaced.is_none() && forked.is_some() && !may_fork {
            return 0;
        }
        save.revision = save.tick.into();
        if let Some(index) = replaced {
            let earlier = self.0.remove(index);
            // After a rollback the tick is lower than before, and a store keeps the highest.
            save.revision = save.revision.max(earlier.revision.saturating_add(1));
            save.campaign = earlier.key;
        } else if forked.is_some() || self.iter().any(|held| held.key == save.campaign) {
            save.campaign = peer.random();
            if let Some(index) = forked {
                self.0[index].tell_of_fork(out);
            }
        }
        written.key = save.campaign;
        written.revision = save.revision;
        let effect = dungeon_save::write(save);
        if let Effect::Save { bytes, .. } = &effect {
            written.bytes.clone_from(bytes);
        }
        out.push(effect);
        let length = written.bytes.len();
        self.0.truncate(MAX_HELD - 1);
        self.0.insert(0, written);
        length
    }
}
