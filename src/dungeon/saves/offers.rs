//! The owner's side of finding the best history: fetch each offered save that the room does not
//! hold, one at a time, and judge it.

use super::candidate::{Candidate, Progress};
use super::offering::send;
use crate::dungeon::setup::Setup;
use crate::handover::Peer;
use crate::net::{Offer, SaveMessage};
use crate::rules::{Game, Lineage, Relation};
use crate::script::{Effects, Event, NetId};

/// As many as an honest guest holds.
const MAX_OFFERS_EACH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Unjudged,
    /// The owner has been told of it. Its guest has too, once `is_answered`.
    Forked {
        is_answered: bool,
    },
    /// The owner has asked to go on from it.
    Chosen,
    Dismissed,
}

#[derive(Debug)]
struct Entry {
    from: NetId,
    offer: Offer,
    stage: Stage,
}

#[derive(Debug, Default)]
pub(super) struct Offers {
    entries: Vec<Entry>,
    candidate: Option<Candidate>,
    serial: u8,
    /// The history that this owner gave up, which it is not offered back.
    displaced: Lineage,
}

impl Offers {
    /// For a tenure that began by going on from a guest's save.
    pub fn after_displacing(displaced: Lineage) -> Self {
        Self { displaced, ..Self::default() }
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.entries.retain(|entry| entry.from != net_id);
        self.candidate.take_if(|candidate| candidate.from == net_id);
    }

    pub fn receive(&mut self, from: NetId, message: SaveMessage) {
        match message {
            SaveMessage::Offer(offer) => {
                let own = || self.entries.iter().filter(|entry| entry.from == from);
                if own().count() < MAX_OFFERS_EACH && own().all(|it| it.offer.key != offer.key) {
                    self.entries.push(Entry { from, offer, stage: Stage::Unjudged });
                }
            }
            SaveMessage::Part { serial, total, bytes } if serial == self.serial => {
                if let Some(candidate) = self.candidate.as_mut().filter(|it| it.from == from) {
                    candidate.receive(total, bytes);
                }
            }
            _ => {}
        }
    }

    /// False if that player has no save on offer.
    pub fn choose(&mut self, net_id: NetId) -> bool {
        let is_open = |it: &&mut Entry| matches!(it.stage, Stage::Forked { .. } | Stage::Chosen);
        let entry = self.entries.iter_mut().filter(is_open).find(|entry| entry.from == net_id);
        entry.map(|entry| entry.stage = Stage::Chosen).is_some()
    }

    /// Returns a game that the room should go on from. `awaited` is the campaign that the room was
    /// opened for, while `game` is another.
    pub fn tick(
        &mut self,
        game: &Game,
        awaited: Option<u64>,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Option<Game> {
        for Entry { from, offer, stage } in &mut self.entries {
            if let Stage::Forked { is_answered: is_answered @ false } = stage {
                *is_answered = send(*from, SaveMessage::Forked(offer.key), peer, out);
            }
        }
        let Some(candidate) = self.candidate.take() else {
            self.fetch_next(game, awaited, peer, out);
            return None;
        };
        let (from, offer) = (candidate.from, candidate.offer);
        let judged = match candidate.advance(game, setup, &peer.clock) {
            Progress::Busy(candidate) => {
                self.candidate = Some(candidate);
                return None;
            }
            Progress::Judged(offered, relation) => Ok((offered, relation)),
            Progress::Unusable(cause) => Err(cause),
        };
        let entry = self.entries.iter_mut().find(|it| (it.from, it.offer) == (from, offer))?;
        let was_chosen = std::mem::replace(&mut entry.stage, Stage::Dismissed) == Stage::Chosen;
        match judged {
            Ok((mut offered, relation)) => {
                match decide(&offer, relation, was_chosen, game, awaited) {
                    Decision::Adopt => {
                        if matches!(relation, Relation::Ahead | Relation::Same) {
                            offered.campaign.lineage.absorb(&game.campaign.lineage);
                        }
                        return Some(*offered);
                    }
                    Decision::AskOwner => {
                        entry.stage = Stage::Forked { is_answered: false };
                        announce(from, peer, out);
                    }
                    Decision::Dismiss => {}
                }
            }
            Err(cause) if was_chosen => {
                let text = &format!("The room cannot go on from that save ({cause}).");
                out.event(Event::Warning { code: "saveUnusable", text });
            }
            Err(cause) => out.log(format!("player {from}'s save is passed over: {cause}")),
        }
        None
    }

    fn fetch_next(
        &mut self,
        game: &Game,
        awaited: Option<u64>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        for Entry { offer, stage, .. } in &mut self.entries {
            if *stage == Stage::Unjudged && !may_be_better(offer, game, awaited) {
                *stage = Stage::Dismissed;
            } else if *stage == Stage::Unjudged
                && offer.rewards.is_some()
                && self.displaced.holds(offer.rewards)
            {
                *stage = Stage::Forked { is_answered: false };
            }
        }
        let first_at = |stage| self.entries.iter().find(|entry| entry.stage == stage);
        let Some(&Entry { from, offer, .. }) =
            first_at(Stage::Chosen).or_else(|| first_at(Stage::Unjudged))
        else {
            return;
        };
        self.serial = self.serial.wrapping_add(1);
        if send(from, SaveMessage::Fetch { key: offer.key, serial: self.serial }, peer, out) {
            self.candidate = Some(Candidate::new(from, offer, &peer.clock));
        }
    }
}

/// Whether a save is worth fetching. Of other campaigns, only one that belongs to this room is.
fn may_be_better(offer: &Offer, game: &Game, awaited: Option<u64>) -> bool {
    let lineage = &game.campaign.lineage;
    let is_awaited = awaited == Some(offer.campaign);
    if offer.campaign == game.campaign.id {
        !lineage.holds(offer.rewards)
    } else if offer.rewards.is_none() {
        // A blank campaign never displaces one in which something was earned.
        is_awaited && lineage.rewards().is_none()
    } else {
        is_awaited || offer.was_played_here
    }
}

enum Decision {
    Adopt,
    AskOwner,
    Dismiss,
}

/// `relation` is that of the offered save to the room's `game`.
fn decide(
    offer: &Offer,
    relation: Relation,
    was_chosen: bool,
    game: &Game,
    awaited: Option<u64>,
) -> Decision {
    let is_room_blank = game.campaign.lineage.rewards().is_none();
    match relation {
        // It has this campaign's id and not its secret.
        Relation::Unrelated if offer.campaign == game.campaign.id => Decision::Dismiss,
        _ if was_chosen => Decision::Adopt,
        Relation::Ahead => Decision::Adopt,
        Relation::Forked => Decision::AskOwner,
        Relation::Same | Relation::Behind => Decision::Dismiss,
        Relation::Unrelated if !may_be_better(offer, game, awaited) => Decision::Dismiss,
        Relation::Unrelated if is_room_blank || awaited == Some(offer.campaign) => Decision::Adopt,
        Relation::Unrelated => Decision::AskOwner,
    }
}

fn announce(net_id: NetId, peer: &Peer, out: &mut Effects) {
    let whose = match peer.roster.get(net_id) {
        Some(player) if net_id != peer.me() => format!("{}'s", player.name),
        _ => "Your".into(),
    };
    let text = &format!(
        "{whose} save has progress that this room lacks. Whichever you play, the other is kept."
    );
    out.event(Event::SaveOffered { net_id, text });
}
