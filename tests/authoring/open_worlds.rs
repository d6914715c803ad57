//! Warps, named spawns, and what `check` says of how levels are joined.

use torchpass::content::{Destination, LevelId, Mode, Object};

use crate::support::{assert_refused, build, errors, group, layer, object, placed, tmx, world};

const TOML: &str = "mode = 'Open'
[[levels]]
name = 'Village'
map = 'village.tmx'
[[levels]]
name = 'Old Cave'
map = 'cave.tmx'
";

/// Five tiles in a row, of which the fourth is a wall.
fn map(objects: &[String]) -> String {
    tmx(5, 1, &(layer("ground", "1,1,1,2,1") + &group(&objects.concat())))
}

fn spawn(name: &str, x: i32) -> String {
    object("spawn", name, (x, 0), &[])
}

fn warp(x: i32, properties: &[(&str, &str)]) -> String {
    object("warp", "", (x, 0), properties)
}

fn village(properties: &[(&str, &str)]) -> String {
    map(&[spawn("", 0), warp(2, properties)])
}

fn cave() -> String {
    map(&[spawn("deep", 0), spawn("Mouth", 1), warp(2, &[("to", "village")])])
}

fn warnings(toml: &str, village: &str, cave: &str) -> Vec<String> {
    build(&[("world.toml", toml), ("village.tmx", village), ("cave.tmx", cave)]).report.warnings
}

#[test]
fn a_warp_leads_to_the_level_and_the_spawn_that_it_names_in_any_letter_case() {
    let toml = format!("{TOML}reset_s = 90\nexit_to = 'old cave'");
    let village = village(&[("To", " OLD cave "), ("at", "mouth")]);
    let compiled =
        build(&[("world.toml", &toml), ("village.tmx", &village), ("cave.tmx", &cave())]);
    assert_eq!(compiled.report.warnings, [""; 0]);
    assert_eq!(
        placed(&compiled)[1],
        (2, 0, Object::Warp(Destination { level: LevelId(1), spawn: 1 }))
    );
    let world = world(&compiled);
    assert_eq!(world.mode, Mode::Open);
    assert_eq!(
        (world.levels[1].reset_ms, world.levels[1].exit_to),
        (Some(90_000), Some(LevelId(1)))
    );
}

