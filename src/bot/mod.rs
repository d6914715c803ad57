//! The one bot, for teammates, tests and benchmarks. It has what a player has, a view and the world
//! file, and answers with a player's actions.

mod abilities;
mod chart;
mod errands;
mod evasion;
mod fight;
mod first_pick;
mod moment;
mod places;
mod roles;
mod teammate;
mod ways;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::content::World;
use crate::script::{Action, BotStyle, EntityType, NetId, TileChanges, View};
use roles::Roles;
use teammate::Teammate;

const THINK_MS: u64 = 100;
const ROAM_TURN_MS: [u64; 2] = [250, 1000];
const ROAM_ATTACK_MS: u64 = 1000;

#[derive(Debug)]
pub(crate) struct Bot {
    rng: ChaCha8Rng,
    /// None for a bot that only roams.
    teammate: Option<Teammate>,
    me: NetId,
    roles: Roles,
    think_at_ms: u64,
    attack_at_ms: u64,
}

impl Bot {
    pub fn new(style: BotStyle, me: NetId, seed: u64, now_ms: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let attack_at_ms = now_ms + rng.random::<u64>() % ROAM_ATTACK_MS;
        let teammate = (style == BotStyle::Teammate).then(|| Teammate::new(me, now_ms));
        Self { rng, teammate, me, roles: Roles::default(), think_at_ms: now_ms, attack_at_ms }
    }

    pub fn style(&self) -> BotStyle {
        if self.teammate.is_some() { BotStyle::Teammate } else { BotStyle::Roam }
    }

    /// Whether it has anything to decide.
    pub fn is_due(&self, now_ms: u64) -> bool {
        now_ms >= self.think_at_ms || (self.teammate.is_none() && now_ms >= self.attack_at_ms)
    }

    /// Whether what it decides now depends on the view. A view is not free, so the caller asks first.
    pub fn is_looking(&self, now_ms: u64) -> bool {
        self.teammate.is_some() || now_ms >= self.attack_at_ms
    }

    /// `tiles` answers as [`Behaviour::tiles`](crate::script::Behaviour::tiles) does.
    pub fn think(
        &mut self,
        view: &View,
        world: &World,
        tiles: &dyn Fn(u32) -> TileChanges,
        now_ms: u64,
    ) -> Vec<Action> {
        let dir = [f64::from(self.rng.random::<i32>()), f64::from(self.rng.random::<i32>())];
        if let Some(teammate) = &mut self.teammate {
            self.think_at_ms = now_ms + THINK_MS;
            let mut actions = teammate.think(view, world, tiles, dir, now_ms);
            if let Some(choice) = self.roles.choose(self.me, view, &world.rules, now_ms) {
                actions.push(choice);
            }
            return actions;
        }
        let mut actions = Vec::new();
        if now_ms >= self.think_at_ms {
            let [least_ms, most_ms] = ROAM_TURN_MS;
            self.think_at_ms = now_ms + least_ms + self.rng.random::<u64>() % (most_ms - least_ms);
            actions.push(Action::Move { dir });
        }
        if now_ms >= self.attack_at_ms {
            self.attack_at_ms =
                (self.attack_at_ms + ROAM_ATTACK_MS).max(now_ms + ROAM_ATTACK_MS / 2);
            if view.entities.iter().flatten().any(|entity| entity.r#type == EntityType::Monster) {
                actions.push(Action::Attack { aim: None });
            }
        }
        actions
    }
}
