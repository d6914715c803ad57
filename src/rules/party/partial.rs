//! Copies of a game that lack some of its absent characters.
//!
//! A campaign may have a thousand, and sending them under an upload cap takes minutes. So a
//! checkpoint may leave them out, and they follow in pages, in order of a key that is made from
//! each `userId`.
//!
//! Every copy must still run each tick alike. No tick reads an absent character that has a
//! `userId`, unless an earlier input of that tick has recalled it.

use serde::{Deserialize, Serialize};

use super::{Absent, Character, Party};
use crate::content::{Rules, World};
use crate::limits::{MAX_BAG_SLOTS, MAX_CHARACTERS, MAX_NAME_BYTES};
use crate::packed;
use crate::rules::Inventory;
use crate::script::envelope::checksum;
use crate::sorting::{NameIndex, sort_by_key};

/// The latest to leave are the likeliest to return, so this many are never left out.
const ALWAYS_KEPT: usize = 8;

/// Which absent characters a copy may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Missing {
    /// It has all those with a lower key.
    pub from_key: u32,
    /// None of them has played since this tick, so any copy from then on has them as they are.
    pub as_of: u32,
    /// The sum of their checksums, where the checkpoint's sender had them all.
    pub digest: Option<u32>,
}

/// Every absent character from the key that was asked for, up to `until_key`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    /// None on the last page.
    until_key: Option<u32>,
    #[serde(deserialize_with = "super::read_absent")]
    absent: Vec<Absent>,
}

fn key(user_id: &str) -> u32 {
    checksum(user_id.as_bytes())
}

impl Absent {
    fn user_id(&self) -> Option<&str> {
        self.character.user_id.as_deref()
    }

    fn is_recallable(&self, world: &World) -> bool {
        self.user_id().is_some()
            && self.name.len() <= MAX_NAME_BYTES
            && self.character.is_valid(world)
    }

    fn digest(&self) -> u32 {
        checksum(&packed::to_vec(&self.character))
    }

    fn encoded_bytes(&self) -> usize {
        packed::to_vec(self).len()
    }
}

impl Party {
    pub fn character_of(&self, user_id: &str) -> Option<&Character> {
        self.characters().find(|character| character.user_id.as_deref() == Some(user_id))
    }

    pub fn absent_of(&self, user_id: &str) -> Option<&Absent> {
        self.absent.iter().find(|absent| absent.user_id() == Some(user_id))
    }

    /// Whether this user may have a character that has not reached this copy.
    pub fn may_lack(&self, user_id: &str) -> bool {
        self.missing.is_some_and(|missing| key(user_id) >= missing.from_key)
            && self.character_of(user_id).is_none()
    }

    /// Leaves out the characters that left longest ago, until about `bytes` fewer are needed.
    pub(in crate::rules) fn leave_out_absent(&mut self, mut bytes: usize) {
        let named = self.absent.iter().filter(|absent| absent.user_id().is_some()).count();
        let mut spare = named.saturating_sub(ALWAYS_KEPT);
        let Self { absent, missing, held_keys, .. } = self;
        absent.retain(|absent| {
            // A save could not say whose a key is without its character.
            let may_go = bytes > 0 && spare > 0 && !held_keys.holds_any_of(&absent.character);
            let Some(user_id) = absent.user_id().filter(|_| may_go) else {
                return true;
            };
            let lacking =
                missing.get_or_insert(Missing { from_key: u32::MAX, as_of: 0, digest: Some(0) });
            lacking.digest = lacking.digest.map(|sum| sum.wrapping_add(absent.digest()));
            lacking.from_key = lacking.from_key.min(key(user_id));
            lacking.as_of = lacking.as_of.max(absent.left_at);
            bytes = bytes.saturating_sub(absent.encoded_bytes());
            spare -= 1;
            false
        });
    }

    /// Drops all that copies of one game may differ in.
    pub(in crate::rules) fn keep_only_what_ticks_read(&mut self) {
        self.absent.retain(|absent| absent.user_id().is_none());
        self.missing = None;
    }

    /// The next page of about `wanted_bytes`, if this copy, which is at `tick`, can give one.
    pub fn page(&self, wanted: Missing, wanted_bytes: usize, tick: u32) -> Option<Page> {
        let mut until_key = self.missing.map(|missing| missing.from_key);
        if tick < wanted.as_of || until_key.is_some_and(|until| until <= wanted.from_key) {
            return None;
        }
        let keyed = self.absent.iter().filter_map(|absent| Some((key(absent.user_id()?), absent)));
        let in_range = |key: u32| key >= wanted.from_key && until_key.is_none_or(|it| key < it);
        let mut keyed: Vec<_> = keyed.filter(|&(key, _)| in_range(key)).collect();
        sort_by_key(&mut keyed, |&(key, _)| key);

        let mut page = Vec::new();
        let mut bytes = 0;
        // Users who share a key stay on one page.
        for alike in keyed.chunk_by(|first, second| first.0 == second.0) {
            if bytes >= wanted_bytes {
                until_key = Some(alike[0].0);
                break;
            }
            for &(_, absent) in alike {
                bytes += absent.encoded_bytes();
                page.push(absent.clone());
            }
        }
        Some(Page { until_key, absent: page })
    }

