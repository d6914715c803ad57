//! Worlds for tests, drawn in text.

use torchpass::authoring::compile_files;
use torchpass::content::{
    Destination, ItemId, Layout, Level, LevelId, Map, Mode, MonsterId, Object, Placement, Rules,
    World,
};
use torchpass::formats::world as file;

/// A compiled world of one map under the built-in rules. [`ascii_level`] has the legend.
#[track_caller]
pub fn map_world(map: &str) -> Vec<u8> {
    compile(&world_of(&[map]))
}

/// A world to change and then [`compile`]. Its levels are named `level 0`, `level 1` and so on.
#[track_caller]
pub fn world_of(maps: &[&str]) -> World {
    let level = |(index, map): (usize, &&str)| ascii_level(&format!("level {index}"), map, &[]);
    let levels = maps.iter().enumerate().map(level).collect();
    World::new("test", Rules::built_in(), levels)
}

/// An open world, in which a digit is a warp to the first spawn of that level, and `v` is one to the
/// second spawn of level 0. Characters start at the first.
#[track_caller]
pub fn open_world(maps: &[&str]) -> World {
    let warp = |level, spawn| Object::Warp(Destination { level: LevelId(level), spawn });
    let mut legend: Vec<_> =
        (0..10).map(|level| (char::from(b'0' + level), warp(level, 0))).collect();
    legend.push(('v', warp(0, 1)));
    let level = |(index, map): (usize, &&str)| ascii_level(&format!("level {index}"), map, &legend);
    let levels = maps.iter().enumerate().map(level).collect();
    World {
        mode: Mode::Open,
        start_spawns: vec![0],
        ..World::new("test", Rules::built_in(), levels)
    }
}

/// The rules of `heroes.toml`, with `more` added to that file.
#[track_caller]
pub fn hero_rules(more: &str) -> Rules {
    let toml = format!("{}\n{more}\n[[levels]]\ngenerate = {{}}", include_str!("heroes.toml"));
    let compiled = compile_files([("world.toml", toml)]).unwrap_or_else(|error| panic!("{error}"));
    file::decode(&compiled.bytes).unwrap().world.rules
}

/// A world of one map under [`hero_rules`].
#[track_caller]
pub fn hero_world(more: &str, map: &str) -> World {
    World { rules: hero_rules(more), ..world_of(&[map]) }
}

#[track_caller]
pub fn compile(world: &World) -> Vec<u8> {
    let bytes = file::encode(world, &[]);
    file::decode(&bytes).expect("the world is valid");
    bytes
}

/// A level from rows of text, each of which is trimmed. `legend` adds symbols or replaces these:
///
/// | Symbols | Mean |
/// |---|---|
/// | `#` `=` `.` `@` `>` `*` | wall, fence, floor, spawn, exit, light |
/// | `+` `/` `L` `C` | closed door, open door, locked door, chest with a gem |
/// | `r` `s` `a` `b` `W` `G` `T` | rat, skeleton, archer, bomber, warden, golem, turret |
/// | `!` `)` `}` `f` `w` `0` `[` `k` `$` | potion, sword, bow, staff, wand, shield, armour, key, gem |
#[track_caller]
pub fn ascii_level(name: &str, map: &str, legend: &[(char, Object)]) -> Level {
    let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    let width = rows[0].chars().count();
    let (mut solid, mut objects) = (vec![0; (width * rows.len()).div_ceil(8)], Vec::new());
    let mut see_through = solid.clone();
    for (y, row) in rows.iter().enumerate() {
        assert_eq!(row.chars().count(), width, "row {y} is not as long as the first");
        for (x, symbol) in row.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
            let (byte, bit) = ((y * width + x) / 8, 1 << ((y * width + x) % 8));
            if matches!(symbol, '#' | '=') {
                solid[byte] |= bit;
                see_through[byte] |= if symbol == '=' { bit } else { 0 };
            } else {
                let own = legend.iter().find(|entry| entry.0 == symbol);
                let object = own.map_or_else(|| object_of(symbol), |entry| entry.1.clone());
                objects.push(Placement::new(x as u16, y as u16, object));
            }
        }
    }
    if !map.contains('=') {
        see_through.clear();
    }
    let map = Map { width: width as u16, height: rows.len() as u16, solid, see_through, objects };
    Level::new(name, Layout::Map(map))
}

fn object_of(symbol: char) -> Object {
    let id_in = |symbols: &str, symbol| symbols.find(symbol).map(|index| index as u8);
    let item = |symbol| id_in("!)}fw0[k$", symbol).map(ItemId);
    match (symbol, id_in("rsabWGT", symbol).map(MonsterId), item(symbol)) {
        (_, Some(kind), _) => Object::Monster { kind, respawn_ms: 0 },
        (.., Some(kind)) => Object::Item { kind, respawn_ms: 0 },
        ('@', ..) => Object::Spawn,
        ('>', ..) => Object::Exit,
        ('*', ..) => Object::Light { radius_tiles: 5 },
        ('+' | '/', ..) => Object::Door { key: None, open: symbol == '/' },
        ('L', ..) => Object::Door { key: item('k'), open: false },
        ('C', ..) => Object::Chest { key: None, loot: None, items: Vec::from_iter(item('$')) },
        _ => panic!("the legend has no {symbol:?}"),
    }
}
