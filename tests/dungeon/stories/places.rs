//! What a map makes of the story: gates, `when`, triggers, `on_enter`, and people who stroll.

use std::rc::Rc;

use torchpass::rules::Game;
use torchpass::script::{Action, Movement};

use super::{TALK, pair};
use crate::moves::{assert_refused, id_of, walk};
use crate::support::Room;
use crate::support::stories::Source;

const LEVER: &str = "# Lever\n<<set $world_on to not $world_on>>";
const BY_THE_LEVER: &str = "spawn 1,1\nprop Lever 1,2 | talk = Lever";

fn with_lever(toml: &str, objects: &str) -> Room {
    pair(toml, LEVER, &format!("{BY_THE_LEVER}\n{objects}"))
}

#[test]
fn a_gate_moves_only_by_its_condition_and_never_shuts_on_anyone() {
    let mut room = with_lever("", "door 5,1 | open_when = $world_on");
    walk(&mut room, 2, [1.0, 0.0], 2000);
    assert!(room.me(2).x < 5.0 && room.me(2).prompt.is_none());
    let entity = id_of(&room, 2, "door");
    assert_refused(&mut room, 2, Action::Open { entity }, "gate");
    room.play(1, &[TALK]);
    assert_refused(&mut room, 2, Action::Close { entity }, "gate");
    room.go_to(2, 5);
    room.play(1, &[TALK]);
    assert_eq!(room.seen(1, "door")[0].open, Some(true));
    room.go_to(2, 7);
    assert_eq!(room.seen(1, "door")[0].open, Some(false));
}

#[test]
fn a_thing_is_there_only_while_its_condition_holds_and_comes_back_as_it_was() {
    let things =
        ["chest 4,1 | items = gem", "monster rat 5,1", "item key 8,1", "light 7,1", "exit 9,1"];
    let objects = things.map(|thing| format!("{thing} | when = $world_on\n")).concat();
    let mut room = with_lever("monsters.rat = { speed = 0, attacks = [] }", &objects);
    let kinds = |room: &Room| {
        let mut kinds: Vec<_> =
            room.view(2).entities.unwrap().into_iter().map(|it| it.kind).collect();
        kinds.sort();
        kinds.join(" ")
    };
    room.go_to(2, 9);
    assert_eq!((kinds(&room), room.events(2, "result").len()), ("lever player".into(), 0));
    room.go_to(2, 4);
    room.play(1, &[TALK]);
    assert_eq!(kinds(&room), "chest exit key lever light player rat");
    room.strike(2, 1);
    room.play(2, &[TALK, TALK]);

    room.play(1, &[TALK]);
    assert_eq!(kinds(&room), "lever player");
    let restored = Game::restore(Rc::clone(&room.game().world), &room.game().checkpoint()).unwrap();
    assert_eq!(restored.zones.only().entities(), room.game().zones.only().entities());
    room.crash(1);
    room.run_until_ready();
    room.use_thing_at(2, 1);
    assert_eq!((room.seen(2, "chest")[0].open, room.seen(2, "rat")[0].hp), (Some(true), Some(10)));
    assert_eq!(room.stacks(2), ["gem 1"]);
}

#[test]
fn a_door_that_is_not_there_stops_neither_feet_nor_eyes() {
    let mut room = with_lever("", "door 4,0,1,9 | locked = true | when = $world_on\nitem gem 8,1");
    assert_eq!((room.seen(2, "door").len(), room.seen(2, "gem").len()), (0, 1));
    room.go_to(2, 6);
    assert_eq!(room.view(2).stats.unwrap().corrections, 0);
    room.play(1, &[TALK]);
    assert!(room.seen(1, "gem").is_empty() && room.seen(1, "door")[0].locked);
}

