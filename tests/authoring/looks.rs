//! Light, music, and which layers are above the characters.

use serde_json::{Value, json};
use torchpass::formats::world::decode;

use crate::support::*;

fn painted(more: &str) -> String {
    tmx(2, 1, &[&layer("a", "1,1"), more, &group(SPAWN)].concat())
}

fn scene(files: &[(&str, &str)]) -> Value {
    art_index(&build(files)).0["scenes"][0].take()
}

#[test]
fn a_map_with_images_and_no_torches_is_in_daylight_unless_it_says_otherwise() {
    let light = |map: &str| scene(&[("a.tmx", map)])["light"].take();
    assert_eq!(light(&painted("")), "day");
    assert_eq!(light(&painted(&group(&object("light", "", (1, 0), &[])))), "dark");
    assert_eq!(light(&tmx(2, 1, &group(SPAWN))), "dark");
    let dusk = painted(&properties(&[("Light", "Dusk")]));
    assert_eq!(light(&dusk), "dusk");
    let toml = "levels = [{ map = 'a.tmx', light = 'dark' }]";
    assert_eq!(scene(&[("world.toml", toml), ("a.tmx", &dusk)])["light"], "dark");
    assert_eq!(
        scene(&[("world.toml", "levels = [{ generate = {}, light = 'day' }]")])["light"],
        "day"
    );
}

