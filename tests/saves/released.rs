//! What release 0.1 stored opens whole, in its compiled world and after that is compiled again.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use torchpass::authoring::{art, compile_files, inspect};
use torchpass::party::Party;
use torchpass::script::{Behaviour, Effects, Player, StartOptions};

use crate::support::{Room, user};

const CHECKSUMS: [(&str, u32); 21] = [
    ("authored.json", 0xf4b56a92),
    ("authored.tpsave", 0x5a8b9932),
    ("browser.json", 0xb3743b95),
    ("built-in.json", 0xd7d2b36f),
    ("built-in.tpsave", 0x696fd897),
    ("generated.json", 0x39ab5c86),
    ("generated.tpsave", 0xf26d6e5d),
    ("handover.tprec", 0x5d8ae0c4),
    ("keepsake.tpworld", 0x5f41eeee),
    ("party.tpsave", 0xc54c1562),
    ("shim/checks.js", 0xd5c8be73),
    ("shim/instance.js", 0xf95915e4),
    ("shim/load.js", 0xd5c7255a),
    ("shim/peer.js", 0x9e81e168),
    ("shim/queries.js", 0xddbff422),
    ("shim/records.js", 0x5afd96ad),
    ("source/banner.png", 0x9c5d4e2a),
    ("source/hall.tmx", 0xc5ef9e91),
    ("source/tiles.png", 0xc7160883),
    ("source/tiles.tsj", 0x069b3eec),
    ("source/world.toml", 0xe3d8490c),
];

/// The first moment that shows a game is a tick after each save, so monsters have taken a step.
const STEP_TILES: f64 = 0.4;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1")
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(folder().join(name)).unwrap()
}

/// The fixtures' world as today's compiler builds it, with `more_toml` added to its rules.
pub fn recompiled(more_toml: &str) -> Vec<u8> {
    edited("world.toml", &(String::from_utf8(fixture("source/world.toml")).unwrap() + more_toml))
}

/// The same, with other text in one of its files.
pub fn edited(file: &str, text: &str) -> Vec<u8> {
    let sources = CHECKSUMS.iter().filter_map(|(path, _)| path.strip_prefix("source/"));
    let files = sources.map(|name| {
        (name, if name == file { text.into() } else { fixture(&format!("source/{name}")) })
    });
    compile_files(files).unwrap().bytes
}

/// The save that today's module makes as soon as it has opened a fixture.
pub fn saved_again(name: &str) -> Vec<u8> {
    let (world, save) = (fixture("keepsake.tpworld"), fixture(&format!("{name}.tpsave")));
    // One who has a place on the level already, and far from the fight.
    let user_id = if name == "authored" { "absent" } else { "latecomer" };
    let mut room = open_as(user(1, user_id), Some(&world), &save);
    room.run_until(1000, |room| !room.peer(1).saves.is_empty());
    room.last_save(1).bytes
}

fn open_as(player: Player, world: Option<&[u8]>, save: &[u8]) -> Room {
    let mut room = world.map_or_else(|| Room::built_in(1), |world| Room::new(1, world));
    room.join_with(player, |options| options.save = Some(save.into())).unwrap();
    room
}

/// A room whose owner has no character, so that nothing is disturbed.
pub fn watch(world: Option<&[u8]>, save: &[u8]) -> Room {
    let mut watcher = Player::new(1, "Watcher");
    watcher.spectator = true;
    let mut room = open_as(watcher, world, save);
    room.run_until(1000, |room| !whole_level(room).is_null());
    room
}

pub fn whole_level(room: &Room) -> Value {
    serde_json::from_str(&inspect::state(&room.peer(1).dungeon.inspect())).unwrap()
}

fn view_of(user_id: &str, world: Option<&[u8]>, save: &[u8]) -> Value {
    let mut room = open_as(user(1, user_id), world, save);
    room.run_until_ready();
    serde_json::from_str(&room.view(1).to_json()).unwrap()
}

#[track_caller]
fn assert_has_fields(found: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&found[field], value, "{field} of {found}");
    }
}

fn is_same_thing(found: &Value, expected: &Value) -> bool {
    let leeway = if expected["type"] == "monster" { STEP_TILES } else { 0.0 };
    let gap = |axis| (found[axis].as_f64().unwrap() - expected[axis].as_f64().unwrap()).abs();
    ["type", "kind", "hp", "maxHp", "open"].iter().all(|field| found[field] == expected[field])
        && gap("x").max(gap("y")) <= leeway
}

/// Compares a save with what the release showed for the fixture `name`.
pub fn assert_whole(name: &str, world: Option<&[u8]>, save: &[u8]) {
    let expected: Value = serde_json::from_slice(&fixture(&format!("{name}.json"))).unwrap();
    let level = whole_level(&watch(world, save));
    assert_eq!(level["rows"], expected["rows"]);
    let mut things = level["entities"].as_array().unwrap().clone();
    things.retain(|thing| thing["type"] != "projectile");
    for wanted in expected["things"].as_array().unwrap() {
        let index = things.iter().position(|thing| is_same_thing(thing, wanted));
        things.remove(index.unwrap_or_else(|| panic!("{name} has lost {wanted}")));
    }
    assert!(things.is_empty(), "{name} has gained {things:?}");

    for (user_id, character) in expected["characters"].as_object().unwrap() {
        let view = view_of(user_id, world, save);
        assert_has_fields(&view["match"], &expected["match"]);
        let (me, row) = (&view["me"], &view["party"][0]);
        let found = json!({
            "x": me["x"], "y": me["y"], "hp": me["hp"], "maxHp": me["maxHp"],
            "level": row["level"], "xp": row["xp"], "score": row["score"],
        });
        let mut character = character.clone();
        let items = character.as_object_mut().unwrap().remove("items").unwrap();
        assert_eq!(found, character, "{user_id} in {name}");
        let (carried, items) = (me["items"].as_array().unwrap(), items.as_array().unwrap());
        assert_eq!(carried.len(), items.len(), "{user_id} in {name}");
        carried.iter().zip(items).for_each(|(found, item)| assert_has_fields(found, item));
    }
}

