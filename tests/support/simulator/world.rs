//! The simulator's worlds. No item is used up, and only a skeleton's death makes one, so they can be
//! counted.

use torchpass::content::{
    Destination, Generator, Group, ItemId, Layout, Level, LevelId, Mode, MonsterId, Object, Wave,
    World,
};

use crate::support::{ascii_level, world_of};

const RAT: MonsterId = MonsterId(0);
/// It comes in waves, can be possessed when it is hurt, and always drops one gem.
pub const SKELETON: MonsterId = MonsterId(1);
const ARCHER: MonsterId = MonsterId(2);
pub const GEM: ItemId = ItemId(8);
/// An item that players only pass between their left hand and their bag.
pub const TOKEN: ItemId = ItemId(7);

const HALL: &str = "
    #############
    #@kk.R#.$..R#
    #@k$..+..C..#
    #@k.$.#.R..>#
    #R.k.R#.....#
    #############";

const OPEN_HALL: &str = "
    #############
    #@kk2R#.$..R#
    #@k$.2+..C..#
    #@k.$.#.R..>#
    #R2k2R#2...1#
    #############";

const CELLAR: &str = "
    #########
    #0k.R.0.#
    #.@.$.+C#
    #0.R.0.1#
    #########";

/// A drawn level and a generated one. An open world has warps between them and a third.
pub fn world(mode: Mode, is_armed: bool) -> World {
    let rat = Object::Monster { kind: RAT, respawn_ms: 1500 };
    let generator = Generator {
        width: 24,
        height: 24,
        loot: None,
        monsters: vec![(RAT, 6)],
        items: vec![(GEM, 4), (TOKEN, 3)],
        ..Generator::default()
    };
    let caves = Level::new("caves", Layout::Generated(generator));
    let warp = |level, spawn| Object::Warp(Destination { level: LevelId(level), spawn });
    let legend = [('R', rat), ('0', warp(0, 2)), ('1', warp(1, 0)), ('2', warp(2, 0))];
    let mut world = world_of(&[]);
    world.mode = mode;
    world.levels = match mode {
        Mode::Run => vec![ascii_level("hall", HALL, &legend), caves],
        Mode::Open => {
            vec![
                ascii_level("hall", OPEN_HALL, &legend),
                caves,
                ascii_level("cellar", CELLAR, &legend),
            ]
        }
    };
    world.rules.player.sight_tiles = 6;
    if is_armed {
        arm(&mut world);
    }
    world
}

/// Gives the hall weapons, a golem and a turret to possess, and two waves.
fn arm(world: &mut World) {
    const ARMOURY: &str = "
        .............
        ....)..f.....
        ....}........
        .....G.......
        ..f......T}..
        .............";
    let hall = &mut world.levels[0];
    let armoury = ascii_level("armoury", ARMOURY, &[]);
    if let (Layout::Map(map), Layout::Map(added)) = (&mut hall.layout, armoury.layout) {
        map.objects.extend(added.objects);
    }
    let group = |monster, count| Group { monster, count, per_player_percent: 10 };
    let wave = Wave { delay_ms: 2000, groups: vec![group(SKELETON, 2), group(ARCHER, 1)] };
    hall.waves = vec![wave; 2];

    let rules = &mut world.rules;
    rules.monsters[ARCHER.index()].loot = None;
    let loot = rules.monster(SKELETON).loot.expect("a skeleton has loot");
    rules.loot[loot.index()].entries = vec![(Some(GEM), 1)];
}