    /// Whether a page has exactly the characters that the checkpoint's sender left out.
    pub fn is_completed_by(&self, page: &Page) -> bool {
        let known = NameIndex::new(self.characters().map(|it| it.user_id.as_deref()));
        let new =
            page.absent.iter().filter(|it| it.user_id().and_then(|id| known.find(id)).is_none());
        let digest = new.fold(0u32, |sum, absent| sum.wrapping_add(absent.digest()));
        page.until_key.is_none() && self.missing.is_some_and(|it| it.digest == Some(digest))
    }

    /// Takes in the characters of the next page that this copy lacks, and returns those whose
    /// users have a stand-in by now. None if the page is not one of this world, or is not the next.
    pub fn add_page(&mut self, page: Page, world: &World) -> Option<Vec<Character>> {
        let missing = self.missing?;
        if page.until_key.is_some_and(|until| until <= missing.from_key)
            || !page.absent.iter().all(|absent| absent.is_recallable(world))
            || NameIndex::new(page.absent.iter().map(Absent::user_id)).has_repeats()
        {
            return None;
        }
        let known = NameIndex::new(self.characters().map(|it| it.user_id.as_deref()));
        let room = MAX_CHARACTERS.saturating_sub(self.remembered_characters());
        let mut arrived: Vec<Absent> = Vec::new();
        let mut displaced = Vec::new();
        for absent in page.absent {
            let user_id = absent.user_id()?;
            if known.find(user_id).is_some() {
                let has_stand_in = self.character_of(user_id).is_some_and(|it| it.is_stand_in);
                if has_stand_in && !absent.character.is_stand_in {
                    displaced.push(absent.character);
                }
            } else if arrived.len() < room {
                arrived.push(absent);
            }
        }
        // They left before those that this copy had.
        arrived.append(&mut self.absent);
        self.absent = arrived;
        self.missing = page.until_key.map(|from_key| Missing { from_key, digest: None, ..missing });
        Some(displaced)
    }

    /// Gives this copy an absent character, in place of any that it has for that user.
    pub(in crate::rules) fn recall(&mut self, absent: &Absent, world: &World) {
        let Some(user_id) = absent.user_id() else { return };
        if !absent.is_recallable(world) {
            return;
        }
        self.absent.retain(|other| other.user_id() != Some(user_id));
        if self.character_of(user_id).is_none() && self.remembered_characters() < MAX_CHARACTERS {
            self.absent.push(absent.clone());
        }
    }

    /// Gives a stand-in all that its user's real character has.
    pub(in crate::rules) fn reunite(&mut self, real: &Character, world: &World) {
        for player in self.players.iter_mut().flatten() {
            if player.character.user_id == real.user_id {
                player.talk.note_edit();
            }
        }
        let seated = self.players.iter_mut().flatten().map(|player| &mut player.character);
        let mut characters = seated.chain(self.absent.iter_mut().map(|it| &mut it.character));
        let stand_in = characters.find(|it| it.is_stand_in && it.user_id == real.user_id);
        if let Some(stand_in) = stand_in.filter(|_| real.is_valid(world)) {
            stand_in.absorb(real, &world.rules);
        }
    }
}

impl Character {
    fn absorb(&mut self, real: &Self, rules: &Rules) {
        let sheet = &mut self.sheet;
        let spent = (1..sheet.level).map(|level| rules.curve.xp_to_next(level));
        let earned = spent.fold(sheet.xp, u32::saturating_add);
        (sheet.level, sheet.xp) = rules.curve.gain(real.sheet.level, real.sheet.xp, earned);
        sheet.score = sheet.score.saturating_add(real.sheet.score);
        sheet.class = sheet.class.or(real.sheet.class);
        sheet.outfitted |= real.sheet.outfitted;

        self.dormant.extend_from_slice(&real.dormant);
        for (own_slot, stack) in real.sheet.items.stacks() {
            let mut slots = [own_slot].into_iter().chain(Inventory::slots(MAX_BAG_SLOTS));
            match slots.find(|&slot| sheet.items.get(slot).is_none()) {
                Some(slot) => sheet.items.put(slot, Some(stack)),
                None => self.dormant.push((rules.item(stack.kind).name.clone(), stack.count)),
            }
        }
        self.dormant.truncate(Self::MAX_DORMANT);
        self.diary.absorb(&real.diary);
        if self.sheet.class.is_none() {
            self.lost_class.clone_from(&real.lost_class);
        }
        self.hp = self.hp.min(self.max_hp(rules));
        self.is_stand_in = false;
    }
}
