//! What makes a player's scripts start, go on and end: its requests, its steps and its kills.
//!
//! These only take note. The end of the tick runs what they ask for.

use super::talk::{Answer, Call, Rest};
use super::{Conditions, EARSHOT};
use crate::content::{Monster, Object, TILE, World};
use crate::limits::{MAX_MEMORY_BYTES, MAX_STORY_NAME_BYTES};
use crate::rules::{Kind, Outcome, Player, Pos, REACH, Refusal, Target, Tick, Zone};

fn call_of(node: &str, world: &World) -> Option<Call> {
    world.story.node_named(node).map(|node| Call { node, times: 1, at: None, request: 0 })
}

/// Has a node run for a player, if there is one of this name.
pub(in crate::rules) fn run_for(player: &mut Player, node: &str, tick: &Tick) {
    if let Some(call) = call_of(node, tick.world) {
        player.talk.call(call, tick.number);
    }
}

/// As [`run_for`], at the player's own request, which is ignored while the node is under way.
pub(in crate::rules) fn ask_for(player: &mut Player, node: &str, at: Option<Pos>, tick: &Tick) {
    if let Some(call) = call_of(node, tick.world) {
        player.talk.call_unless_running(Call { at, request: player.applied, ..call }, tick.number);
    }
}

pub(in crate::rules) fn talk_to(
    player: &mut Player,
    target: Target,
    zone: &mut Zone,
    tick: &Tick,
) -> Outcome {
    let Kind::Talker(placement) = target.kind else { return Err(Refusal::WrongTarget) };
    let index = zone.find(target, player.pos(), REACH)?;
    let Object::Talker(talker) = zone.object(placement) else { return Err(Refusal::WrongTarget) };
    if player.talk.front().is_none() {
        ask_for(player, &talker.node, Some(zone.entities()[index].pos), tick);
    }
    Ok(())
}

/// An answer to any stop but the one that is shown does nothing, and nor does a second.
pub(in crate::rules) fn choose(player: &mut Player, stop: u32, option: Option<u8>) -> Outcome {
    let talk = &mut player.talk;
    if talk.front().is_some_and(|it| it.stop == stop && it.rest == Rest::Answer) {
        let answer = Answer { stop, option, request: player.applied, then_leaves: false };
        talk.answer.get_or_insert(answer);
    }
    Ok(())
}

/// Leaves what is shown. After a shop the script goes on.
pub(in crate::rules) fn leave(player: &mut Player) -> Outcome {
    let talk = &mut player.talk;
    let Some((stop, rest)) = talk.front().map(|script| (script.stop, script.rest)) else {
        return Ok(());
    };
    match &mut talk.answer {
        Some(answer) => answer.then_leaves = true,
        None if rest == Rest::Answer => talk.close(&|script| script.stop == stop),
        None => {
            let request = player.applied;
            talk.answer = Some(Answer { stop, option: None, request, then_leaves: false });
        }
    }
    Ok(())
}

/// Credits a player with its share in a kill.
pub(in crate::rules) fn on_kill(player: &mut Player, kind: &Monster, tick: &mut Tick) {
    let diary = &mut player.character.diary;
    if kind.is_counted {
        let before = diary.kills.bytes();
        // Room for one more name, whatever it is.
        let has_room =
            before < MAX_MEMORY_BYTES - MAX_STORY_NAME_BYTES && tick.has_room_for_story();
        if has_room || diary.kills.get(&kind.name).is_some() {
            diary.count_kill(&kind.name);
            tick.count_story_bytes(before, diary.kills.bytes());
            tick.note_reward();
        }
    }
    run_for(player, &kind.on_death, tick);
}

/// Ends the talks that a player has left, and notes the level and the triggers that it has entered.
pub(super) fn follow(player: &mut Player, zone: &Zone, conditions: &Conditions, tick: &Tick) {
    let (pos, world) = (player.pos(), tick.world);
    if std::mem::replace(&mut player.talk.visit, player.visit) != player.visit {
        interrupt(player);
        run_for(player, &world.level(zone.level()).on_enter, tick);
    }
    end_distant(player);
    let talk = &mut player.talk;
    let from = talk.last_pos.replace(pos);
    if from.is_some_and(|from| from.tile() == pos.tile()) {
        return;
    }
    // A platform may report a second's walk at once, and that must not leap over a trap.
    let speed = tick.rules.hero_speed(player.character.sheet.class).max(player.hero.dash.speed);
    let is_walk = |from: &Pos| from.within(speed, pos) && zone.terrain().walk(*from, pos) == pos;
    let start = from.filter(is_walk).unwrap_or(pos);
    let hops = start.distance(pos) / (TILE / 2) + 1;
    let mut last_tile = from.map(Pos::tile);
    for hop in 1..=hops {
        let tile = (start + (pos - start).scaled(hop, hops)).tile();
        for node in zone.triggers_at(tile, conditions) {
            let was_in = |tile| zone.triggers_at(tile, conditions).any(|other| other == node);
            if let Some(call) = call_of(node, world).filter(|_| !last_tile.is_some_and(was_in)) {
                talk.call_unless_running(call, tick.number);
            }
        }
        last_tile = Some(tile);
    }
}

/// A script that is in a `wait` has nothing to show, and goes on wherever its player walks.
pub(super) fn end_distant(player: &mut Player) {
    let pos = player.pos();
    player.talk.close(&|it| !it.is_waiting() && it.at.is_some_and(|at| !pos.within(EARSHOT, at)));
}

/// Ends all that is under way. What its kills have earned still runs, once the player is up.
pub(super) fn interrupt(player: &mut Player) {
    let talk = &mut player.talk;
    talk.close(&|_| true);
    talk.calls.retain(|call| call.at.is_none());
    talk.answer = None;
    talk.last_pos = None;
}
