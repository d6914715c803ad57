//! Each checker fails when a bug is planted in the packets or in what it is shown.

use torchpass::handover::{Message, Position, Status};
use torchpass::net::{Intent, Packet};
use torchpass::rules::{Body, State};
use torchpass::script::View;

use crate::simulator::{Simulation, Tampering};
use crate::support::{Datagram, Fate};

/// These seeds pass in `seeds.rs`, so whatever fails here is the planted bug's doing.
#[track_caller]
fn assert_caught(checker: &str, plant: impl Fn(&mut Simulation)) {
    let caught = (0..20).find_map(|seed| {
        let mut simulation = Simulation::new(seed);
        plant(&mut simulation);
        let mut failures = simulation.run().failures.into_iter();
        failures.find(|failure| failure.checker == checker).map(|failure| (seed, failure))
    });
    let (seed, failure) = caught.expect("the checker notices");
    assert!(failure.to_string().starts_with(&format!("seed {seed} ")));
}

fn in_packets(change: fn(&mut Datagram) -> Fate) -> impl Fn(&mut Simulation) {
    move |simulation| simulation.room.intercept(change)
}

fn in_states(state: fn(&mut State, usize)) -> impl Fn(&mut Simulation) {
    move |simulation| simulation.tamper(Tampering { state, ..Tampering::default() })
}

fn in_views(view: fn(&mut View, u64)) -> impl Fn(&mut Simulation) {
    move |simulation| simulation.tamper(Tampering { view, ..Tampering::default() })
}

fn change_status(
    datagram: &mut Datagram,
    change: fn(Position, Status) -> Option<Position>,
) -> Fate {
    if let Some(Message::Status(status)) = datagram.message() {
        let journal = status.journal.and_then(|mark| change(mark, status));
        datagram.bytes = Message::Status(Status { journal, ..status }).encode();
    }
    Fate::Pass
}

#[test]
fn holders_that_hide_their_journals_from_a_claimant_are_caught() {
    let hide = |it: &mut _| change_status(it, |mark, it| (mark.term == it.seen).then_some(mark));
    assert_caught("durability", in_packets(hide));
}

#[test]
fn acknowledging_ticks_that_have_not_arrived_is_caught() {
    let boast =
        |it: &mut _| change_status(it, |mark, _| Some(Position { tick: mark.tick + 2, ..mark }));
    assert_caught("holders", |simulation| {
        simulation.room.intercept(boast);
        simulation.room.intercept(|it| match it.message() {
            Some(Message::Log(_)) => Fate::DelayMs(400),
            _ => Fate::Pass,
        });
    });
}

#[test]
fn a_replay_that_differs_in_one_field_is_caught() {
    assert_caught("replay", in_states(|state, tenure| state.zones[0].next_spawn += tenure as u16));
}

#[test]
fn an_item_that_a_takeover_doubles_is_caught() {
    let double = |state: &mut State, tenure| {
        let item = state.entities().find(|it| matches!(it.body, Body::Item(_))).copied();
        state.zones[0].entities.extend(item.filter(|_| tenure == 1));
    };
    assert_caught("items", in_states(double));
}

#[test]
fn an_item_that_is_lost_on_a_level_that_nobody_is_on_is_caught() {
    let lose = |state: &mut State, _| {
        for zone in state.zones.iter_mut().filter(|zone| zone.empty_since.is_some()) {
            zone.untouched.fill(0);
        }
    };
    assert_caught("items", in_states(lose));
}

#[test]
fn xp_that_is_paid_twice_is_caught() {
    let double = |state: &mut State, _| {
        state.party.players.iter_mut().flatten().for_each(|it| it.character.sheet.xp *= 2);
    };
    assert_caught("xp", in_states(double));
}

#[test]
fn a_story_whose_variables_a_takeover_forgets_is_caught() {
    let forget = |state: &mut State, tenure| {
        for player in state.party.players.iter_mut().flatten().filter(|_| tenure > 0) {
            player.character.diary.memory = Default::default();
        }
    };
    assert_caught("ledger", in_states(forget));
}

#[test]
fn a_line_or_a_quest_that_was_never_confirmed_is_caught() {
    assert_caught("told", in_views(|view, _| view.dialogue.iter_mut().for_each(|it| it.id += 1)));
    let boast = |view: &mut View, _| {
        let quests = view.me.iter_mut().flat_map(|me| me.quests.iter_mut().flatten());
        quests.for_each(|quest| quest.text += "0");
    };
    assert_caught("told", in_views(boast));
}

#[test]
fn a_request_that_is_skipped_while_later_ones_are_applied_is_caught() {
    let skip = |datagram: &mut Datagram| {
        if let Some(Packet::Intent(mut intent)) = datagram.packet()
            && intent.requests.len() > 1
        {
            intent.requests.remove(0);
            let first_request = intent.first_request + 1;
            datagram.bytes = Packet::Intent(Intent { first_request, ..intent }).encode(0);
        }
        Fate::Pass
    };
    assert_caught("requests", in_packets(skip));
}

#[test]
fn a_user_with_two_characters_is_caught() {
    assert_caught(
        "characters",
        in_states(|state, _| state.party.absent.extend(state.party.absent.first().cloned())),
    );
}

#[test]
fn showing_a_reward_that_was_never_confirmed_is_caught() {
    assert_caught("rewards", in_views(|view, _| view.party.iter_mut().for_each(|row| row.xp += 1)));
}

#[test]
fn taking_back_a_reward_in_silence_is_caught() {
    let take_back = |view: &mut View, now_ms| {
        view.party.iter_mut().filter(|_| now_ms > 20_000).for_each(|it| (it.level, it.xp) = (1, 0));
    };
    assert_caught("rewards", in_views(take_back));
}

#[test]
fn a_room_that_never_resumes_is_caught() {
    let starve = |it: &mut Datagram| match it.packet() {
        Some(Packet::Welcome(_)) if it.sent_ms > 5000 => Fate::Drop,
        _ => Fate::Pass,
    };
    assert_caught("liveness", in_packets(starve));
}

#[test]
fn a_ghost_or_a_missing_thing_in_a_view_is_caught() {
    let haunt =
        |view: &mut View, _| view.entities.iter_mut().for_each(|it| it.extend(it.last().cloned()));
    assert_caught("convergence", in_views(haunt));
    assert_caught("convergence", in_views(|view, _| drop(view.entities.as_mut().map(Vec::pop))));
}

#[test]
fn a_panic_is_reported_with_its_seed() {
    assert_caught("panic", in_packets(|_| panic!("planted")));
}

#[test]
fn an_absent_character_that_a_takeover_loses_in_silence_is_caught() {
    assert_caught("absent", in_states(|state, _| state.party.missing = None));
}

#[test]
fn starting_gear_that_could_be_had_again_is_caught() {
    let forget = |state: &mut State, _| {
        for player in state.party.players.iter_mut().flatten() {
            player.character.sheet.outfitted = 0;
        }
    };
    assert_caught("heroes", in_states(forget));
}
