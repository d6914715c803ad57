//! The one place that decides what happens to saves: when to write one, what a room with no
//! journal starts from, and what to set aside.

use std::rc::Rc;

use super::setup::Setup;
use crate::formats::dungeon_save;
use crate::handover::{Clock, Peer};
use crate::rules::{Game, ticks};
use crate::script::{Effect, Effects, Error, Event};

/// The time between two saves, and so the most play that a lone owner's crash can lose.
const INTERVAL_MS: u64 = 4000;
/// A save this far ahead of its room holds other play, and is not just a rollback's lost moment.
const FORK_TICKS: u32 = ticks(15_000);

/// A save that this peer opened or made.
#[derive(Clone, Copy, Debug)]
struct Revision {
    campaign: u64,
    number: u64,
}

#[derive(Debug, Default)]
pub(super) struct Saves {
    /// The save that this peer started with, until a game is led from it or makes it needless.
    opened: Option<Game>,
    latest: Option<Revision>,
    saved_at_ms: Option<u64>,
    /// The tick that the game was last seen at, and whether it has been played since it was saved.
    seen_tick: Option<u32>,
    has_unsaved_play: bool,
}

impl Saves {
    pub fn open(save: Option<&[u8]>, setup: &Setup) -> Result<Self, Error> {
        let Some(bytes) = save else { return Ok(Self::default()) };
        let save = dungeon_save::read(bytes, Some(&setup.world))?;
        let game = Game::from_save(Rc::clone(&setup.world), &setup.level_fingerprints, &save);
        Ok(Self {
            opened: Some(game.ok_or_else(dungeon_save::malformed)?),
            latest: Some(Revision { campaign: save.campaign, number: save.revision }),
            ..Self::default()
        })
    }

    /// Saves the game that this peer leads or is a standby of, if it is time to.
    ///
    /// A game is not saved in the callback that opened it or first ran it: those are long enough.
    pub fn tick(&mut self, game: &Game, setup: &Setup, clock: &Clock, out: &mut Effects) {
        let is_due = self.saved_at_ms.is_none_or(|at_ms| clock.now_ms >= at_ms + INTERVAL_MS);
        if is_due && self.has_unsaved_play {
            self.save_now(game, setup, clock, out);
        }
        self.note_play(game);
    }

    /// Saves whatever has been played since the last save.
    pub fn save_now(&mut self, game: &Game, setup: &Setup, clock: &Clock, out: &mut Effects) {
        self.note_play(game);
        if std::mem::take(&mut self.has_unsaved_play) {
            self.saved_at_ms = Some(clock.now_ms);
            out.push(seal(game, setup, &mut self.latest));
        }
    }

    fn note_play(&mut self, game: &Game) {
        let has_moved_on = self.seen_tick.replace(game.tick()) != Some(game.tick());
        self.has_unsaved_play |= has_moved_on && game.party.seated().next().is_some();
    }

    /// The game for a room in which no journal survives. `running` is the campaign that the room
    /// was playing, if this peer has played in it.
    pub fn game_to_start(&mut self, running: Option<u64>, setup: &Setup, peer: &mut Peer) -> Game {
        let fresh_campaign = peer.random();
        let Some(mut game) = self.opened.take() else {
            let secret = u128::from(peer.random()) << 64 | u128::from(peer.random());
            return Game::new(Rc::clone(&setup.world), fresh_campaign, secret.to_le_bytes());
        };
        // This room is not the one that the save came from, and must not overwrite it.
        if running.is_some_and(|running| running != game.campaign.id) {
            game.campaign.id = fresh_campaign;
        }
        game
    }

    /// From now on this peer always holds a journal, so it will not start from its save.
    pub fn on_leading(&mut self) {
        self.opened = None;
        self.saved_at_ms = None;
        self.has_unsaved_play = false;
    }

    /// The room wins over this peer's save of the same campaign. If that save had gone well past
    /// the room, it lives on as a campaign of its own.
    pub fn set_aside_if_ahead(
        &mut self,
        campaign: u64,
        tick: u32,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let is_ahead =
            |saved: &mut Game| saved.campaign.id == campaign && saved.tick() > tick + FORK_TICKS;
        if let Some(mut longer) = self.opened.take_if(is_ahead) {
            longer.campaign.id = peer.random();
            out.push(seal(&longer, setup, &mut None));
            let text = "Your save is ahead of this room, so it is kept as a separate campaign.";
            out.event(Event::Warning { code: "saveForked", text });
        }
    }
}

/// The effect that saves a game.
fn seal(game: &Game, setup: &Setup, latest: &mut Option<Revision>) -> Effect {
    let mut save = game.to_save(&setup.level_fingerprints);
    // After a rollback or a restart the tick is lower than before, and a store keeps the highest.
    let earlier = latest.filter(|latest| latest.campaign == save.campaign);
    save.revision = earlier.map_or(0, |it| it.number.saturating_add(1)).max(save.tick.into());
    *latest = Some(Revision { campaign: save.campaign, number: save.revision });
    dungeon_save::write(save)
}
