//! Random rooms with one lying guest, whose owners crash. Play must resume, the liar must gain
//! nothing that the heir can tell is false, and no honest player's save may be lost.

mod liar;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::content::{Mode, World};
use torchpass::formats::{dungeon_save, world::level_fingerprints};
use torchpass::rules::Game;
use torchpass::script::{Link, NetId};

use super::checkers::{Verdict, earned, ensure};
use super::plan::{Plan, pick};
use super::players::Players;
use super::report::{Count, Failure, Report};
use crate::support::{Peer, PeerIndex, Room, user};
pub use liar::{Liar, Lie};

const LIAR: NetId = 99;
const CRASHES: usize = 2;
const BEAT_MS: u64 = 50;
/// Play must have resumed for good this long after the last notice of the heir.
const LONGEST_TAKEOVER_MS: u64 = 10_000;
const WATCHED_MS: u64 = 14_000;

/// All the xp of each user.
type Xp = BTreeMap<String, u32>;

pub struct LiarsRoom {
    pub room: Room,
    pub plan: Plan,
    /// Whether a peer's store keeps one save for each key, as it should, or only its latest.
    pub stores_keep_forks: bool,
    seed: u64,
    rng: ChaCha8Rng,
    world: Rc<World>,
    players: Players,
    liar: Liar,
    next_net_id: NetId,
    /// The confirmed xp that each honest peer had saved before some crash.
    saved: Vec<(PeerIndex, Xp)>,
    report: Report,
}

