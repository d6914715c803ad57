//! The sprites and sounds that `world.toml` and a map's objects name. `plain.png` is 32×16.

use serde_json::{Value, json};

use crate::support::*;

const LEVEL: &str = "levels = [{ generate = {} }]\n";

fn rat_sprite(sprite: &str) -> Value {
    let toml = format!("{LEVEL}[monsters.rat]\nsprite = {sprite}");
    let tileset = TILESET.replace(r#"firstgid="1""#, "");
    let world = build(&[("world.toml", &toml), ("tiles.tsx", &tileset)]);
    assert_eq!(world.report.warnings, [""; 0]);
    art_index(&world).0["kinds"]["monsters"]["rat"]["sprite"].take()
}

/// Each pose's parts of the image.
fn parts(sprite: &Value) -> Value {
    let parts =
        |frames: &Value| frames.as_array().unwrap().iter().map(|it| it["part"].clone()).collect();
    let poses = sprite["poses"].as_object().unwrap().iter();
    Value::Object(poses.map(|(pose, frames)| (pose.clone(), parts(frames))).collect())
}

#[test]
fn a_sprite_is_an_image_a_tile_or_a_walking_sheet() {
    assert_eq!(parts(&rat_sprite("'plain.png'")), json!({ "walk": [[0, 0, 32, 16]] }));
    let tile = rat_sprite("{ tileset = 'tiles.tsx', tile = 1, size = 1.5 }");
    assert_eq!((parts(&tile), &tile["size"]), (json!({ "walk": [[16, 0, 16, 16]] }), &json!(1.5)));
    let row = |top: u32| json!([[0, top, 16, 4], [16, top, 16, 4]]);
    assert_eq!(
        parts(&rat_sprite("{ image = 'plain.png', frame = [16, 4] }")),
        json!({ "down": row(0), "left": row(4), "right": row(8), "up": row(12) })
    );
}

#[test]
fn other_rows_are_named_in_order_or_by_number() {
    let expected = json!({ "up": [[0, 0, 16, 4]], "attack_left": [[0, 8, 16, 4]] });
    for rows in ["['up', '', 'attack_left']", "{ up = 0, attack_left = 2 }"] {
        let sprite =
            format!("{{ image = 'plain.png', frame = [16, 4], frames = 1, rows = {rows} }}");
        assert_eq!(parts(&rat_sprite(&sprite)), expected);
    }
}

#[test]
fn a_fault_in_a_sprite_or_a_sound_is_reported_with_its_line() {
    for (key, message) in [
        ("sprite = 'plian.png'", r#"the image "plian.png" is missing; did you mean "plain.png"?"#),
        (
            "sprite = { image = 'plain.png', frame = [12, 16] }",
            r#"the sheet "plain.png" has 32×16 pixels, which frames of 12×16 do not divide"#,
        ),
        (
            "sprite = { image = 'plain.png', frame = [16, 8], rows = { up = 2 } }",
            r#"the sheet "plain.png" has 2 rows, so "up" cannot be row 2, from 0"#,
        ),
        (
            "sprite = { image = 'plain.png', frame = [16, 16], rows = ['dwon'] }",
            r#"unknown row "dwon"; did you mean "down"?"#,
        ),
        (
            "sprite = { image = 'plain.png', frame = 16 }",
            "frame must be a width and a height in pixels, as in [16, 24]",
        ),
        ("sprite = { frame = [16, 16] }", "the sprite needs image"),
        ("sprite = { tileset = 'tiles.tsx', tile = 2 }", r#""tiles.tsx" has no tile 2"#),
        (
            "sprite = 'page.svg'",
            r#"the image "page.svg" is not a PNG, JPEG, GIF, WebP or BMP file"#,
        ),
        ("sound = 'page.svg'", r#"the sound "page.svg" is not an Ogg, MP3, WAV, FLAC or M4A file"#),
        ("sound = 'gone.ogg'", r#"the sound "gone.ogg" is missing"#),
    ] {
        let toml = format!("{LEVEL}[player]\n{key}");
        let script = "<svg onload='alert(1)'/>";
        let files = [("world.toml", &*toml), ("tiles.tsx", TILESET), ("page.svg", script)];
        assert_eq!(errors(&files), [format!("world.toml:3: {message}")]);
    }
    let toml = "[[levels]]\ngenerate = {}\nmusic = 'gone.ogg'";
    assert_eq!(
        errors(&[("world.toml", toml)]),
        [r#"world.toml:3: the music "gone.ogg" is missing"#]
    );
}

#[test]
fn a_kind_that_is_like_another_has_its_sprite_and_sound_unless_it_names_a_look() {
    let toml = format!(
        "{LEVEL}[monsters.Imp]\nlike = 'rat'\nsprite = 'plain.png'\nsound = 'a.ogg'\n\
        [monsters.twin]\nlike = 'imp'\n[monsters.bones]\nlike = 'imp'\nlook = 'skeleton'"
    );
    let (index, _) = art_index(&build(&[("world.toml", &toml), ("a.ogg", OGG)]));
    let monsters = &index["kinds"]["monsters"];
    assert!(monsters["imp"]["sprite"].is_object());
    assert_eq!(monsters["twin"], monsters["imp"]);
    assert_eq!(monsters["bones"], json!({ "sound": monsters["imp"]["sound"] }));
}

#[test]
fn an_unknown_look_is_a_warning_with_its_line() {
    let toml = format!(
        "{LEVEL}[monsters.rat]\nlook = 'skelton'\n[items.gem]\nsprite = 'plain.png'\n\
        [items.ruby]\nlook = 'pearl'\n[items.pearl]\nsprite = 'plain.png'"
    );
    assert_eq!(
        build(&[("world.toml", &toml)]).report.warnings,
        [r#"world.toml:3: unknown look "skelton"; did you mean "skeleton"?"#]
    );
}

#[test]
fn a_placed_tile_object_has_its_tile_for_a_look_and_an_item_keeps_it_in_the_bag() {
    let objects = r#"<object type="monster" name="Rat" gid="2" x="16" y="16" width="16" height="32"/>
        <object type="item" name="gem" gid="1" x="32" y="16"/><object type="chest" gid="2" x="48" y="16"/>"#;
    let world = build_map(&tmx(4, 1, &group(&format!("{SPAWN}{objects}"))));
    let placed = &map_art(&world)["placed"];
    assert_eq!(
        placed["objects"][0],
        json!({ "class": "monster", "name": "rat", "x": 1, "y": 0, "sprite": 0 })
    );
    assert_eq!(parts(&placed["sprites"][0]), json!({ "walk": [[16, 0, 16, 16]] }));
    assert_eq!(placed["sprites"][0]["size"], 2.0);
    assert_eq!(placed["objects"][2]["tile"]["gid"], 2);
    assert_eq!(art_index(&world).0["kinds"]["carried"]["gem"]["sprite"], placed["sprites"][1]);
}

#[test]
fn an_object_may_name_a_sheet_of_its_own() {
    let rat = |file| object("monster", "rat", (1, 0), &[("sprite", file), ("frame", "16x4")]);
    let world = build_map(&tmx(2, 1, &group(&(rat("plain.png") + SPAWN))));
    assert_eq!(
        map_art(&world)["placed"]["sprites"][0]["poses"]["up"][1]["part"],
        json!([16, 12, 16, 4])
    );
    let world = build_map(&tmx(2, 1, &group(&(rat("gone.png") + SPAWN))));
    assert_eq!(world.report.warnings, [r#"map.tmx:5: the image "gone.png" is missing"#]);
}

#[test]
fn a_sprite_that_a_template_names_is_found_beside_the_template() {
    let rat = object("monster", "rat", (0, 0), &[("sprite", "../../plain.png")]);
    let map =
        tmx(2, 1, &group(&format!(r#"{SPAWN}<object template="kinds/rats/rat.tx" x="24"/>"#)));
    let world =
        build(&[("a.tmx", &map), ("kinds/rats/rat.tx", &format!("<template>{rat}</template>"))]);
    assert_eq!(world.report.warnings, [""; 0]);
    assert_eq!(map_art(&world)["placed"]["objects"][0]["sprite"], 0);
}

#[test]
fn each_sound_format_is_known_by_its_content_whatever_its_name() {
    let toml = format!("{LEVEL}sounds.hit = 'hit.bin'");
    for (start, media_type) in [
        (&b"OggS"[..], "audio/ogg"),
        (b"ID3", "audio/mpeg"),
        (b"\xFF\xFB", "audio/mpeg"),
        (b"\xFF\xF3", "audio/mpeg"),
        (b"RIFF....WAVE", "audio/wav"),
        (b"fLaC", "audio/flac"),
        (b"....ftypM4A ", "audio/mp4"),
    ] {
        let sound = [start, &[0; 16]].concat();
        let files = [("world.toml", toml.as_bytes()), ("hit.bin", &sound)];
        let (index, _) = art_index(&torchpass::authoring::compile_files(files).unwrap());
        assert_eq!(index["sounds"]["hit"]["mediaType"], media_type);
    }
}
