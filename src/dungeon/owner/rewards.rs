//! Holds each reward back until the standbys have the tick that gave it.

use std::rc::Rc;

use super::story::StoryState;
use crate::limits::MAX_PARTY;
use crate::rules::{Diary, Incarnation, Input, Party, Seat, Sheet};

/// Past this, a seat's newest change replaces the one before it, and is confirmed a little later.
const MAX_PENDING: usize = 16;

/// A character's rewards and its last applied request, as of one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub tick: u32,
    pub sheet: Sheet,
    pub applied: u32,
    pub story: Rc<StoryState>,
    /// The count of edits that `story` is as of.
    story_edits: u32,
}

#[derive(Clone, Debug, Default)]
struct Account {
    incarnation: Option<Incarnation>,
    confirmed: Option<Entry>,
    pending: Vec<Entry>,
}

impl Account {
    #[inline(always)]
    fn latest(&self) -> Option<&Entry> {
        self.pending.last().or(self.confirmed.as_ref())
    }
}

#[derive(Debug)]
pub(super) struct Rewards {
    accounts: Vec<Account>,
    confirmed_tick: Option<u32>,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { accounts: vec![Account::default(); MAX_PARTY], confirmed_tick: None }
    }
}

impl Rewards {
    pub fn confirmed_tick(&self) -> Option<u32> {
        self.confirmed_tick
    }

    #[inline(always)]
    pub fn confirmed(&self, seat: Seat) -> Option<&Entry> {
        self.accounts[usize::from(seat)].confirmed.as_ref()
    }

    /// How a character stands now, confirmed or not.
    pub fn latest(&self, seat: Seat) -> Option<&Entry> {
        self.accounts[usize::from(seat)].latest()
    }

    /// Notes what the latest tick, which had these inputs, changed.
    pub fn note(
        &mut self,
        party: &Party,
        tick: u32,
        inputs: &[Input],
        confirmed_tick: Option<u32>,
    ) {
        self.confirmed_tick = confirmed_tick;
        for (account, player) in self.accounts.iter_mut().zip(&party.players) {
            let Some(player) = player else {
                account.incarnation = None;
                continue;
            };
            let (sheet, applied, story_edits) =
                (&player.character.sheet, player.applied, player.talk.edits);
            if account.incarnation != Some(player.incarnation) {
                // A character with nothing has nothing to lose, so it need not wait.
                let is_blank = *sheet == Sheet { level: 1, ..Sheet::default() }
                    && player.character.diary == Diary::default()
                    && player.talk.has_nothing_to_tell();
                // Nor need one that returns just as it was on a confirmed tick.
                let is_as_confirmed = inputs.iter().any(|input| {
                    matches!(input, Input::Recall(absent)
                        if absent.character.user_id == player.character.user_id
                            && absent.character.sheet == *sheet
                            && absent.character.diary == player.character.diary
                            && Some(absent.left_at) <= confirmed_tick)
                });
                let confirmed = (is_blank || is_as_confirmed).then(|| Entry {
                    tick: 0,
                    sheet: *sheet,
                    applied: 0,
                    story: StoryState::of(player),
                    story_edits,
                });
                *account = Account {
                    incarnation: Some(player.incarnation),
                    confirmed,
                    pending: Vec::new(),
                };
            }
            let latest = account.latest();
            if latest.is_none_or(|it| {
                (it.applied, it.story_edits) != (applied, story_edits) || it.sheet != *sheet
            }) {
                let story = match latest.filter(|it| it.story_edits == story_edits) {
                    Some(latest) => Rc::clone(&latest.story),
                    None => StoryState::of(player),
                };
                let entry = Entry { tick, sheet: *sheet, applied, story, story_edits };
                account.pending.truncate(MAX_PENDING - 1);
                account.pending.push(entry);
            }
        }
    }

    /// Releases the changes up to the latest confirmed tick.
    pub fn confirm(&mut self, confirmed_tick: Option<u32>) {
        self.confirmed_tick = confirmed_tick;
        for account in &mut self.accounts {
            let count = account
                .pending
                .iter()
                .take_while(|it| Some(it.tick) <= self.confirmed_tick)
                .count();
            if count > 0 {
                account.confirmed = account.pending.drain(..count).next_back();
            }
        }
    }
}
