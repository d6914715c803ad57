//! An infinite map is the rectangle around what it holds.

use serde_json::json;
use torchpass::content::Object;

use crate::support::*;

fn infinite(chunks: &str, objects: &str) -> String {
    let layer = format!(r#"<layer name="ground"><data encoding="csv">{chunks}</data></layer>"#);
    tmx(30, 20, &(layer + &group(objects))).replacen("<map ", r#"<map infinite="1" "#, 1)
}

#[test]
fn negative_chunks_and_flipped_tiles_give_the_same_level_as_the_finite_twin() {
    const WALL: u32 = 0xA000_0002;
    let objects = object("spawn", "", (0, 1), &[]) + &object("item", "gem", (2, 0), &[]);
    let twin = build_map(&tmx(
        3,
        2,
        &(layer("ground", &format!("{WALL},1,1,1,1,{WALL}")) + &group(&objects)),
    ));
    assert_eq!(walls(&twin), ["#..", "..#"]);

    let chunks = [
        (-2, -2, [0, 0, 0, WALL]),
        (0, -2, [0, 0, 1, 1]),
        (-2, 0, [0, 1, 0, 0]),
        (0, 0, [1, WALL, 0, 0]),
    ];
    let xml = chunks.map(|(x, y, [a, b, c, d])| {
        format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{a},{b},{c},{d}</chunk>"#)
    });
    let objects = object("spawn", "", (-1, 0), &[]) + &object("item", "gem", (1, -1), &[]);
    let from_xml = build_map(&infinite(&xml.concat(), &objects));

    let chunks = chunks.map(|(x, y, gids)| json!({ "x": x, "y": y, "width": 2, "height": 2, "data": packed(&gids, "zlib") }));
    let mut map = tmj(
        30,
        20,
        json!([
            { "type": "tilelayer", "name": "ground", "compression": "zlib", "startx": -2, "chunks": chunks },
            { "type": "objectgroup", "objects": [
                { "type": "spawn", "x": -8, "y": 8 }, { "type": "item", "name": "gem", "x": 24, "y": -8 },
            ]},
        ]),
    );
    map["infinite"] = true.into();
    for world in [from_xml, build(&[("map.tmj", &map.to_string())])] {
        assert_eq!(world.report, twin.report);
        assert!(world.bytes == twin.bytes);
    }
}

#[test]
fn an_object_that_counts_widens_the_level_and_one_that_is_ignored_does_not() {
    let objects = object("spawn", "", (3, 5), &[]) + &object("camera", "", (-900, 0), &[]);
    let world =
        build_map(&infinite(r#"<chunk x="5" y="5" width="1" height="1">2</chunk>"#, &objects));
    assert_eq!(walls(&world), ["..#"]);
    assert_eq!(placed(&world), [(0, 0, Object::Spawn)]);
}

#[test]
fn chunks_too_far_apart_are_refused_with_the_span() {
    let chunks = [-2_000_000_000, 2_000_000_000]
        .map(|x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#));
    assert_refused(&[("map.tmx", &infinite(&chunks.concat(), ""))], "span 4000000001×1 tiles");
}