#[test]
fn a_warp_fills_every_tile_under_its_shape() {
    let wide = r#"<object type="warp" x="16" y="0" width="48" height="16"><properties>
        <property name="to" value="Old Cave"/></properties></object>"#;
    let village = map(&[spawn("", 0), wide.into()]);
    let compiled = build(&[("world.toml", TOML), ("village.tmx", &village), ("cave.tmx", &cave())]);
    assert_eq!(placed(&compiled).iter().map(|it| it.0).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert_eq!(compiled.report.warnings, [""; 0]);
}

#[test]
fn an_unknown_level_or_spawn_is_an_error_with_the_nearest_name() {
    let refused = |toml: &str, properties: &[_], words| {
        let village = village(properties);
        assert_refused(
            &[("world.toml", toml), ("village.tmx", &village), ("cave.tmx", &cave())],
            words,
        );
    };
    refused(
        TOML,
        &[("to", "Old Cav")],
        r#"village.tmx:5: unknown level "Old Cav"; did you mean "Old Cave"?"#,
    );
    refused(
        TOML,
        &[("to", "Old Cave"), ("at", "muoth")],
        r#"unknown spawn "muoth"; did you mean "Mouth"?"#,
    );
    refused(TOML, &[("to", "Village"), ("at", "well")], r#""Village" has no named spawns"#);
    let toml = format!("{TOML}exit_to = 'Vilage'");
    refused(
        &toml,
        &[("to", "Old Cave")],
        r#"world.toml:8: unknown level "Vilage"; did you mean "Village"?"#,
    );
    let toml = format!("{TOML}[[levels]]\nname = 'Maze'\ngenerate = {{}}");
    refused(&toml, &[("to", "Maze"), ("at", "in")], r#""Maze" is generated"#);
    refused(&TOML.replace("Open", "opne"), &[], r#"unknown mode "opne"; did you mean "open"?"#);
}

#[test]
fn a_warp_to_a_level_whose_map_has_errors_adds_none_of_its_own() {
    let village = village(&[("to", "Old Cave"), ("at", "Mouth")]);
    let errors = errors(&[("world.toml", TOML), ("village.tmx", &village)]);
    assert!(errors.len() == 1 && errors[0].contains("cave.tmx"), "{errors:?}");
}

#[test]
fn a_level_that_cannot_be_reached_or_left_is_a_warning() {
    let to_cave = village(&[("to", "Old Cave")]);
    let one = |village: &str, cave: &str, words: &str| {
        let warnings = warnings(TOML, village, cave);
        assert!(warnings.iter().any(|it| it.contains(words)), "{warnings:?} lack {words:?}");
    };
    one(&to_cave, &map(&[spawn("", 0)]), r#"world.toml:7: the level "Old Cave" cannot be left"#);
    one(&map(&[spawn("", 0)]), &cave(), r#"the level "Old Cave" cannot be reached"#);
    let walled_off = map(&[spawn("", 0), warp(4, &[("to", "Old Cave")])]);
    one(&walled_off, &cave(), r#"the level "Old Cave" cannot be reached"#);
    one(&walled_off, &cave(), "the warp at (4, 0) cannot be reached from any spawn");
    let cell = map(&[spawn("cell", 4), spawn("", 0), warp(2, &[("to", "Village")])]);
    one(&to_cave, &cell, r#"the level "Old Cave" cannot be left from the spawn "cell""#);
}

#[test]
fn exits_join_levels_too() {
    let with_exit = map(&[spawn("", 0), object("exit", "", (2, 0), &[])]);
    let toml = format!("{TOML}[[levels]]\ngenerate = {{}}");
    assert_eq!(warnings(&toml, &with_exit, &with_exit), [""; 0]);
}

#[test]
fn characters_start_at_the_first_levels_spawns_that_have_no_name_or_else_at_its_first() {
    for (names, starts) in
        [(["gate", ""], vec![1]), (["well", "gate"], vec![0]), (["", ""], vec![])]
    {
        let village =
            map(&[spawn(names[0], 0), spawn(names[1], 1), warp(2, &[("to", "Old Cave")])]);
        let compiled =
            build(&[("world.toml", TOML), ("village.tmx", &village), ("cave.tmx", &cave())]);
        assert_eq!(world(&compiled).start_spawns, starts);
    }
}

#[test]
fn a_warp_in_a_run_or_without_our_properties_is_ignored_with_a_warning() {
    let run = TOML.replace("mode = 'Open'", "") + "reset_s = 5";
    let warnings_of_run = warnings(&run, &village(&[("to", "Nowhere")]), &cave()).join("\n");
    assert!(warnings_of_run.contains(r#"the warp is ignored: warps work only with mode = "open""#));
    assert!(warnings_of_run.contains("world.toml:8: reset_s is ignored"));
    let slip = warnings(TOML, &village(&[("to", "Old Cave"), ("att", "Mouth")]), &cave());
    assert!(slip[0].ends_with(r#"property "att" is ignored; did you mean "at"?"#), "{slip:?}");
    let foreign = warnings(TOML, &village(&[("map", "cave.tmx")]), &cave()).join("\n");
    assert!(foreign.contains(r#"the warp is ignored: it has no property "to""#));
}

#[test]
fn a_world_may_have_256_levels_and_the_compiler_names_the_limit_that_one_passes() {
    let toml = |count, side| {
        let level = format!("[[levels]]\ngenerate = {{ width = {side}, height = {side} }}\n");
        format!("mode = 'open'\n{}", level.repeat(count))
    };
    assert_eq!(build(&[("world.toml", &toml(256, 64))]).report.levels.len(), 256);
    assert_refused(&[("world.toml", &toml(257, 64))], "levels has 257 entries; the limit is 256");
    let errors = errors(&[("world.toml", &toml(64, 256))]).join("\n");
    assert!(
        errors
            .contains("levels with 4194304 tiles at once; the limit for an open world is 2097152")
    );
    assert!(errors.contains("objects at once; the limit for an open world is 24576"));
}
