//! The layers and images that travel in a compiled world.

use torchpass::authoring::{art, compile_files};

use crate::support::*;

fn painted() -> String {
    tmx(2, 1, &(layer("a", "1,2") + &group(SPAWN)))
}

#[test]
fn a_missing_or_unusable_image_is_a_warning_and_stays_out_of_the_world() {
    let mut huge = IMAGE.to_vec();
    huge[16..24].copy_from_slice(&[60_000_u32.to_be_bytes(); 2].concat());
    for (path, bytes, cause) in [
        ("other.txt", &b""[..], "is missing"),
        (
            "plain.png",
            b"a private file that is no picture",
            "is not a PNG, JPEG, GIF, WebP or BMP file",
        ),
        ("plain.png", &huge, "has 60000×60000 pixels, and the limit is 8192×8192"),
    ] {
        let world = compile_files([("map.tmx", painted().as_bytes()), (path, bytes)]).unwrap();
        assert_eq!(world.report.warnings, [format!("map.tmx:2: the image \"plain.png\" {cause}")]);
        assert_eq!(walls(&world), [".#"]);
        let art = art::read(&world.bytes).unwrap();
        assert_eq!((art.levels, art.blobs), (vec![None], Vec::new()));
    }
}

#[test]
fn levels_share_one_copy_of_an_image() {
    let toml = "levels = [{ map = 'a.tmx' }, { generate = {} }, { map = 'a.tmx' }]";
    let world = build(&[("world.toml", toml), ("a.tmx", &painted())]);
    assert_eq!(world.bytes.windows(IMAGE.len()).filter(|window| *window == IMAGE).count(), 1);
    let art = art::read(&world.bytes).unwrap();
    let images = art.levels.iter().map(|level| Some(art.blob(level.as_ref()?.tilesets[0].image?)));
    assert_eq!(images.collect::<Vec<_>>(), [Some(IMAGE), None, Some(IMAGE)]);
}

#[test]
fn visible_layers_and_scenery_are_drawn_and_what_the_game_draws_is_not() {
    let faint = format!(
        r#"<group opacity="0.5">{}</group>"#,
        layer("faint", "1,1").replace("<layer", r#"<layer opacity="0.5""#)
    );
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("hidden", "1,1"));
    let objects =
        group(r#"<object gid="2" x="17" y="15"/><object type="spawn" gid="1" x="0" y="16"/>"#);
    let world = build_map(&tmx(2, 1, &[faint, hidden, objects].concat()));
    let art = art::read(&world.bytes).unwrap();
    let layers = art.levels[0].as_ref().unwrap().layers.iter();
    let layers: Vec<_> =
        layers.map(|layer| (layer.name.as_str(), layer.opacity, art.blob(layer.gids))).collect();
    assert_eq!(
        layers,
        [
            ("faint", 0.25, &[1, 0, 0, 0, 1, 0, 0, 0][..]),
            ("things", 1.0, &[0, 0, 0, 0, 2, 0, 0, 0])
        ]
    );
    assert_eq!(walls(&world), [".#"]);
}

#[test]
fn a_collection_brings_only_the_images_in_use() {
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="16" tilecount="2" columns="0">
        <tile id="0"><image source="unused.png"/></tile><tile id="7"><image source="plain.png"/></tile></tileset>"#;
    let world = build_map(&bare_tmx(1, 1, &[tileset, &layer("a", "8"), &group(SPAWN)].concat()));
    let art = art::read(&world.bytes).unwrap();
    let images = art.levels[0].as_ref().unwrap().tilesets[0].images.iter();
    assert_eq!(images.map(|&(id, blob)| (id, art.blob(blob))).collect::<Vec<_>>(), [(7, IMAGE)]);
}
