//! What players do besides fight and carry: walk, rest, fall and get up.

use super::game::Outcome;
use super::movement::slide;
use super::{Event, Game, Heading, Player, Pos, Refusal, Seat, TICK_MS, step, stride, ticks};
use crate::content::TILE;
use crate::script::NetId;

/// A platform's own physics may put an avatar this far from where ours would.
const REPORT_TOLERANCE: i32 = TILE / 3;
const HEALS_EACH_SECOND: u32 = 2;

impl Game {
    /// The speed of a player, or of the thing that it steers.
    pub fn speed_of(&self, player: &Player) -> i32 {
        let rules = &self.world.rules;
        let steered = self.state.steered(player).map(|thing| rules.monster(thing.kind).speed);
        steered.unwrap_or(rules.player.speed)
    }

    /// Where a player that is able to move is, and its speed.
    fn mover(&self, seat: Seat) -> Option<(Pos, i32)> {
        let player = self.state.player(seat)?;
        (player.is_up() && !self.state.phase.is_over())
            .then(|| (player.pos(), self.speed_of(player)))
    }

    pub(super) fn set_course(&mut self, seat: Seat, heading: Option<Heading>) {
        if let Some(player) = self.state.player_mut(seat) {
            player.walking = heading.is_some();
            player.facing = heading.map_or(player.facing, Heading::for_walking);
        }
    }

    pub(super) fn walk(&mut self, seat: Seat, heading: Heading) {
        if let Some((from, speed)) = self.mover(seat) {
            let to = step(&self.level.terrain, from, heading.for_walking(), speed);
            // A step spends what a report could, so that using both is no faster than one.
            self.relocate(seat, to, stride(speed) * 2);
        }
    }

    fn relocate(&mut self, seat: Seat, to: Pos, cost: i32) {
        if let Some(player) = self.state.player_mut(seat) {
            player.character.pos = to;
            player.slack = (player.slack - cost).max(0);
            player.resting = false;
        }
    }

    /// Takes the platform's word for a position that could have been walked to.
    pub(super) fn report(&mut self, seat: Seat, claimed: Pos) {
        let (Some((from, _)), Some(player)) = (self.mover(seat), self.state.player_mut(seat))
        else {
            return;
        };
        let reachable = claimed.is_sane() && from.within(player.slack, claimed);
        if claimed == from {
            return;
        } else if reachable {
            player.facing = Heading::of(claimed - from).unwrap_or_default().for_walking();
            let distance = from.distance(claimed);
            let hops = distance / (TILE / 4) + 1;
            let to = (0..hops).fold(from, |at, hop| {
                let waypoint = from + (claimed - from).scaled(hop + 1, hops);
                let by = waypoint - at;
                slide(
                    &self.level.terrain,
                    at,
                    by.scaled(TILE / 2, at.distance(waypoint).max(TILE / 2)),
                )
            });
            if to.within(REPORT_TOLERANCE, claimed) {
                return self.relocate(seat, to, from.distance(to));
            }
        }
        self.events.push(Event::Misplaced { seat });
    }

    pub(super) fn run_players(&mut self) {
        for seat in 0..self.state.players.len() as Seat {
            let Some(player) = self.state.player(seat).filter(|it| it.placed) else { continue };
            let (speed, facing) = (self.speed_of(player), player.facing);
            if !player.is_up() {
                self.lie_fallen(seat);
            } else if player.walking {
                self.walk(seat, facing);
            } else {
                self.stand(seat, speed);
            }
        }
    }

    fn stand(&mut self, seat: Seat, speed: i32) {
        let (rules, tick) = (&self.world.rules, self.state.tick);
        let Some(player) = self.state.player_mut(seat) else { return };
        // A tenth extra, saved for up to a second, absorbs a platform's uneven frames.
        player.slack = (player.slack + stride(speed) * 11 / 10).min(speed);
        if player.resting && tick.is_multiple_of(1000 / TICK_MS / HEALS_EACH_SECOND) {
            let max_hp = rules.max_hp(player.character.sheet.level);
            let share = u32::from(max_hp) * u32::from(rules.player.rest_percent);
            let healed = share.div_ceil(100 * HEALS_EACH_SECOND) as u16;
            player.character.hp = player.character.hp.saturating_add(healed).min(max_hp);
            player.resting = player.character.hp < max_hp;
        }
    }

    fn lie_fallen(&mut self, seat: Seat) {
        let (tick, has_waves) = (self.state.tick, !self.waves().is_empty());
        let Some(player) = self.state.player_mut(seat) else { return };
        let fell_at = *player.fought_at.get_or_insert(tick);
        if !has_waves && tick.saturating_sub(fell_at) >= ticks(self.world.rules.player.respawn_ms) {
            self.respawn(seat);
        }
    }

    pub(super) fn rest(&mut self, seat: Seat) -> Outcome {
        let (tick, calm_ticks) = (self.state.tick, ticks(self.world.rules.player.rest_after_ms));
        let player = self.asker(seat)?;
        if player.fought_at.is_some_and(|fought_at| tick.saturating_sub(fought_at) < calm_ticks) {
            return Err(Refusal::InCombat);
        }
        player.resting = true;
        Ok(())
    }

    pub(super) fn revive(&mut self, seat: Seat, friend: NetId) -> Outcome {
        let friend = self.friend_in_reach(seat, friend)?;
        if self.asker(friend)?.is_up() {
            return Err(Refusal::NotFallen);
        }
        self.raise(friend);
        Ok(())
    }

    /// Puts a player back on its feet where it lies, if it has fallen.
    pub(super) fn raise(&mut self, seat: Seat) {
        let rules = &self.world.rules;
        if let Some(player) = self.state.player_mut(seat).filter(|it| it.character.hp == 0) {
            let max_hp = u32::from(rules.max_hp(player.character.sheet.level));
            player.character.hp =
                (max_hp * u32::from(rules.player.revive_percent) / 100).max(1) as u16;
        }
    }
}