#[test]
fn the_fixtures_are_the_bytes_that_the_release_wrote() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    for (name, checksum) in CHECKSUMS {
        assert_eq!(crc.checksum(&fixture(name)), checksum, "{name} must never change");
    }
}

#[test]
fn saves_from_the_middle_of_a_wave_open_whole_in_the_world_as_it_was_compiled() {
    for name in ["authored", "generated"] {
        assert_whole(name, Some(&fixture("keepsake.tpworld")), &fixture(&format!("{name}.tpsave")));
    }
}

#[test]
fn saves_from_the_middle_of_a_wave_open_whole_after_their_world_is_compiled_again() {
    for name in ["authored", "generated"] {
        assert_whole(name, Some(&recompiled("")), &fixture(&format!("{name}.tpsave")));
    }
}

#[test]
fn they_open_whole_in_a_world_that_has_gained_an_item_ahead_of_its_own() {
    let toml = String::from_utf8(fixture("source/world.toml")).unwrap();
    let world = edited("world.toml", &toml.replace("[items.ruby]", "[items.later]\n[items.ruby]"));
    for name in ["authored", "generated"] {
        assert_whole(name, Some(&world), &fixture(&format!("{name}.tpsave")));
    }
}

#[test]
fn they_are_still_whole_once_saved_again_in_the_newest_format() {
    for name in ["authored", "generated"] {
        assert_whole(name, Some(&recompiled("")), &saved_again(name));
    }
}

#[test]
fn a_save_of_the_built_in_world_opens_whole() {
    assert_whole("built-in", None, &fixture("built-in.tpsave"));
}

#[test]
fn a_taken_item_still_comes_back_when_it_is_due() {
    let mut room = watch(Some(&recompiled("")), &fixture("authored.tpsave"));
    let has_ruby = |room: &Room| {
        whole_level(room)["entities"].as_array().unwrap().iter().any(|it| it["kind"] == "ruby")
    };
    room.run(45_000);
    assert!(!has_ruby(&room));
    room.run(20_000);
    assert!(has_ruby(&room));
}

#[test]
fn an_item_that_an_edit_had_removed_still_comes_back_with_its_kind() {
    let world = recompiled("\n[items.relic]\n");
    let view = view_of("dormant", Some(&world), &fixture("generated.tpsave"));
    assert_eq!(view["me"]["items"][0]["kind"], "relic");
}

#[test]
fn the_party_save_gives_each_user_its_character() {
    for (user_id, hp_level_xp) in
        [("owner", (130, 4, 90)), ("absent", (100, 1, 64)), ("Zoë", (110, 2, 91))]
    {
        let mut options = StartOptions::new("party", 1, Some(1), vec![user(1, user_id)], b"seed");
        options.persist = true;
        options.save = Some(fixture("party.tpsave"));
        let party = Party::start(options, 0.0, &mut Effects::default()).unwrap();
        let row = party.view(0.0).party.remove(0);
        assert_eq!((row.hp, row.level, row.xp), hp_level_xp);
        assert_eq!(row.max_hp, row.hp);
    }
}

#[test]
fn the_compiled_world_keeps_its_layers_and_images_and_so_does_its_source() {
    for world in [fixture("keepsake.tpworld"), recompiled("")] {
        let art = art::read(&world).unwrap();
        assert_eq!((art.name.as_str(), art.levels.len()), ("Keepsake", 2));
        assert_eq!(art.levels[1], None);
        let hall = art.levels[0].as_ref().unwrap();
        assert_eq!((hall.width, hall.height, hall.tile_width, hall.tile_height), (20, 10, 16, 16));
        let [sheet, banners] = &hall.tilesets[..] else { panic!("it has two tilesets") };
        assert_eq!((sheet.first_gid, sheet.columns, banners.first_gid), (1, 8, 17));
        assert_eq!(art.blob(sheet.image.unwrap()), fixture("source/tiles.png"));
        assert_eq!(art.blob(banners.images[0].1), fixture("source/banner.png"));

        let looks: Vec<_> = hall.layers.iter().map(|it| (it.name.as_str(), it.opacity)).collect();
        assert_eq!(looks, [("floor", 1.0), ("walls", 1.0), ("banners", 0.75)]);
        let map = String::from_utf8(fixture("source/hall.tmx")).unwrap();
        for (layer, data) in hall.layers.iter().zip(map.split("<data encoding=\"csv\">").skip(1)) {
            let gids = data.split_once('<').unwrap().0.split(',');
            let gids = gids.flat_map(|gid| gid.trim().parse::<u32>().unwrap().to_le_bytes());
            assert_eq!(art.blob(layer.gids), gids.collect::<Vec<_>>(), "{}", layer.name);
        }
    }
}
