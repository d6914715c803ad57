//! What is wrong with a `world.toml` is told in one run, with the line and the nearest valid name.

use crate::support::*;

const LEVEL: &str = "\n[[levels]]\ngenerate = {}";

#[test]
fn all_errors_of_the_toml_and_its_maps_come_in_one_run() {
    let toml = r#"nmae = "Deep"
[player]
speed = 40
hp = 1 2
[items.club]
attack = "slsh"
[attacks.zap]
damage = "lots"
interval = 2
[[levels]]
map = "cave.tmx"
[[levels.waves]]
monsters = { skelton = 3 }
[[levels]]
map = "cav.tmx"
"#;
    let map = tmx(1, 1, &group(&object("item", "clubb", (0, 0), &[])));
    for toml in [toml.into(), format!("\u{FEFF}{}", toml.replace('\n', "\r\n"))] {
        let mut found = errors(&[("world.toml", &toml), ("cave.tmx", &map)]);
        assert!(found.remove(3).starts_with("world.toml:4: this is not valid TOML"));
        assert_eq!(
            found,
            [
                r#"cave.tmx:5: unknown item "clubb"; did you mean "club"?"#,
                r#"world.toml:1: unknown key "nmae"; did you mean "name"?"#,
                "world.toml:3: speed is 40, which is out of range; it must be from 0 to 12",
                r#"world.toml:6: unknown attack "slsh"; did you mean "slash"?"#,
                r#"world.toml:8: damage must be a number, not the text "lots""#,
                r#"world.toml:9: unknown key "interval"; did you mean "interval_s"?"#,
                r#"world.toml:13: unknown monster "skelton"; did you mean "skeleton"?"#,
                r#"world.toml:15: the map "cav.tmx" is missing; did you mean "cave.tmx"?"#,
            ]
        );
    }
}

#[test]
fn each_kind_of_mistake_is_one_error_that_names_its_cause() {
    for (toml, words) in [
        ("[monster.imp]", r#":1: unknown key "monster"; did you mean "monsters"?"#),
        ("player.hp = 0", "hp is 0, which is out of range; it must be a whole number from 1 to"),
        ("player.hp = 1.5", "it must be a whole number"),
        ("player.hp = 99999999999999999999999999999999999999999", "out of range"),
        ("player.speed = nan", "out of range"),
        ("player = 3", "player must be a table, not a number"),
        ("name = ''", "must be one line of 1 to 64 bytes"),
        ("[monsters.imp]\nhp = 5", r#"the new monster "imp" needs attacks"#),
        ("[monsters.imp]\nhp = 5\natacks = []", r#":3: unknown key "atacks""#),
        (
            "[monsters.a]\nlike = 'b'\n[monsters.b]\nlike = 'a'",
            ":2: like must name a built-in monster",
        ),
        (
            "[monsters.rat]\nattacks = ['bite', 'bite', 'bite', 'bite', 'bite']",
            "has 5 entries; the limit is 4",
        ),
        ("[items.ruby]\n[items.Ruby]", r#":2: the item "Ruby" is defined twice"#),
        ("[items.odd]\nheal = 1\nkey = true", "has both heal and key"),
        ("[attacks.bite]\nradius = 2", r#"radius does nothing unless shape = "area""#),
        (
            "[attacks.bite]\nshape = 'aera'\nradius = 2",
            r#"unknown shape "aera"; did you mean "area"?"#,
        ),
        ("[loot.none]\nitems = {}", "cannot be named"),
        ("[[levels]]\nname = 'x'", "the level needs map"),
        ("[[levels]]\nmap = 'a.tmx'\ngenerate = {}", "either map or generate"),
        ("[[levels]]\nname = 'level 2'\ngenerate = {}", r#"two levels are named "Level 2""#),
        ("[[levels]]\ngenerate = {}\nwaves = [{ monsters = { golem = 1 } }]", "is friendly"),
        (
            "[[levels]]\ngenerate.monsters = { rat = 2000, archer = 2000, bomber = 2000 }",
            "the limit is 4096",
        ),
    ] {
        assert_refused(&[("world.toml", &format!("{toml}{LEVEL}"))], words);
    }
    assert_refused(&[("world.toml", "name = 'Empty'")], "there are no levels");
}

#[test]
fn a_misspelt_change_to_a_built_in_kind_gets_a_warning_unless_the_new_kind_is_used() {
    let warnings = |toml: &str| build(&[("world.toml", toml)]).report.warnings;
    let unused = format!("[items.potoin]\nheal = 9{LEVEL}");
    assert_eq!(
        warnings(&unused),
        [r#"world.toml:1: nothing uses the new item "potoin"; did you mean "potion"?"#]
    );
    assert_eq!(
        warnings("monsters.bat.like = 'rat'\n[[levels]]\ngenerate.monsters.bat = 1"),
        [""; 0]
    );
}

#[test]
fn a_level_that_leads_nowhere_gets_a_warning() {
    let files = [
        ("world.toml", &*format!("[[levels]]\nmap = 'a.tmx'{LEVEL}")),
        ("a.tmx", &tmx(1, 1, &group(SPAWN))),
    ];
    assert_eq!(
        build(&files).report.warnings,
        [r#"world.toml:2: "a.tmx" has no exit, so no later level can be reached"#]
    );
}

#[test]
fn a_creators_text_cannot_steer_the_terminal() {
    assert_refused(
        &[("world.toml", &format!(r#""\u001b[2J" = 1{LEVEL}"#))],
        r#"unknown key "\u{1b}[2J""#,
    );
}

#[test]
fn text_without_its_quotes_is_shown_with_them() {
    for (line, word) in [("player.sprite = toad.png", "toad.png"), ("name = Deep # mine", "Deep")] {
        let advice = format!("text goes in double quotes, as in \"{word}\"");
        assert_refused(&[("world.toml", &format!("{line}{LEVEL}"))], &advice);
    }
}
