//! A world that was compiled once goes on opening.

use torchpass::authoring::{art, compile_files};
use torchpass::formats::world as file;

pub const VERSION_1: &[u8] = include_bytes!("../fixtures/worlds/version-1.tpworld");

macro_rules! sources {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../fixtures/worlds/source/", $name)) as &[u8])),*]
    };
}

/// What [`VERSION_1`] was compiled from. The maps and the tileset were saved by Tiled 1.8.2.
pub const SOURCES: [(&str, &[u8]); 6] =
    sources!["world.toml", "cave.tmx", "cave.tmj", "tiles.tsj", "torch.tx", "tiles.png"];

#[test]
fn a_world_of_format_version_1_still_holds_its_levels_items_and_art() {
    assert_eq!(&VERSION_1[..6], b"TPWD\x01\x00");
    let kept = file::decode(VERSION_1).unwrap().world;
    let fresh = compile_files(SOURCES).unwrap().bytes;
    let world = file::decode(&fresh).unwrap().world;
    assert_eq!(kept.name, "Fixture");
    for (kept, fresh) in kept.levels.iter().zip(&world.levels).take(2) {
        assert_eq!(kept, fresh);
    }
    assert_eq!(kept.rules.items.last(), world.rules.items.last());
    let (kept, fresh) = (art::read(VERSION_1).unwrap(), art::read(&fresh).unwrap());
    assert_eq!(
        kept.blob(kept.levels[0].as_ref().unwrap().tilesets[0].image.unwrap()),
        SOURCES[5].1
    );
    assert_eq!((kept.levels, kept.blobs), (fresh.levels, fresh.blobs));
}

#[test]
fn the_same_map_saved_as_json_by_tiled_gives_the_same_level() {
    let bytes = compile_files(SOURCES).unwrap().bytes;
    let (levels, art) = (file::decode(&bytes).unwrap().world.levels, art::read(&bytes).unwrap());
    assert_eq!(levels[0].layout, levels[1].layout);
    let gids = |level: usize| {
        let layers = &art.levels[level].as_ref().unwrap().layers;
        layers.iter().map(|layer| art.blob(layer.gids)).collect::<Vec<_>>()
    };
    assert_eq!(gids(0), gids(1));
}

#[test]
fn newer_art_and_a_file_cut_short_are_refused_as_such() {
    let art_start = VERSION_1.len() - file::decode(VERSION_1).unwrap().art.len();
    let mut newer = VERSION_1.to_vec();
    newer[art_start] = 3;
    assert_eq!(
        art::read(&newer).unwrap_err(),
        "world: its art's format version 3 is newer than this module's 2"
    );
    for length in (0..VERSION_1.len()).filter(|&length| length != art_start) {
        assert!(art::read(&VERSION_1[..length]).is_err(), "{length}");
    }
}
