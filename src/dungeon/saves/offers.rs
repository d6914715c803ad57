//! The owner's side of finding the best history: fetch each offered save that the room does not
//! hold, one at a time, and judge it.

use super::offering::send;
use super::{open_game, save_of};
use crate::dungeon::setup::Setup;
use crate::formats::dungeon_save::{self, Save};
use crate::handover::Peer;
use crate::limits::MAX_SAVE_BYTES;
use crate::net::{Offer, SaveMessage};
use crate::rules::{Game, Lineage, Relation};
use crate::script::{Effects, Event, NetId};

/// As many as an honest guest holds.
const MAX_OFFERS_EACH: usize = 3;
/// A fetch is given up once it is this far behind the slowest pace, so that others get a turn.
const FETCH_SILENCE_MS: u64 = 5000;
const SLOWEST_BYTES_PER_S: u64 = 500;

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

#[derive(Debug)]
struct Download {
    from: NetId,
    key: u64,
    began_ms: u64,
    bytes: Vec<u8>,
    is_whole: bool,
}

#[derive(Debug, Default)]
pub(super) struct Offers {
    entries: Vec<Entry>,
    download: Option<Download>,
    serial: u8,
    /// The history that this owner gave up, which it is not offered back.
    displaced: Lineage,
}

impl Offers {
    /// For a reign that began by going on from a guest's save.
    pub fn after_displacing(displaced: Lineage) -> Self {
        Self { displaced, ..Self::default() }
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.entries.retain(|entry| entry.from != net_id);
        self.download.take_if(|download| download.from == net_id);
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
                let total = (total as usize).min(MAX_SAVE_BYTES);
                if let Some(download) = self.download.as_mut().filter(|it| it.from == from)
                    && download.bytes.len() + bytes.len() <= total
                {
                    download.bytes.extend_from_slice(bytes);
                    download.is_whole = download.bytes.len() == total;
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
        let Some(download) = &self.download else {
            self.fetch_next(game, awaited, peer, out);
            return None;
        };
        let earned_ms = download.bytes.len() as u64 * 1000 / SLOWEST_BYTES_PER_S;
        if !download.is_whole && peer.clock.since(download.began_ms) < FETCH_SILENCE_MS + earned_ms
        {
            return None;
        }
        let download = self.download.take()?;
        let is_fetched = |it: &&mut Entry| (it.from, it.offer.key) == (download.from, download.key);
        let entry = self.entries.iter_mut().find(is_fetched)?;
        let was_chosen = std::mem::replace(&mut entry.stage, Stage::Dismissed) == Stage::Chosen;
        let judged = read(&download, &entry.offer, setup).and_then(|save| {
            let relation = Relation::between(&save, &save_of(game, setup));
            let is_other_campaign = save.lineage.campaign != game.campaign.id;
            let is_taken = match relation {
                Relation::Unrelated => is_other_campaign && is_wanted(&entry.offer, game, awaited),
                relation => was_chosen || relation == Relation::Ahead,
            };
            let opened =
                if is_taken { Some(open_game(&save, setup).map_err(|it| it.0)?) } else { None };
            Ok((relation, opened))
        });
        match judged {
            Ok((relation, Some(mut better))) => {
                if matches!(relation, Relation::Ahead | Relation::Same) {
                    better.campaign.lineage.absorb(&game.campaign.lineage);
                }
                return Some(better);
            }
            Ok((Relation::Forked, None)) => {
                entry.stage = Stage::Forked { is_answered: false };
                announce(entry.from, peer, out);
            }
            Ok(_) => {}
            Err(cause) if was_chosen => {
                let text = &format!("The room cannot go on from that save ({cause}).");
                out.event(Event::Warning { code: "saveUnusable", text });
            }
            Err(cause) => out.log(format!("player {}'s save is passed over: {cause}", entry.from)),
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
            if *stage == Stage::Unjudged && !is_wanted(offer, game, awaited) {
                *stage = Stage::Dismissed;
            } else if *stage == Stage::Unjudged
                && offer.rewards.is_some()
                && self.displaced.holds(offer.rewards)
            {
                *stage = Stage::Forked { is_answered: false };
            }
        }
        let first_at = |stage| self.entries.iter().find(|entry| entry.stage == stage);
        let Some(&Entry { from, offer: Offer { key, .. }, .. }) =
            first_at(Stage::Chosen).or_else(|| first_at(Stage::Unjudged))
        else {
            return;
        };
        self.serial = self.serial.wrapping_add(1);
        if send(from, SaveMessage::Fetch { key, serial: self.serial }, peer, out) {
            let began_ms = peer.clock.awake_ms;
            self.download =
                Some(Download { from, key, began_ms, bytes: Vec::new(), is_whole: false });
        }
    }
}

/// Whether an offer may be better than the room's game. A blank campaign never displaces one in
/// which something was earned, and always yields to one that this room has played.
fn is_wanted(offer: &Offer, game: &Game, awaited: Option<u64>) -> bool {
    let lineage = &game.campaign.lineage;
    let (is_blank, is_room_blank) = (offer.rewards.is_none(), lineage.rewards().is_none());
    if offer.campaign == game.campaign.id {
        !lineage.holds(offer.rewards)
    } else if awaited == Some(offer.campaign) {
        !is_blank || is_room_blank
    } else {
        offer.was_played_here && !is_blank && is_room_blank
    }
}

fn read(download: &Download, offer: &Offer, setup: &Setup) -> Result<Save, String> {
    if !download.is_whole {
        return Err("it stopped coming".into());
    }
    let save = dungeon_save::read(&download.bytes, Some(&setup.world)).map_err(|error| error.0)?;
    if save.lineage.campaign != offer.campaign {
        return Err("it is not the one that was offered".into());
    }
    Ok(save)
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
