//! What the parts of the dungeon do when the owner changes, or the game that it leads.

use super::Dungeon;
use super::absent::AbsentCharacters;
use super::inspection::Moment;
use super::owner::Owner;
use crate::handover::{self, Origin, Peer, Term};
use crate::net::Tenure;
use crate::packed;
use crate::rules::BranchId;
use crate::script::envelope::checksum;
use crate::script::{Effects, Event, NetId};

impl Dungeon {
    pub(super) fn name_owner(&mut self, owner: Option<NetId>, out: &mut Effects) {
        let Self { setup, peer, handover, saves, regrouping, .. } = self;
        regrouping.is_named = owner == Some(peer.me()) && regrouping.is_waiting(peer);
        let owner = owner.filter(|_| !regrouping.is_named);
        if let Some(owner) = owner.filter(|_| owner != peer.owner()) {
            self.access.on_named(owner, peer);
        }
        self.had_other_owner |= owner.is_some_and(|owner| owner != peer.me());
        if let Some(game) = handover.game() {
            saves.save_replica(game, setup, peer, out);
        }
        handover.note_confirmed(self.guest.confirmed_tick());
        if handover.on_owner_change(owner, peer, out) {
            self.absent = AbsentCharacters::default();
            self.follow_handover(out);
            self.guest.start_over(&self.setup, &mut self.peer, out);
            self.deliver_own_packets(out);
        }
    }

    /// Acts on what the handover has done. It follows every call into the handover.
    pub(super) fn follow_handover(&mut self, out: &mut Effects) {
        for event in self.handover.take_events() {
            match event {
                handover::Event::NoJournal => {
                    let game = self.saves.game_to_start(&self.setup, &mut self.peer);
                    self.handover.lead_from(game, &mut self.peer, out);
                    self.follow_handover(out);
                }
                handover::Event::Leading { term, origin } => self.begin_leading(term, origin),
                handover::Event::Deposed => {
                    self.owner = None;
                    self.access.on_deposed();
                    self.save_now(out);
                    self.saves.on_deposed();
                }
                handover::Event::Fault(fault) => {
                    let text = &format!("This player's copy of the game is faulty: {fault}.");
                    out.event(Event::Warning { code: "journalFault", text });
                }
                handover::Event::Confirmed(tick) => self.saves.on_confirmed(tick),
            }
        }
        debug_assert_eq!(self.owner.is_some(), self.handover.is_leading());
    }

    fn begin_leading(&mut self, term: Term, origin: Origin) {
        let Some(game) = self.handover.game() else { return };
        let is_from_offer = self.owner.is_some();
        let restarted = match origin {
            Origin::Journal(_) => false,
            Origin::Salvage => true,
            Origin::Given if is_from_offer => false,
            Origin::Given => self.had_other_owner || self.guest.welcome().is_some(),
        };
        self.saves.on_leading(game);
        self.access.on_leading();
        let tenure = Tenure { term, first_tick: game.tick(), restarted, is_from_offer };
        let branch = new_branch(tenure, &self.peer);
        self.owner = Some(Owner::new(tenure, branch, self.saves.awaited_campaign(game)));
        self.watcher.show(Moment::TookOver(origin), &self.handover);
    }

    /// Goes on from a player's save, if one is better than the room's game. True if it does.
    pub(super) fn adopt_better_save(&mut self, out: &mut Effects) -> bool {
        let Self { setup, peer, handover, saves, .. } = self;
        let better = handover.game().and_then(|game| saves.better_game(game, setup, peer, out));
        let (Some(better), Some(game)) = (better, handover.game()) else { return false };
        self.access.on_displaced(game);
        handover.lead_from(better, peer, out);
        self.absent = AbsentCharacters::default();
        self.follow_handover(out);
        self.guest.start_over(&self.setup, &mut self.peer, out);
        true
    }
}

/// A host that repeats its seed draws the same terms, so who leads and from when count too.
fn new_branch(tenure: Tenure, peer: &Peer) -> BranchId {
    BranchId(checksum(&packed::to_vec(&(tenure, peer.incarnation))))
}
