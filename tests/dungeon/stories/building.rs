//! What the compiler makes of a world with scripts, and of one without.

use serde_json::json;
use torchpass::authoring::compile_files;
use torchpass::content::World;
use torchpass::formats::world as file;
use torchpass::limits::MAX_KINDS;
use torchpass::script::Behaviour;

use super::{BY_THE_ELDER, TALK, pair};
use crate::support::stories::{Source, tiled_map};

#[track_caller]
fn assert_errors(source: Source, expected: &[(&str, &str)]) {
    let errors: Vec<_> =
        source.build().unwrap_err().problems.iter().map(ToString::to_string).collect();
    for (place, words) in expected {
        let is_it = |error: &String| error.starts_with(place) && error.contains(words);
        assert!(errors.iter().any(is_it), "{place} {words}: {errors:#?}");
    }
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
}

/// A world with no scripts, and its warnings.
fn plain(toml: &str, objects: &str) -> (World, Vec<String>) {
    let toml = format!("{toml}\n[[levels]]\nmap = \"map.tmj\"");
    let compiled = compile_files([("world.toml", toml), ("map.tmj", tiled_map(objects))]).unwrap();
    (file::decode(&compiled.bytes).unwrap().world, compiled.report.warnings)
}

#[test]
fn one_build_names_every_unknown_name_with_its_file_its_line_and_the_nearest_name() {
    let toml = "host_commands = [\"shake\"]\nshops.smith = {}\nitems.gem.on_use = \"Eldor\"
monsters.rat.on_death = \"Eldir\"\n[[levels]]\non_enter = \"Eldur\"";
    let nodes = "# Elder
<<giv gem>>\n<<shak>>\n<<take swrod>>\n{cuont(\"gem\")}\n{has(\"gemm\")}\n{kills(\"ratt\")}
<<warp Onee>>\n<<warp One dem>>\n<<spawn skeletn 1 den>>\n<<spawn rat 1 dan>>\n<<shop smth>>
<<quest stone \"Q\">>\n<<complete stony>>\n<<jump Elde>>\n<<set $n to 1 + true>>";
    let maps = &["spawn den 1,1\nnpc 2,1 | talk = Eldar"];
    assert_errors(
        Source { toml, nodes, maps },
        &[
            ("story.yarn:3:", "mean \"give\""),
            ("story.yarn:4:", "mean \"shake\""),
            ("story.yarn:5:", "mean \"sword\""),
            ("story.yarn:6:", "mean \"count\""),
            ("story.yarn:7:", "mean \"gem\""),
            ("story.yarn:8:", "mean \"rat\""),
            ("story.yarn:9:", "mean \"One\""),
            ("story.yarn:10:", "mean \"den\""),
            ("story.yarn:11:", "mean \"skeleton\""),
            ("story.yarn:12:", "mean \"den\""),
            ("story.yarn:13:", "mean \"smith\""),
            ("story.yarn:15:", "mean \"stone\""),
            ("story.yarn:16:", "mean \"Elder\""),
            ("story.yarn:17:", "bool"),
            ("world.toml:5:", "mean \"Elder\""),
            ("world.toml:6:", "mean \"Elder\""),
            ("world.toml:", "\"Eldur\""),
            ("One.tmj", "mean \"Elder\""),
        ],
    );
}

#[test]
fn a_malformed_command_shop_phase_or_condition_is_an_error() {
    let toml = "host_commands = [\"give\", \"two words\"]\nshops.smith.sells = [\"sword\"]
loot.purse.coins = [9, 3]\nmonsters.rat.phases = [{ speed = 1 }]\nitems.gem.stack = 0";
    let nodes =
        "# Elder\n<<xp lots>>\n<<wait -1>>\n<<quest only>>\n<<victory now>>\n<<set $own to true>>";
    let maps = &[
        "spawn 1,1\ndoor 3,1 | open_when = $own\nlight 4,1 | when = dice(2) == 1\nexit 5,1 | when = 3",
    ];
    assert_errors(
        Source { toml, nodes, maps },
        &[
            ("world.toml:3:", "already a command"),
            ("world.toml:3:", "one word"),
            ("world.toml:4:", "no price"),
            ("world.toml:5:", "[3, 10]"),
            ("world.toml:6:", "below_percent"),
            ("world.toml:7:", "stack"),
            ("story.yarn:3:", "whole number"),
            ("story.yarn:4:", "0 to 3600"),
            ("story.yarn:5:", "<<quest ID \"TEXT\">>"),
            ("story.yarn:6:", "<<victory>>"),
            ("One.tmj", "not \"$own\""),
            ("One.tmj", "not \"dice\""),
            ("One.tmj", "bool"),
        ],
    );
}

#[test]
fn conditions_that_could_run_out_of_fuel_are_an_error() {
    let doubling = |step: u32| format!("<<declare $s{} = $s{step} + $s{step}>>\n", step + 1);
    let steps: String = (1..14).map(doubling).collect();
    let nodes =
        &format!("# Elder\n<<declare $world_n = 1>>\n<<declare $s1 = $world_n + 1>>\n{steps}");
    let maps = &["spawn 1,1\nlight 2,1 | when = $s14 > 0"];
    assert_errors(Source { toml: "", nodes, maps }, &[("One.tmj", "10000 operations")]);
}

#[test]
fn a_level_that_only_a_script_leads_to_gets_no_warning() {
    let nodes = "# Elder\n<<warp Two>>\n# Back\n<<warp One>>";
    let maps = &[BY_THE_ELDER, "spawn 1,1\nprop 2,1 | talk = Back"];
    for toml in ["mode = \"open\"", ""] {
        assert_eq!(Source { toml, nodes, maps }.build().unwrap().report.warnings, [""; 0]);
    }
}

#[test]
fn without_scripts_the_objects_and_properties_of_other_engines_change_nothing_and_are_warned_of() {
    let theirs = "spawn 1,1\nnpc Bob 2,1 | talk = hello\ntrigger 3,1\ndoor 4,1 | open_when = x\nlight 5,1 | when = night";
    let (world, warnings) = plain("", theirs);
    assert_eq!(world, plain("", "spawn 1,1\ndoor 4,1\nlight 5,1").0);
    assert_eq!(warnings.len(), 4, "{warnings:#?}");
}

#[test]
fn the_built_in_coin_is_added_only_where_it_is_used_and_counts_against_no_limit() {
    let stack_of =
        |world: World| world.rules.item_named("coin").map(|it| world.rules.item(it).stack_size());
    assert_eq!(stack_of(plain("", "spawn 1,1").0), None);
    assert_eq!(stack_of(plain("items.coin = {}", "spawn 1,1").0), Some(1));
    let built_in = World::built_in().rules.items.len();
    let items: String = (built_in..MAX_KINDS).map(|it| format!("items.i{it} = {{}}\n")).collect();
    assert_eq!(stack_of(plain(&items, "spawn 1,1\nitem coin 2,1").0), Some(9999));
}

#[test]
fn the_inspector_shows_variables_quests_and_people() {
    let nodes = "# Elder\n<<declare $unset = \"a\">>\n<<set $own to 0.1>>\n<<set $world_on to true>>\n<<quest q \"Q\">>\nHi.";
    let mut room = pair("", nodes, &format!("{BY_THE_ELDER}\nlight 4,1 | when = not $world_on"));
    room.play(2, &[TALK]);
    let state = torchpass::authoring::inspect::state(&room.peer(1).dungeon.inspect());
    let state: serde_json::Value = serde_json::from_str(&state).unwrap();
    assert_eq!(state["variables"], json!({ "$world_on": true }));
    let [idle, talker, person] = &state["entities"].as_array().unwrap()[..] else {
        panic!("{state}")
    };
    assert_eq!((&idle["variables"]["$own"], &idle["talking"]), (&json!(0), &json!(null)));
    assert_eq!(talker["variables"], json!({ "$own": 0.1, "$unset": "a" }));
    assert_eq!((&talker["talking"], &talker["quests"][0]["text"]), (&json!("Elder"), &json!("Q")));
    assert_eq!((&person["type"], &person["name"]), (&json!("npc"), &json!("Elder")));
}
