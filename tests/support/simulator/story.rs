//! A story for the simulator's worlds. It keeps its own books, so that a reward that is lost, paid
//! twice or paid in part shows in the state.

use torchpass::content::{Layout, World};

use crate::support::stories::Source;

/// The coins of each payment, and what a charm costs.
pub const PAYMENT: u32 = 3;
pub const PRICE: u32 = 2;

/// Both items are quest items, so that they stay with the character that earned them.
const SOURCE: Source = Source {
    toml: "host_commands = [\"paid\"]
items.token = { quest = true, stack = 9999 }
items.charm = { quest = true, stack = 9999, price = 2 }
items.relic = {}
shops.stall = { sells = [\"charm\"], currency = \"token\" }",
    nodes: "# Elder
Elder: {name()} has had {$paid}.
-> Pay me.
    <<detour Pay>>
-> Pay me, and take what I lack.
    <<detour Pay>>
    <<take relic>>
-> Pay me later.
    <<wait 0.4>>
    <<detour Pay>>
-> Trade.
    <<shop stall>>
<<jump Elder>>
# Pay
<<set $paid += 1>>
<<set $world_paid += 1>>
<<give token 3>>
<<quest errand \"{$paid}\">>
<<paid {$paid}>>",
    maps: &["spawn 1,1
        npc Elder 1,1 | talk = Elder
        npc Elder 1,2 | talk = Elder
        npc Elder 1,3 | talk = Elder
        npc Elder 4,3 | talk = Elder
        npc Elder 8,2 | talk = Elder
        door 4,1 | open_when = $world_paid % 2 == 0
        light 2,4 | when = $world_paid % 3 == 1"],
};

/// Puts the story's people and things in the first level.
pub fn add_to(world: &mut World) {
    let mut told = SOURCE.world();
    if let (Layout::Map(map), Layout::Map(added)) =
        (&mut world.levels[0].layout, told.levels.remove(0).layout)
    {
        map.objects.extend(added.objects.into_iter().skip(1));
    }
    world.rules.items = told.rules.items;
    world.story = told.story;
    world.shops = told.shops;
    world.host_commands = told.host_commands;
}
