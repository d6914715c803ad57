//! How a conversation starts, goes on and ends.

use torchpass::rules::Request;
use torchpass::script::{Action, BotStyle, EntityType, PromptAction};

use super::{BY_THE_ELDER, GO_ON, TALK, choice, elder, pair};
use crate::moves::{assert_refused, forge_intents, refusals};
use crate::support::Room;

fn with_elder(body: &str) -> Room {
    Room::new(1, &elder("", body)).with_players(2)
}

#[test]
fn a_person_is_shown_by_name_is_offered_within_a_tile_and_a_half_and_is_never_attacked() {
    let mut room = pair("", "# Elder\nHello.", "spawn 1,1\nnpc Old Tam 4,1 | talk = Elder");
    let person = &room.seen(2, "npc")[0];
    assert_eq!((person.r#type, person.name.as_deref()), (EntityType::Npc, Some("Old Tam")));
    room.walk_to(2, 2.6, 1.5);
    assert_eq!(room.me(2).prompt, None);
    room.go_to(2, 3);
    assert_eq!(room.me(2).prompt.map(|it| it.action), Some(PromptAction::Talk));
    room.play(2, &[Action::Attack { aim: Some([1.0, 0.0]) }, TALK]);
    assert_eq!((room.events(2, "hit").len(), room.said(2).as_deref()), (0, Some("Hello.")));
    assert_eq!(room.me(2).prompt, None);
}

#[test]
fn only_an_answer_to_what_is_shown_is_taken() {
    let mut room = with_elder("One\nTwo\n-> A\n    Three\n-> B <<if false>>");
    assert_refused(&mut room, 2, GO_ON, "noSuchChoice");
    room.play(2, &[TALK]);
    assert_refused(&mut room, 2, choice(0), "noSuchChoice");
    room.play(2, &[GO_ON]);
    assert_refused(&mut room, 2, GO_ON, "noSuchChoice");
    assert_refused(&mut room, 2, choice(2), "noSuchChoice");
    assert_refused(&mut room, 2, choice(1), "unavailable");
    room.play(2, &[choice(0)]);
    assert_eq!(room.said(2).as_deref(), Some("Three"));
}

#[test]
fn a_repeated_or_late_choice_does_nothing() {
    let mut room = with_elder("-> Pay\n    <<give coin>>\n    <<jump Elder>>");
    room.play(2, &[TALK]);
    let stop = room.view(2).dialogue.unwrap().id;
    for _ in 0..3 {
        room.act(2, choice(0));
    }
    room.run(600);
    forge_intents(&mut room, 2, move |intent| {
        intent.requests.iter_mut().for_each(|it| it.1 = Request::Choose { stop, option: Some(0) });
    });
    room.play(2, &[choice(0)]);
    assert_eq!(room.stacks(2), ["coin 1"]);
}

#[test]
fn a_choice_counts_though_the_player_leaves_at_once() {
    let mut room = with_elder("-> Pay\n    <<give coin>>\n    Thanks.");
    room.play(2, &[TALK]);
    room.act(2, choice(0));
    room.play(2, &[Action::EndTalk]);
    assert_eq!((room.stacks(2), room.said(2)), (vec!["coin 1".into()], None));
}

#[test]
fn an_option_is_checked_again_when_it_is_chosen() {
    let mut room = with_elder(
        "One is left.\n-> Mine <<if not $world_gone>>\n    <<set $world_gone to true>>\n    <<give gem>>",
    );
    room.play(1, &[TALK]);
    room.play(2, &[TALK, choice(0)]);
    assert_refused(&mut room, 1, choice(0), "unavailable");
    assert_eq!((room.items(1).len(), room.items(2).len()), (0, 1));
    assert!(!room.view(1).dialogue.unwrap().options.unwrap()[0].available);
    room.play(1, &[GO_ON]);
    assert_eq!(room.said(1), None);
}

#[test]
fn leaving_walking_away_or_falling_ends_a_talk() {
    let mut room = with_elder("One\n<<damage 999>>\n<<heal 50>>\nTwo");
    room.play(2, &[TALK, Action::EndTalk]);
    assert_eq!(room.said(2), None);
    room.play(2, &[TALK]);
    room.go_to(2, 4);
    assert_eq!(room.said(2).as_deref(), Some("One"));
    room.go_to(2, 6);
    assert_eq!(room.said(2), None);
    room.use_thing_at(2, 2);
    room.play(2, &[GO_ON]);
    assert_eq!((room.said(2), room.row(2).hp), (None, 0));
}

#[test]
fn a_wait_goes_on_wherever_its_player_walks_and_asking_again_meanwhile_pays_nothing() {
    let mut room = with_elder(
        "<<if not $paid>>\n<<wait 3>>\n<<give gem>>\n<<set $paid to true>>\nHere.\n<<endif>>",
    );
    room.play(2, &[TALK, TALK]);
    room.go_to(2, 6);
    assert_eq!(room.items(2).len(), 0);
    room.run(4000);
    assert_eq!((room.stacks(2), room.said(2)), (vec!["gem 1".into()], None));
}

#[test]
fn a_trigger_runs_in_mid_conversation_and_its_line_is_shown_afterwards() {
    let map = format!("{BY_THE_ELDER}\ntrigger 3,1 | on_enter = Trap");
    let mut room = pair("", "# Elder\nHello.\n# Trap\n<<damage 10>>\nOuch.", &map);
    room.play(2, &[TALK]);
    room.go_to(2, 3);
    assert_eq!((room.said(2).as_deref(), room.row(2).hp), (Some("Hello."), 90));
    room.play(2, &[GO_ON]);
    assert_eq!(room.said(2).as_deref(), Some("Ouch."));
}

#[test]
fn a_script_that_never_stops_is_ended_with_a_warning_that_names_its_node() {
    let mut room = with_elder("<<xp 1>>\n<<jump Elder>>");
    room.play(2, &[TALK]);
    let warnings = room.events(2, "warning");
    assert_eq!((warnings.len(), warnings[0]["code"].as_str()), (1, Some("scriptFault")));
    assert!(warnings[0]["text"].as_str().unwrap().contains("Elder"));
    assert_eq!((room.row(2).xp, refusals(&room, 2).len()), (0, 0));
    room.go_to(2, 5);
}

#[test]
fn sixty_four_players_talk_to_one_person_at_once_each_in_their_own_conversation() {
    let world =
        elder("", "{name()}?\n-> Yes\n    <<give coin>>\n    {name()} has {count(\"coin\")}.");
    let mut room = Room::new(1, &world).with_players(64);
    // Each guest of a crowd takes a while to be sent the party list, which comes first.
    room.run(3000);
    for (action, ending) in [(TALK, "?"), (choice(0), " has 1.")] {
        (1..=64).for_each(|net_id| room.act(net_id, action.clone()));
        let hears_own =
            |room: &Room, net_id| room.said(net_id) == Some(room.row(net_id).name + ending);
        room.run_until(2000, |room| (1..=64).all(|net_id| hears_own(room, net_id)));
    }
}

#[test]
fn a_bot_starts_no_talk_hears_out_a_trigger_and_goes_round_a_gate_to_the_exit() {
    let map = "spawn 1,1
        npc Elder 2,1 | talk = Elder
        trigger 3,0,1,9 | on_enter = Voice
        door 6,0,1,7 | open_when = $world_never
        exit 9,1";
    let nodes =
        "# Elder\n<<xp 1>>\n# Voice\nWho goes there?\n<<xp 5>>\nWell?\n-> Me\n    <<xp 20>>";
    let world = crate::support::stories::Source { toml: "", nodes, maps: &[map] }.bytes();
    let mut room = Room::new(1, &world).with_players(1);
    room.act(1, Action::Autopilot { on: true, style: BotStyle::Teammate });
    room.run_until(120_000, |room| !room.events(1, "result").is_empty());
    assert!(room.row(1).xp > 0 && room.row(1).xp.is_multiple_of(5) && room.row(1).xp < 20);
    assert_eq!(refusals(&room, 1), [""; 0]);
}
