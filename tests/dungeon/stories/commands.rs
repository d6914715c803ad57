//! What each command and function does, and that a step does all of its commands or none.

use serde_json::json;
use torchpass::limits::MAX_QUESTS;
use torchpass::script::MatchPhase;

use super::{BY_THE_ELDER, GO_ON, TALK, elder, pair};
use crate::moves::assert_refused;
use crate::support::Room;
use crate::support::stories::Source;

/// A room in which player 2 has talked to the elder.
#[track_caller]
fn after(toml: &str, body: &str) -> Room {
    let mut room = Room::new(1, &elder(toml, body)).with_players(2);
    room.play(2, &[TALK]);
    room
}

fn fault(room: &Room) -> String {
    room.events(2, "warning")[0]["text"].as_str().unwrap().into()
}

#[test]
fn functions_see_what_the_commands_before_them_did() {
    let body = "<<give Coin 7>>\n<<take coin 2>>\n<<xp 100>>\n<<damage 30>>\n<<heal 5>>
{count(\"coin\")} {has(\"coin\")} {has(\"gem\")} {level()} {party_size()} {name()}";
    let room = after("", body);
    let row = room.row(2);
    assert_eq!(room.said(2), Some(format!("5 True False 2 2 {}", row.name)));
    assert_eq!((row.level, row.max_hp - row.hp), (2, 25));
}

#[test]
fn a_take_that_fails_undoes_every_other_command_of_its_step() {
    let body = "<<once>>\n<<give gem 20>>\n<<xp 5>>\n<<damage 5>>\n<<quest q \"Q\">>
<<announce \"A\">>\n<<shake>>\n<<spawn rat 1 den>>\n<<warp One den>>\n<<victory>>
<<set $world_lit to true>>\n<<take key>>\n<<endonce>>";
    let map = format!("{BY_THE_ELDER}\nspawn den 6,1\nlight 3,1 | when = $world_lit");
    let mut room = pair("host_commands = [\"shake\"]", &format!("# Elder\n{body}"), &map);
    let (before, events) = (room.view(2), room.peer(2).events.len());
    for _ in 0..2 {
        assert_refused(&mut room, 2, TALK, "lacksItem");
    }
    let now = room.view(2);
    assert_eq!((now.me, now.entities, now.party), (before.me, before.entities, before.party));
    assert_eq!((now.r#match, room.peer(2).events.len()), (before.r#match, events + 2));
}

#[test]
fn what_does_not_fit_in_the_bag_falls_at_the_players_feet() {
    let room = after("player.bag_slots = 1\nitems.gem.stack = 10", "<<give gem 45>>");
    assert_eq!(room.stacks(2), ["gem 10"; 3]);
    let mut piles: Vec<_> = room.seen(1, "gem").iter().map(|pile| pile.count).collect();
    piles.sort();
    assert_eq!(piles, [Some(5), Some(10)]);
}

#[test]
fn a_step_past_a_limit_is_a_fault_that_does_nothing() {
    let announcements = "<<announce \"A\">>\n".repeat(17);
    for (body, cause) in [
        ("<<give gem 100>>", "64 items"),
        (&announcements, "16 announcements"),
        ("<<give {\"gme\"}>>", "no item \"gme\""),
        ("<<give gem {0 - 1}>>", "\"-1\" is not a whole number"),
    ] {
        let room = after("", &format!("<<xp 1>>\n{body}"));
        assert!(fault(&room).contains(cause), "{}", fault(&room));
        assert_eq!((room.row(2).xp, room.items(2).len(), room.announcements(1).len()), (0, 0, 0));
    }
}

#[test]
fn a_quest_is_reworded_and_completed_and_a_full_log_forgets_the_oldest_that_is_done() {
    let body = format!(
        "<<quest a \"First\">>\n<<quest b \"B\">>\n<<quest a \"Second {{1 + 1}}\">>\n<<complete b>>\nOne
{}Two\n<<quest last \"L\">>",
        (0..MAX_QUESTS - 1).map(|index| format!("<<quest q{index} \"Q\">>\n")).collect::<String>()
    );
    let mut room = after("", &body);
    assert_eq!(room.quests(2), ["b+", "a"]);
    assert_eq!(room.me(2).quests.unwrap()[1].text, "Second 2");
    room.play(2, &[GO_ON]);
    assert_eq!((room.quests(2).len(), &*room.quests(2)[0]), (MAX_QUESTS, "a"));
    room.play(2, &[GO_ON]);
    assert!(fault(&room).contains("quest log is full"));
}

#[test]
fn a_host_command_reaches_only_its_own_players_host_with_its_words() {
    let room =
        after("host_commands = [\"play\"]", "<<play \"slow march\" {1 + 1} \"\">>\n<<play>>");
    let heard = [json!(["slow march", "2", ""]), json!([])];
    assert_eq!(
        room.events(2, "command"),
        heard.map(|args| json!({ "name": "play", "args": args }))
    );
    assert!(room.events(1, "command").is_empty());
}

#[test]
fn a_flood_of_host_commands_is_slowed_and_none_is_lost() {
    let body =
        "<<set $n += 1>>\n<<tick {$n}>>\n<<wait 0>>\n<<if $n < 250>>\n<<jump Elder>>\n<<endif>>";
    let mut room = after("host_commands = [\"tick\"]", body);
    room.run(45_000);
    let heard = room.events(2, "command").into_iter().map(|it| it["args"][0].clone());
    assert!(heard.eq((1..=250).map(|number| json!(number.to_string()))));
}

#[test]
fn spawn_brings_monsters_to_a_named_spawn_at_which_no_player_starts() {
    let map = format!("spawn Den 9,1\n{BY_THE_ELDER}");
    let mut room = pair("monsters.rat.speed = 0", "# Elder\n<<spawn rat 3 den>>", &map);
    assert_eq!([room.me(1).x, room.me(2).x], [1.5, 1.5]);
    room.play(2, &[TALK]);
    let rats = room.seen(1, "rat");
    assert!(rats.len() == 3 && rats.iter().all(|rat| (rat.x - 9.5).abs() < 1.0));
}

fn warping(mode: &str, body: &str) -> Room {
    let toml = &format!("mode = \"{mode}\"");
    let maps = [&*format!("{BY_THE_ELDER}\nspawn far 20,1"), "spawn 1,1\nspawn well 7,3"];
    let world = Source { toml, nodes: &format!("# Elder\n{body}"), maps: &maps }.bytes();
    let mut room = Room::new(1, &world).with_players(2);
    room.play(2, &[TALK]);
    room.run(1000);
    room
}

#[test]
fn a_warp_moves_its_player_and_ends_the_talk_but_takes_all_of_a_run_to_another_level() {
    let place = |room: &Room, net_id| (room.level(net_id), room.me(net_id).x);
    for (mode, to, talker, other) in [
        ("open", "two well", (1, 7.5), (0, 1.5)),
        ("open", "One far", (0, 20.5), (0, 1.5)),
        ("run", "One far", (0, 20.5), (0, 1.5)),
        ("run", "Two well", (1, 7.5), (1, 7.5)),
    ] {
        let room = warping(mode, &format!("<<warp {to}>>\n<<give gem>>\nUnheard."));
        assert_eq!([place(&room, 2), place(&room, 1)], [talker, other], "{mode} {to}");
        assert_eq!((room.said(2), room.items(2).len()), (None, 1));
    }
}

#[test]
fn victory_ends_a_run_and_is_told_to_everyone_in_an_open_world() {
    for (mode, phase) in [("run", MatchPhase::Victory), ("open", MatchPhase::Exploring)] {
        let room = warping(mode, "<<victory>>");
        assert_eq!(room.events(1, "result"), [json!({ "outcome": "victory", "score": 0 })]);
        assert_eq!(room.view(1).r#match.unwrap().phase, phase);
    }
}