impl LiarsRoom {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mode = pick(&mut rng, &[Mode::Run, Mode::Open]);
        let drawn = Plan::draw(mode, &mut rng);
        let plan = Plan { players: rng.random_range(3..=7), standbys: 2, absent: 0, ..drawn };
        let mut room = plan.room(rng.random());
        room.keeps_states = false;
        room.conditions.loss = plan.conditions.loss.min(0.05);
        let mut liar = Liar::new(LIAR, pick(&mut rng, &Lie::ALL), &mut room);
        liar.reconnects_every_ms = rng.random_bool(0.3).then(|| rng.random_range(300..=4000));
        liar.raises_every_ms = rng.random_bool(0.3).then(|| pick(&mut rng, &[1000, 2000, 4500]));
        Self {
            world: Rc::new(plan.world()),
            players: Players::new(rng.random()),
            stores_keep_forks: true,
            next_net_id: 1,
            saved: Vec::new(),
            report: Report::default(),
            room,
            plan,
            seed,
            rng,
            liar,
        }
    }

    pub fn run(&mut self) -> Report {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.play()));
        let mut report = std::mem::take(&mut self.report);
        report.add(Count::Runs, 1);
        if let Err(text) = outcome.unwrap_or_else(|_| Err("it panicked".into())) {
            let Liar { lie, reconnects_every_ms, raises_every_ms, has_held, .. } = self.liar;
            let text = format!(
                "{text} ({lie:?}, {reconnects_every_ms:?}, {raises_every_ms:?}, {has_held})"
            );
            let (seed, at_ms) = (self.seed, self.room.now_ms);
            report.failures.push(Failure { seed, at_ms, checker: "liars", text });
        }
        report
    }

    fn play(&mut self) -> Verdict {
        let liars_turn = self.rng.random_range(1..=self.plan.players);
        for turn in 1..=self.plan.players {
            self.admit();
            if turn == liars_turn {
                self.room.join_as(user(LIAR, "liar"));
            }
        }
        for _ in 0..CRASHES {
            for _ in 0..self.rng.random_range(9000..12_000) / BEAT_MS {
                self.beat();
            }
            self.crash_owner()?;
        }
        self.check_saves()
    }

    fn admit(&mut self) -> NetId {
        self.room.join(self.next_net_id);
        self.next_net_id += 1;
        self.next_net_id - 1
    }

    fn honest(&self) -> Vec<NetId> {
        self.room.running().into_iter().filter(|&net_id| net_id != LIAR).collect()
    }

    fn beat(&mut self) {
        for net_id in self.honest() {
            if self.rng.random_bool(0.25) {
                let (index, view) = (self.room.index_of(net_id), self.room.view(net_id));
                self.players.play(index, &view, &mut self.room);
            }
        }
        self.liar.act(&mut self.room);
        self.room.run(BEAT_MS);
    }

    fn crash_owner(&mut self) -> Verdict {
        ensure!(self.is_playing(), "the room does not play before the crash");
        let (owner, campaign) = (self.room.owner.unwrap(), self.room.game().campaign.id);
        let confirmed = self.confirmed_xp();
        self.note_saves(&confirmed)?;
        self.liar.prepare(&self.room);
        self.room.crash_unnoticed(owner);
        self.room.run(self.rng.random_range(0..=self.plan.longest_unnoticed_ms));
        self.room.report_left(owner);
        let present = self.honest();
        let newcomer = self.admit();
        let heir =
            if self.rng.random_bool(0.15) { newcomer } else { pick(&mut self.rng, &present) };
        self.room.name_owner(heir);

        let named_ms = self.room.last_notice_ms();
        let mut took_ms = 0;
        while self.room.now_ms < named_ms + WATCHED_MS {
            self.beat();
            if !self.is_playing() {
                took_ms = self.room.now_ms.saturating_sub(named_ms);
            }
        }
        self.liar.rest();
        self.report.add(Count::TakeoversWithLiar, 1);
        self.report.longest_takeover_ms = self.report.longest_takeover_ms.max(took_ms);
        ensure!(took_ms <= LONGEST_TAKEOVER_MS, "play under #{heir} took {took_ms} ms to resume");

        // A newcomer has been told nothing of the game, and a standby knows enough to forge it.
        let lie = self.liar.lie;
        let is_untold = match lie {
            Lie::ForgesALoss => heir == newcomer || self.liar.has_held,
            _ => heir == newcomer && lie == Lie::ForgesAnotherCampaign,
        };
        self.report.add(Count::ForgeriesUntold, is_untold.into());
        self.report.add(Count::ForgeriesTold, (lie.is_forgery() && !is_untold).into());
        let game = self.room.game();
        ensure!(
            is_untold || (game.campaign.id == campaign && has_all(&xp_in(game), &confirmed)),
            "#{heir} went on without what was confirmed"
        );
        Ok(())
    }

    fn is_playing(&self) -> bool {
        self.room.try_game().is_some()
            && self.honest().iter().all(|&it| self.room.view(it).link == Link::Playing)
    }

    fn confirmed_xp(&self) -> Xp {
        let xp_of = |net_id| {
            let row = self.room.row(net_id);
            (format!("user{net_id}"), earned(row.level, row.xp))
        };
        self.honest().into_iter().map(xp_of).collect()
    }

    fn note_saves(&mut self, confirmed: &Xp) -> Verdict {
        for index in self.honest().into_iter().map(|net_id| self.room.index_of(net_id)) {
            let Some(latest) = self.room.peers[index].saves.last() else { continue };
            let mut xp = xp_in(&self.open(&latest.bytes)?);
            for (user_id, xp) in &mut xp {
                *xp = confirmed.get(user_id).map_or(0, |&seen| seen.min(*xp));
            }
            self.saved.push((index, xp));
        }
        Ok(())
    }

    fn check_saves(&self) -> Verdict {
        for (index, wanted) in &self.saved {
            let mut is_kept = false;
            for bytes in self.store_of(&self.room.peers[*index]) {
                is_kept |= has_all(&xp_in(&self.open(bytes)?), wanted);
            }
            ensure!(is_kept, "peer {index} no longer has a save with {wanted:?}");
        }
        Ok(())
    }

    /// What a host that keeps the highest revision of each key has.
    fn store_of<'a>(&self, peer: &'a Peer) -> Vec<&'a [u8]> {
        let mut kept = BTreeMap::new();
        for save in &peer.saves {
            let key = if self.stores_keep_forks { save.campaign.as_str() } else { "" };
            let held = kept.entry(key).or_insert(save);
            if save.revision >= held.revision {
                *held = save;
            }
        }
        kept.into_values().map(|save| &save.bytes[..]).collect()
    }

    fn open(&self, bytes: &[u8]) -> Result<Game, String> {
        let save = dungeon_save::read(bytes, Some(&self.world)).map_err(|error| error.0)?;
        Game::from_save(Rc::clone(&self.world), &level_fingerprints(&self.world), &save)
            .ok_or_else(|| "an honest peer wrote a save that does not open".into())
    }
}

fn xp_in(game: &Game) -> Xp {
    let characters = game.party.characters();
    characters
        .filter_map(|it| Some((it.user_id.clone()?, earned(it.sheet.level, it.sheet.xp))))
        .collect()
}

fn has_all(held: &Xp, wanted: &Xp) -> bool {
    wanted.iter().all(|(user_id, &xp)| held.get(user_id).copied().unwrap_or(0) >= xp)
}