#[test]
fn two_people_or_two_warps_can_take_turns_on_one_tile() {
    let nodes = &format!("{LEVER}\n# Day\nDay.\n# Night\nNight.");
    let first = format!(
        "{BY_THE_LEVER}
        npc Ann 5,1 | talk = Day | when = not $world_on
        npc Bo 5,1 | talk = Night | when = $world_on
        warp 9,1 | to = Two | when = not $world_on
        warp 9,1 | to = Three | when = $world_on"
    );
    let source =
        Source { toml: "mode = \"open\"", nodes, maps: &[&first, "spawn 1,1", "spawn 1,1"] };
    let mut room = Room::new(1, &source.bytes()).with_players(2);
    room.play(1, &[TALK]);
    room.use_thing_at(2, 5);
    assert_eq!(room.seen(2, "npc")[0].name.as_deref(), Some("Bo"));
    assert_eq!(room.said(2).as_deref(), Some("Night."));
    room.travel(2, [1.0, 0.0], 2);
}

#[test]
fn a_trigger_is_unseen_and_runs_once_for_each_time_that_a_player_walks_in() {
    let nodes = format!("{LEVER}\n# Trap\n<<damage 10>>\n# Mud\n<<damage 1>>");
    let triggers =
        "trigger 4,0,3,3 | on_enter = Trap\ntrigger 5,1 | on_enter = Mud | when = $world_on";
    let mut room = pair("", &nodes, &format!("{BY_THE_LEVER}\n{triggers}"));
    room.go_to(2, 8);
    assert_eq!((room.row(2).hp, room.view(2).entities.unwrap().len()), (90, 2));
    room.play(1, &[TALK]);
    room.go_to(2, 2);
    assert_eq!((room.row(2).hp, room.row(1).hp), (79, 100));
}

#[test]
fn a_reported_position_does_not_leap_over_a_trap() {
    let maps = &["spawn 1,1\ntrigger 3,1 | on_enter = Trap"];
    let world = Source { toml: "", nodes: "# Trap\n<<damage 10>>", maps }.bytes();
    let room = Room::new(1, &world).with_options(|options| options.movement = Movement::Reported);
    let mut room = room.with_players(2);
    room.run(1500);
    room.play(2, &[Action::Position { x: 5.0, y: 1.5 }]);
    assert_eq!((room.me(2).x, room.row(2).hp), (5.0, 90));
}

#[test]
fn a_levels_node_runs_each_time_that_a_player_arrives_and_not_when_the_owner_changes() {
    let toml = "mode = \"open\"\n[[levels]]\non_enter = \"Welcome\"";
    let maps = &["spawn 1,1\nwarp 4,1 | to = Two", "spawn 4,1\nwarp 1,1 | to = One"];
    let world = Source { toml, nodes: "# Welcome\n<<give coin>>", maps }.bytes();
    let mut room = Room::new(1, &world).with_players(3);
    room.travel(2, [1.0, 0.0], 1);
    room.travel(2, [-1.0, 0.0], 0);
    room.crash(1);
    room.run_until_ready();
    room.run(1000);
    assert_eq!([room.stacks(2), room.stacks(3)], [["coin 2"], ["coin 1"]]);
}

#[test]
fn someone_who_strolls_keeps_near_their_place_and_stands_still_for_a_player() {
    let mut room =
        pair("", "# Elder\nHello.", "spawn 1,4\nnpc Elder 9,4 | talk = Elder | stroll = 2");
    let place = |room: &Room| room.seen(2, "npc").iter().map(|it| [it.x, it.y]).next().unwrap();
    let mut furthest: f64 = 0.0;
    for _ in 0..120 {
        room.run(250);
        let [x, y] = place(&room);
        furthest = furthest.max((x - 9.5).hypot(y - 4.5));
    }
    assert!((1.0..2.2).contains(&furthest), "{furthest}");
    room.walk_to(2, 9.5, 4.5);
    let [x, y] = place(&room);
    room.walk_to(2, x, y);
    room.play(2, &[TALK]);
    room.run(10_000);
    assert_eq!((place(&room), room.said(2).as_deref()), ([x, y], Some("Hello.")));
}
