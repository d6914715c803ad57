//! What players do besides fight and carry: walk, rest, fall and get up.

use super::movement::follow_line;
use super::{
    Gait, Heading, Outcome, Party, Player, Pos, Refusal, Seat, TICK_MS, Tick, Zone, slowed, step,
    stride, ticks,
};
use crate::content::{Mode, Rules, TILE};
use crate::script::NetId;

/// A platform's own physics may put an avatar this far from where ours would.
const REPORT_TOLERANCE: i32 = TILE / 3;
const HEALS_EACH_SECOND: u32 = 2;

/// A reported position was too far away or through a wall.
pub(super) struct Unreachable;

/// One tick of each player in a zone.
pub(super) fn run(zone: &mut Zone, party: &mut Party, tick: &Tick) {
    for seat in zone.occupants().iter() {
        let Some(player) = party.player_mut(seat).filter(|player| player.placed) else { continue };
        player.safe_ticks = player.safe_ticks.saturating_sub(1);
        let status = zone.status_of(player);
        player.hero.run(status, tick.number);
        if !player.is_up() {
            lie_fallen(player, zone, tick);
        } else if player.walking {
            walk(player, player.facing, zone, tick.rules);
        } else {
            stand(player, zone, tick);
        }
    }
}

/// The speed of a player, or of the thing that it steers.
#[inline(always)]
fn speed_of(player: &Player, zone: &Zone, rules: &Rules) -> i32 {
    match zone.steered_by(player) {
        Some(thing) => rules.monster(thing.kind).speed,
        None => rules.hero_speed(player.class()),
    }
}

fn can_move(player: &Player, zone: &Zone) -> bool {
    player.is_up() && !zone.phase().is_over()
}

pub(super) fn walk(player: &mut Player, heading: Heading, zone: &Zone, rules: &Rules) {
    if !can_move(player, zone) {
        return;
    }
    let hero = &mut player.hero;
    if hero.gait == Gait::DASH {
        if let Some(steps) = hero.dash.steps.checked_sub(1) {
            let dash = hero.dash;
            hero.dash.steps = steps;
            move_to(player, step(zone.terrain(), player.pos(), dash.heading, dash.speed), 0);
        }
    } else {
        let slow_percent = hero.gait.0.max(hero.enforced_slow_percent);
        let full_speed = speed_of(player, zone, rules);
        let speed = slowed(full_speed, slow_percent);
        let to = step(zone.terrain(), player.pos(), heading.for_walking(), speed);
        // A step also uses up the range for reports, so that a cheat who both steps and reports is
        // no faster than someone who does one or the other.
        move_to(player, to, stride(full_speed) * 2);
    }
}

fn move_to(player: &mut Player, to: Pos, report_range_used: i32) {
    player.character.pos = to;
    player.report_range = (player.report_range - report_range_used).max(0);
    player.resting = false;
}

/// Takes the platform's word for a position, if the player could have walked to it.
pub(super) fn report(player: &mut Player, claimed: Pos, zone: &Zone) -> Result<(), Unreachable> {
    let from = player.pos();
    if !can_move(player, zone) || claimed == from {
        return Ok(());
    }
    let dash = player.hero.dash;
    let dash_stride = stride(dash.speed).max(1);
    let range = player.report_range + i32::from(dash.steps) * dash_stride;
    if !claimed.is_sane() || !from.within(range, claimed) {
        return Err(Unreachable);
    }
    player.facing = Heading::of(claimed - from).unwrap_or_default().for_walking();
    let reached = follow_line(zone.terrain(), from, claimed);
    if !reached.within(REPORT_TOLERANCE, claimed) {
        return Err(Unreachable);
    }
    // A report pays with as many steps of a dash as it is long, and with its range for the rest.
    let distance = from.distance(reached);
    let beyond_range = (distance - player.report_range + dash_stride - 1) / dash_stride;
    let dashed =
        ((distance + dash_stride / 2) / dash_stride).max(beyond_range).min(dash.steps.into());
    player.hero.dash.steps -= dashed as u8;
    move_to(player, reached, (distance - dashed * dash_stride).max(0));
    Ok(())
}

fn stand(player: &mut Player, zone: &Zone, tick: &Tick) {
    let rules = tick.rules;
    let speed = slowed(speed_of(player, zone, rules), player.hero.enforced_slow_percent);
    // A tenth extra, saved for up to a second, absorbs a platform's uneven frames.
    player.report_range = (player.report_range + stride(speed) * 11 / 10).min(speed);
    if player.resting && tick.number.is_multiple_of(1000 / TICK_MS / HEALS_EACH_SECOND) {
        let max_hp = player.character.max_hp(rules);
        let hundredths_each_second = u32::from(max_hp) * u32::from(rules.player.rest_percent);
        let healed = hundredths_each_second.div_ceil(100 * HEALS_EACH_SECOND);
        player.character.heal(healed as u16, rules);
        player.resting = player.character.hp < max_hp;
    }
}

/// Whether a fallen player has lain for as long as the rules ask.
pub(super) fn is_due_to_respawn(player: &Player, tick: &Tick) -> bool {
    let wait_ticks = ticks(tick.rules.player.respawn_ms);
    player.fought_at.is_some_and(|fell_at| tick.number.saturating_sub(fell_at) >= wait_ticks)
}

/// On a run's level without waves, a fallen player gets up at a spawn after a while.
fn lie_fallen(player: &mut Player, zone: &mut Zone, tick: &Tick) {
    player.fought_at.get_or_insert(tick.number);
    if tick.world.mode == Mode::Run
        && tick.world.level(zone.level()).waves.is_empty()
        && is_due_to_respawn(player, tick)
    {
        player.character.pos = zone.next_spawn();
        player.refresh(tick.rules);
    }
}

pub(super) fn rest(player: &mut Player, tick: &Tick) -> Outcome {
    if player.is_in_combat(tick.rules, tick.number) {
        return Err(Refusal::InCombat);
    }
    player.resting = true;
    Ok(())
}

pub(super) fn revive(
    seat: Seat,
    friend: NetId,
    zone: &mut Zone,
    party: &mut Party,
    rules: &Rules,
) -> Outcome {
    let friend = zone.find_friend(friend, seat, party)?;
    let friend = party.asker(friend)?;
    if friend.is_up() {
        return Err(Refusal::NotFallen);
    }
    friend.revive(rules);
    Ok(())
}
