//! Holds each reward back until the standbys have the tick that gave it.

use crate::dungeon::clock::Clock;
use crate::limits::MAX_PARTY;
use crate::rules::{Incarnation, Seat, Sheet, State};

/// Past this, a seat's newest change replaces the one before it, and is confirmed a little later.
const MOST_PENDING: usize = 16;

/// A character's rewards and its last applied request, as of one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub tick: u32,
    pub sheet: Sheet,
    pub applied: u32,
}

#[derive(Clone, Debug, Default)]
struct Account {
    incarnation: Option<Incarnation>,
    confirmed: Option<Entry>,
    pending: Vec<Entry>,
}

#[derive(Debug)]
pub(super) struct Ledger {
    accounts: Vec<Account>,
    confirmed_tick: Option<u32>,
    /// What could have been confirmed at the previous tick.
    held_before: Option<u32>,
}

impl Ledger {
    pub fn new(confirmed_tick: Option<u32>) -> Self {
        Self { accounts: vec![Account::default(); MAX_PARTY], confirmed_tick, held_before: None }
    }

    pub fn confirmed_tick(&self) -> Option<u32> {
        self.confirmed_tick
    }

    pub fn confirmed(&self, seat: Seat) -> Option<&Entry> {
        self.accounts[usize::from(seat)].confirmed.as_ref()
    }

    /// Notes what the latest tick changed.
    pub fn note(&mut self, state: &State) {
        for (account, player) in self.accounts.iter_mut().zip(&state.players) {
            let Some(player) = player else {
                account.incarnation = None;
                continue;
            };
            let entry =
                Entry { tick: state.tick, sheet: player.character.sheet, applied: player.applied };
            if account.incarnation != Some(player.incarnation) {
                // A character with nothing has nothing to lose, so it need not wait.
                let is_blank = entry.sheet == Sheet { level: 1, ..Sheet::default() };
                let confirmed = is_blank.then_some(Entry { tick: 0, applied: 0, ..entry });
                *account = Account {
                    incarnation: Some(player.incarnation),
                    confirmed,
                    pending: Vec::new(),
                };
            }
            let latest = account.pending.last().or(account.confirmed.as_ref());
            if latest.is_none_or(|it| it.applied != entry.applied || it.sheet != entry.sheet) {
                account.pending.truncate(MOST_PENDING - 1);
                account.pending.push(entry);
            }
        }
    }

    /// Confirms up to `held`, the tick that every standby has.
    ///
    /// An owner that has just woken may have read that a standby left, but not yet that it was
    /// deposed itself. So it confirms nothing until its queue has been read.
    pub fn confirm(&mut self, held: Option<u32>, clock: &Clock) {
        let held_before = std::mem::replace(&mut self.held_before, held);
        let safe = if clock.is_settled() {
            held
        } else {
            held_before.min(held).filter(|_| clock.is_throttled())
        };
        self.confirmed_tick = self.confirmed_tick.max(safe);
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
