//! One step of one player's scripts: which is next, running it, and keeping what it did.

use std::mem;

use super::draft::{Changes, Draft, Effect, Surroundings};
use super::inbox::{MAX_MESSAGE_BYTES, Topic};
use super::talk::{Answer, Call, Rest, Script, Talk};
use super::{diary::quest_bytes, effects};
use crate::limits::{MAX_CAMPAIGN_STORY_BYTES, MAX_OPEN_SCRIPTS, STORY_FUEL};
use crate::rules::{Campaign, Event, Party, Player, Refusal, Seat, Tick, Zone};
use crate::script::chat::clean;
use crate::story::{Halt, Machine};

/// A step looks over every variable of its character, at about a unit of fuel for this many bytes.
const BYTES_PER_FUEL: usize = 16;
/// What it costs to carry out a command such as `announce`, which may concern every player.
const EFFECT_FUEL: usize = 128;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Start(Call),
    /// Takes the open script of this index on.
    Resume(usize, Answer),
}

/// What a step cost, and whether the maps' conditions may have changed by it.
#[derive(Default)]
pub(super) struct Taken {
    pub fuel: u32,
    pub changed_shared: bool,
}

/// Takes the next step that is wanted off a player's list: an answer, then a `wait` that is over,
/// then a node that has yet to start.
pub(super) fn next(talk: &mut Talk, tick: u32) -> Option<Step> {
    if !talk.inbox.has_room_for_a_step() {
        return None;
    }
    let answer = talk.answer.take();
    for (index, script) in talk.open.iter().enumerate() {
        if let Some(answer) = answer.filter(|answer| answer.stop == script.stop) {
            return Some(Step::Resume(index, answer));
        }
    }
    let is_due = |script: &Script| matches!(script.rest, Rest::Tick(due) if due <= tick);
    // The one that has rested longest, so that a script that loops cannot starve another.
    let due = talk.open.iter().enumerate().filter(|(_, script)| is_due(script));
    let due = due.min_by_key(|(_, script)| script.stop).map(|(index, it)| (index, it.stop));
    let has_room = talk.open.len() < MAX_OPEN_SCRIPTS;
    let call = talk.calls.iter().position(|call| has_room && !talk.is_running(call.node));
    match (due, call) {
        // Those that go on and those that start take turns, for the same reason.
        (Some((index, stop)), _) if call.is_none() || tick.is_multiple_of(2) => {
            Some(Step::Resume(index, Answer { stop, option: None, request: 0, then_leaves: false }))
        }
        (_, Some(index)) => {
            let call = talk.calls[index];
            match call.times {
                0 | 1 => drop(talk.calls.remove(index)),
                _ => talk.calls[index].times -= 1,
            }
            Some(Step::Start(call))
        }
        _ => None,
    }
}

pub(super) fn take(
    step: Step,
    seat: Seat,
    campaign: &mut Campaign,
    party: &mut Party,
    zone: &mut Zone,
    tick: &mut Tick,
) -> Taken {
    let around = Surroundings {
        world: tick.world,
        tick: tick.number,
        party_size: party.seats().len(),
        spare_entities: zone.spare_entities(),
        spare_bytes: MAX_CAMPAIGN_STORY_BYTES.saturating_sub(tick.story_bytes as usize),
    };
    let Some(player) = party.player_mut(seat) else { return Taken::default() };
    let mut memory = mem::take(&mut player.character.diary.memory);
    let bytes_before = memory.bytes() + campaign.memory.bytes();
    let mut draft = Draft::new(&player.name, &player.character, around);
    let mut machine = Machine {
        spare_bytes: around.spare_bytes,
        ..Machine::new(&tick.world.story, &mut memory, &mut campaign.memory, &mut draft)
    };
    let outcome = match step {
        Step::Start(call) => machine.start(call.node, dice_key(campaign.secret, seat, tick), 0),
        Step::Resume(index, answer) => {
            let conversation = &mut player.talk.open[index].conversation;
            machine.answer(conversation, conversation.turn(), answer.option.map(usize::from))
        }
    };
    let Machine { fuel, changed_own, changed_shared, .. } = machine;
    let changes = draft.changes;
    let upkeep = bytes_before / BYTES_PER_FUEL + changes.effects.len() * EFFECT_FUEL;
    let bytes_after = memory.bytes() + campaign.memory.bytes();
    player.character.diary.memory = memory;
    player.talk.note_edit();

    match outcome {
        Ok(conversation) => {
            if changed_own || changed_shared {
                tick.note_reward();
            }
            tick.count_story_bytes(bytes_before, bytes_after);
            let (node, at, place) = match step {
                Step::Start(call) => (call.node, call.at, player.talk.open.len()),
                Step::Resume(index, _) => {
                    let script = player.talk.open.remove(index);
                    (script.node, script.at, index)
                }
            };
            let rest = changes.rest;
            let is_left = matches!(step, Step::Resume(_, answer) if answer.then_leaves);
            let goes_on = !is_left || matches!(rest, Rest::Tick(_));
            if let Some(conversation) = conversation.filter(|_| goes_on) {
                // A shop stays where it was opened, whatever opened it.
                let at = at.or(matches!(rest, Rest::Shop(_)).then_some(player.pos()));
                let script = Script { node, conversation, stop: tick.number, rest, at };
                player.talk.open.insert(place, script);
            }
            let effects = keep(changes, player, tick);
            effects::carry_out(&effects, seat, zone, party, tick);
        }
        Err(halt) => on_halt(&halt, step, seat, player, tick),
    }
    Taken { fuel: STORY_FUEL - fuel + upkeep as u32, changed_shared }
}

fn dice_key(secret: [u8; 16], seat: Seat, tick: &Tick) -> [u8; 32] {
    /// Sets these keys apart from those in `dice.rs`, whose word here is an instance below 2^31.
    const STORY: u32 = u32::MAX;
    let mut key = [0; 32];
    key[..16].copy_from_slice(&secret);
    let words = [STORY, seat.0.into(), tick.number, 0];
    key[16..].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
    key
}

/// Gives the character what the step made of it, and returns what is left to do.
fn keep(changes: Changes, player: &mut Player, tick: &mut Tick) -> Vec<Effect> {
    let character = &mut player.character;
    if character.sheet != changes.sheet || character.diary.quests != changes.quests {
        tick.note_reward();
    }
    tick.count_story_bytes(quest_bytes(&character.diary.quests), quest_bytes(&changes.quests));
    character.sheet = changes.sheet;
    character.hp = changes.hp;
    character.diary.quests = changes.quests;
    if changes.was_hurt {
        player.fought_at = Some(tick.number);
        player.resting = false;
    }
    changes.effects
}

fn on_halt(halt: &Halt, step: Step, seat: Seat, player: &mut Player, tick: &mut Tick) {
    let (refusal, ends) = match halt {
        Halt::Stale => (None, false),
        Halt::Unavailable => (Some(Refusal::Unavailable), false),
        Halt::Refused(_) => (Some(Refusal::LacksItem), true),
        Halt::Fault { node, cause } => {
            let text = format!("The script {node} was ended: {cause}");
            player.talk.tell(Topic::Fault, &clean(&text, MAX_MESSAGE_BYTES), tick.number);
            (None, true)
        }
    };
    let number = match step {
        Step::Start(call) => call.request,
        Step::Resume(index, answer) => {
            if ends || answer.then_leaves {
                player.talk.open.remove(index);
            }
            answer.request
        }
    };
    if let Some(refusal) = refusal.filter(|_| number > 0) {
        player.note_refusal(number, refusal);
        tick.events.push(Event::Refused { seat, number, refusal });
    }
}