#[test]
fn layers_are_above_by_their_property_or_by_the_names_that_games_use() {
    let above =
        |layer: &str| map_art(&build_map(&painted(layer)))["picture"]["layers"][1]["above"].take();
    for name in ["Above Player", "Over1", "abovePlayer", "AlwaysFront", "house_roofs", "FOREGROUND"]
    {
        assert_eq!(above(&layer(name, "1,0")), true, "{name}");
    }
    for name in ["Overworld", "Fringe", "river front", "proof"] {
        assert_eq!(above(&layer(name, "1,0")), Value::Null, "{name}");
    }
    assert_eq!(above(&format!(r#"<group name="above">{}</group>"#, layer("b", "1,0"))), true);
    for (name, value) in [("leaves", true), ("roof", false)] {
        let own = properties(&[("above", &value.to_string())]) + "<data";
        assert_eq!(above(&layer(name, "1,0").replace("<data", &own)), value);
    }
}

#[test]
fn music_travels_once_however_many_levels_play_it() {
    let toml = "levels = [{ map = 'a.tmx' }, { generate = {}, music = 'tune.ogg' }]";
    let map = painted(&properties(&[("music", "tune.ogg")]));
    let (index, blobs) =
        art_index(&build(&[("world.toml", toml), ("a.tmx", &map), ("tune.ogg", OGG)]));
    let music = &index["scenes"][0]["music"];
    assert_eq!(
        (blob(&blobs, &music["file"]), &music["mediaType"]),
        (OGG.as_bytes(), &json!("audio/ogg"))
    );
    assert_eq!(music, &index["scenes"][1]["music"]);
}

#[test]
fn a_maps_light_or_music_that_was_meant_for_another_engine_only_warns() {
    let given = "<properties>\n<property name='light' value='0.5'/>\n<property name='music' value='town'/></properties>";
    assert_eq!(
        build_map(&painted(given)).report.warnings,
        [
            r#"map.tmx:6: light is "0.5", which is ignored; use day, dusk or dark"#,
            r#"map.tmx:7: the music "town" is missing"#
        ]
    );
}

#[test]
fn looks_change_neither_a_worlds_fingerprint_nor_its_game() {
    let plain = "[[levels]]\nmap = 'a.tmx'\n[monsters.rat]\n";
    let dressed = "[[levels]]\nmap = 'a.tmx'\nlight = 'dusk'\nmusic = 'a.ogg'\n\
        [monsters.rat]\nsprite = 'plain.png'\nsound = 'a.ogg'";
    let [plain, dressed] = [plain, dressed]
        .map(|toml| build(&[("world.toml", toml), ("a.tmx", &painted("")), ("a.ogg", OGG)]).bytes);
    let game_end = plain.len() - decode(&plain).unwrap().art.len();
    assert_eq!(plain[..game_end], dressed[..game_end]);
    assert_ne!(plain, dressed);
}

#[test]
fn a_faulty_tint_blend_mode_or_parallax_only_warns() {
    let odd = r#"<layer tintcolor="red" mode="multipy" parallaxx="far""#;
    let warnings = build_map(&painted(&layer("b", "1,1").replace("<layer", odd))).report.warnings;
    assert_eq!(
        warnings,
        [
            r#"map.tmx:5: parallaxx must be a number, not "far""#,
            r#"map.tmx:5: tintcolor is "red", which is not a colour"#,
            r#"map.tmx:5: unknown blend mode "multipy"; did you mean "multiply"?"#
        ]
    );
}

/// The first level's row, with `=` for a solid tile that does not block sight.
fn fences(files: &[(&str, &str)]) -> String {
    let world = build(files);
    let bits = first_map(&world).see_through.first().copied().unwrap_or(0);
    let symbol = |(x, wall)| if bits >> x & 1 == 1 { '=' } else { wall };
    walls(&world)[0].char_indices().map(symbol).collect()
}

#[test]
fn a_tile_a_layer_an_object_a_map_or_a_level_says_which_walls_block_sight() {
    let saying = |value, name, csv| {
        layer(name, csv).replace("<data", &(properties(&[("blocks_sight", value)]) + "<data"))
    };
    let map = |parts: &[&str]| tmx(5, 1, &(parts.concat() + &group(SPAWN)));
    let of_map = |map: &str| fences(&[("a.tmx", map)]);
    let collision = layer("collision", "0,1,1,1,1");
    let water = saying("false", "water", "1,1,1,0,0");
    assert_eq!(of_map(&map(&[&collision])), ".####");
    assert_eq!(of_map(&map(&[&collision, &water])), ".==##");
    assert_eq!(of_map(&map(&[&collision, &water, &layer("tower", "0,0,2,0,0")])), ".=###");

    let desk = group(&object("collision", "", (2, 0), &[("blocks_sight", "false")]));
    assert_eq!(of_map(&map(&[&desk])), "..=..");
    let own = r#"<property name="blocks_sight" value="false"/><property name="collides""#;
    let hedge = map(&[&layer("a", "1,2,1,1,1")]).replace(r#"<property name="collides""#, own);
    assert_eq!(of_map(&hedge), ".=...");

    let open = map(&[&properties(&[("walls_block_sight", "false")]), &collision]);
    assert_eq!(of_map(&open), ".====");
    let toml = "levels = [{ map = 'a.tmx', walls_block_sight = false }]";
    let house = map(&[&collision, &saying("true", "house", "0,0,0,0,1")]);
    assert_eq!(fences(&[("world.toml", toml), ("a.tmx", &house)]), ".===#");
}

#[test]
fn a_flowerpot_in_a_town_hides_nothing_but_walls_do_and_so_does_a_pillar_in_a_fight() {
    let town = [
        "..............",
        ".=..###...#...",
        "....###=...#..",
        ".==.###.....#.",
        "..............",
        ".####.######..",
        "..............",
    ];
    let drawn = |more: &str, level: &str| {
        let gids: Vec<_> =
            town.concat().chars().map(|it| if it == '.' { "0" } else { "1" }).collect();
        let map = tmx(14, 7, &[more, &layer("collision", &gids.join(",")), &group(SPAWN)].concat());
        let toml = format!("[[levels]]\nmap = 'a.tmx'\n{level}");
        let world = build(&[("world.toml", &toml), ("a.tmx", &map)]);
        let bits = first_map(&world).see_through;
        let is_low = |at: usize| bits.get(at / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
        let symbol = |(at, wall)| if is_low(at) { '=' } else { wall };
        walls(&world).concat().char_indices().map(symbol).collect::<String>()
    };
    assert_eq!(drawn("", ""), town.concat());
    for (more, level) in [
        (group(&object("monster", "rat", (3, 0), &[])), ""),
        (group(&object("light", "", (3, 0), &[])), ""),
        (String::new(), "waves = [{ monsters = { rat = 1 } }]"),
        (String::new(), "walls_block_sight = true"),
    ] {
        assert_eq!(drawn(&more, level), town.concat().replace('=', "#"), "{more}{level}");
    }
}

#[test]
fn an_image_layer_or_a_maps_music_that_does_not_fit_is_left_out_with_a_warning() {
    let padded = |start: &[u8]| [start, &vec![0; 25 << 20]].concat();
    let more = r#"<imagelayer><image source="sketch.png"/></imagelayer>"#;
    let map = painted(&(properties(&[("music", "long.ogg")]) + more));
    let files = [
        ("a.tmx", map.into_bytes()),
        ("plain.png", IMAGE.to_vec()),
        ("sketch.png", padded(IMAGE)),
        ("long.ogg", padded(OGG.as_bytes())),
    ];
    let world = torchpass::authoring::compile_files(files).unwrap();
    let [image, music] = &world.report.warnings[..] else { panic!("{:?}", world.report.warnings) };
    assert_eq!(
        image,
        r#"a.tmx:5: the image "sketch.png" is left out, to keep the world under 24 MiB"#
    );
    assert!(
        music.starts_with(r#"a.tmx:5: the music "long.ogg" takes 25601 KiB, and there is room"#)
    );
    assert_eq!(map_art(&world)["picture"]["layers"].as_array().unwrap().len(), 1);
}
