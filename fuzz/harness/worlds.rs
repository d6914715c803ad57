//! Small worlds with one of everything within a few steps, so that a short run meets every rule.

use std::sync::LazyLock;

use torchpass::authoring::{Compiled, WorldError, compile_files};
use torchpass::content::{
    Generator, Group, ItemId, Layout, Level, LootId, Map, MonsterId, Object, Placement, Rules,
    Wave, World,
};
use torchpass::formats::world as file;

/// `@` spawn, `#` wall, `+` door, `=` locked door, `c` chest, `>` exit, `*` light. A capital is a
/// monster and a small letter an item, each the first whose name starts with it.
const HALL: [&str; 8] = [
    "############",
    "#pkbw#..A..#",
    "#@@@c+.B..>#",
    "#Ts@a=..S..#",
    "#G.*R#..W..#",
    "#..........#",
    "#.R..#.g...#",
    "############",
];

fn object(symbol: char, rules: &Rules) -> Option<Object> {
    let starts = |name: &str| name.starts_with(symbol.to_ascii_lowercase());
    let respawn_ms = 500;
    Some(match symbol {
        '@' => Object::Spawn,
        '+' => Object::Door { key: None, open: false },
        '=' => Object::Door { key: rules.item_named("key"), open: false },
        'c' => Object::Chest { key: None, loot: Some(LootId(1)), items: vec![ItemId(0)] },
        '>' => Object::Exit,
        '*' => Object::Light { radius_tiles: 4 },
        'A'..='Z' => {
            let kind = MonsterId::at(rules.monsters.iter().position(|it| starts(&it.name))?);
            Object::Monster { kind, respawn_ms }
        }
        _ => {
            let kind = ItemId::at(rules.items.iter().position(|it| starts(&it.name))?);
            Object::Item { kind, respawn_ms }
        }
    })
}

fn hall(rules: &Rules) -> Layout {
    let (width, height) = (HALL[0].len() as u16, HALL.len() as u16);
    let symbols = HALL.concat();
    let mut map = Map {
        width,
        height,
        solid: vec![0; symbols.len() / 8],
        see_through: Vec::new(),
        objects: Vec::new(),
    };
    for (index, symbol) in (0..).zip(symbols.chars()) {
        map.solid[usize::from(index / 8)] |= u8::from(symbol == '#') << (index % 8);
        let (x, y) = (index % width, index / width);
        map.objects.extend(object(symbol, rules).map(|object| Placement::new(x, y, object)));
    }
    Layout::Map(map)
}

/// An open world in which everything that can run a script does so, from this script.
pub fn with_script(script: &str) -> Result<Compiled, WorldError> {
    compile_files([
        ("world.toml", include_str!("story-world.toml")),
        ("hall.tmx", include_str!("story-world.tmx")),
        ("story.yarn", script),
    ])
}

/// A drawn level, the same with waves, and a generated one. It begins on the one numbered `first`.
/// The number after those is the world with a story, and with classes.
pub fn world(first: usize) -> World {
    if first == usize::from(WITH_A_STORY) {
        return file::decode(&with_script(SCRIPT).unwrap().bytes).unwrap().world;
    }
    let rules = Rules::built_in();
    let group = |monster| Group { monster, count: 1, per_player_percent: 50 };
    let wave = |monster| Wave { delay_ms: 100, groups: vec![group(MonsterId(monster))] };
    let cave = Generator {
        width: 24,
        height: 24,
        monsters: vec![(MonsterId(0), 3), (MonsterId(2), 1)],
        ..<_>::default()
    };
    let mut levels = vec![
        Level::new("Hall", hall(&rules)),
        Level { waves: vec![wave(0), wave(1)], ..Level::new("Siege", hall(&rules)) },
        Level::new("Cave", Layout::Generated(cave)),
    ];
    levels.rotate_left(first);
    World::new("Fuzz", rules, levels)
}

/// The file of the first world, with more in sight than a guest's share is in the fullest room.
pub fn littered() -> &'static [u8] {
    static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut world = world(0);
        let Layout::Map(map) = &mut world.levels[0].layout else { unreachable!() };
        let item = Object::Item { kind: ItemId(0), respawn_ms: 500 };
        map.objects.extend((0..60).map(|index| Placement::new(1 + index % 4, 5, item.clone())));
        file::encode(&world, &[])
    });
    &FILE
}

pub const SCRIPT: &str = include_str!("every-command.yarn");
pub const WITH_A_STORY: u8 = 3;
pub const COUNT: u8 = 4;

/// The file of the world that any byte picks.
pub fn compiled(choice: u8) -> &'static [u8] {
    static FILES: LazyLock<[Vec<u8>; COUNT as usize]> =
        LazyLock::new(|| std::array::from_fn(|first| file::encode(&world(first), &[])));
    &FILES[usize::from(choice % COUNT)]
}
