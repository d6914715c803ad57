//! However Tiled saved a map, it compiles to the same bytes.

use serde_json::json;
use torchpass::authoring::{art, compile_files};
use torchpass::content::{MonsterId, Object};

use crate::support::*;

const GIDS: [u32; 6] = [1, 0x8000_0002, 0x4000_0002, 0, 0x2000_0002, 0x1000_0002];
const CSV: &str = "1,2147483650,1073741826,\n0,536870914,268435458";

fn plain() -> String {
    tmx(3, 2, &(layer("ground", CSV) + &group(SPAWN)))
}

#[test]
fn each_flip_bit_leaves_a_wall_solid_and_is_kept_for_drawing() {
    let world = build_map(&plain());
    assert_eq!(walls(&world), [".##", ".##"]);
    assert_eq!((world.report.levels[0].layers[0].tiles, world.report.warnings.len()), (5, 0));
    let art = art::read(&world.bytes).unwrap();
    let gids = art.blob(art.levels[0].as_ref().unwrap().layers[0].gids);
    assert_eq!(gids, GIDS.map(u32::to_le_bytes).as_flattened());
}

#[test]
fn every_encoding_in_xml_and_json_gives_the_same_world() {
    let expected = build_map(&plain()).bytes;
    let xml = |data: String| {
        tmx(3, 2, &format!(r#"<layer name="ground">{data}</layer>{}"#, group(SPAWN)))
    };
    let spawn = json!({ "type": "objectgroup", "objects": [{ "type": "spawn", "x": 8, "y": 8 }] });
    let cells =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) });
    let mut maps = vec![
        xml(format!("<data>{}</data>", cells.concat())),
        tmj(3, 2, json!([{ "type": "tilelayer", "name": "ground", "data": GIDS }, spawn]))
            .to_string(),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&GIDS, compression);
        maps.push(xml(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
        )));
        let ground = json!({
            "type": "tilelayer", "name": "ground", "encoding": "base64", "compression": compression, "data": data,
        });
        // Tiled escapes the slashes of base64.
        maps.push(tmj(3, 2, json!([ground, spawn])).to_string().replace('/', "\\/"));
    }
    for map in maps {
        let name = if map.starts_with('<') { "map.tmx" } else { "map.json" };
        assert!(build(&[(name, &map)]).bytes == expected, "{map}");
    }
}

#[test]
fn a_byte_order_mark_crlf_and_utf16_make_no_difference() {
    let expected = build_map(&plain()).bytes;
    let marked = format!("\u{FEFF}{}", plain().replace('\n', "\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let world = compile_files([("map.tmx", &bytes[..]), ("plain.png", IMAGE)]).unwrap();
        assert!(world.bytes == expected);
    }
}

#[test]
fn one_map_saved_by_tiled_1_8_and_1_9_and_1_10_has_the_same_objects() {
    let expected =
        [(0, 0, Object::Spawn), (2, 1, Object::Item { kind: item("bow"), respawn_ms: 0 })];
    for (version, key) in [("1.8", "type"), ("1.9", "class"), ("1.10", "type")] {
        let objects = format!(
            r#"<object {key}="spawn" x="8" y="8"/><object {key}="item" name="bow" x="40" y="24"/>"#
        );
        assert_eq!(placed(&build_map(&tmx(3, 2, &group(&objects)))), expected, "{version}");
        let objects = json!([{ key: "spawn", "x": 8, "y": 8 }, { key: "item", "name": "bow", "x": 40, "y": 24 }]);
        let map =
            tmj(3, 2, json!([{ "type": "objectgroup", "class": "decor", "objects": objects }]));
        assert_eq!(placed(&build(&[("map.tmj", &map.to_string())])), expected, "{version}");
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let rat = json!({ "type": "monster", "name": "rat", "x": 8, "y": 8, "properties": { "respawn_s": 2 } });
    let mut map = tmj(
        2,
        1,
        json!([{ "type": "tilelayer", "data": [1, 2] }, { "type": "objectgroup", "objects": [rat] }]),
    );
    map["tilesets"][0]["tiles"] = json!({ "1": { "type": "wall" } });
    map["tilesets"][0]["tileproperties"] = json!({ "1": { "solid": true } });
    let world = build(&[("map.json", &map.to_string())]);
    assert_eq!(walls(&world), [".#"]);
    assert_eq!(placed(&world)[0].2, Object::Monster { kind: MonsterId(0), respawn_ms: 2000 });
}

#[test]
fn a_faulty_layer_is_named_with_its_line_and_cause() {
    for (data, cause) in [
        (r#"<data encoding="csv">1,1,1</data>"#, "holds 3 tiles, but its size needs 4"),
        (r#"<data encoding="csv">1,1,1,1,1</data>"#, "holds more than the 4 tiles"),
        (r#"<data encoding="csv">1,x,1,1</data>"#, "holds \"x\", which is not a tile number"),
        (r#"<data encoding="csv">1,-1,1,1</data>"#, "holds \"-1\", which is not a tile number"),
        (r#"<data encoding="base64">!!</data>"#, "is not valid base64"),
        (r#"<data encoding="base64" compression="zlib">AAAA</data>"#, "has damaged zlib data"),
        (
            r#"<data encoding="base64" compression="lzma">AAAA</data>"#,
            "has the unknown compression \"lzma\"",
        ),
    ] {
        let map = tmx(2, 2, &format!(r#"<layer name="a">{data}</layer>"#));
        assert_refused(&[("map.tmx", &map)], &format!("map.tmx:5: the layer \"a\" {cause}"));
    }
}

#[test]
fn a_map_that_is_not_orthogonal_is_refused_as_such() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let words = format!("the map is \"{orientation}\"; only orthogonal");
        assert_refused(&[("map.tmx", &plain().replace("orthogonal", orientation))], &words);
    }
}
