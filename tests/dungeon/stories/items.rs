//! Stacks, coins, items with scripts, and quest items.

use torchpass::limits::MAX_DROPPED_QUEST_ITEMS;
use torchpass::script::{Action, Hand, Slot};

use super::{BY_THE_ELDER, TALK, elder, pair};
use crate::moves::{assert_refused, id_of};
use crate::support::Room;

const FIRST: Slot = Slot::Bag(0);
const NO_NODES: &str = "# Unused\nHello.";
const DUMMY: &str = "[monsters.dummy]\nhp = 1\nspeed = 0\nattacks = []\nloot = \"drop\"\n";

#[test]
fn a_stack_is_dropped_and_given_whole_is_drunk_one_at_a_time_and_is_picked_up_as_far_as_it_fits() {
    let toml = "player.bag_slots = 1\n[items.potion]\nstack = 5\ntitle = \"Tonic\"\ndescription = \"Bitter.\"";
    let mut room = Room::new(1, &elder(toml, "<<give potion 4>>\n<<damage 60>>")).with_players(2);
    room.play(2, &[TALK, Action::Use { slot: FIRST }]);
    let item = &room.me(2).items[0];
    assert_eq!(
        (item.title.as_deref(), item.description.as_deref()),
        (Some("Tonic"), Some("Bitter."))
    );
    assert_eq!((item.count, room.row(2).hp), (3, 90));

    room.play(1, &[TALK]);
    room.play(2, &[Action::Give { entity: id_of(&room, 2, "player"), slot: FIRST }]);
    assert_eq!(
        (room.stacks(1), room.stacks(2).len()),
        (vec!["potion 2".into(), "potion 5".into()], 0)
    );
    room.play(1, &[Action::Drop { slot: FIRST }]);
    let entity = id_of(&room, 1, "potion");
    room.play(1, &[Action::PickUp { entity, hand: Hand::Right }]);
    assert_eq!(
        (room.stacks(1), room.seen(2, "potion")[0].count),
        (vec!["potion 5".into()], Some(2))
    );
    assert_refused(&mut room, 1, Action::PickUp { entity, hand: Hand::Right }, "handFull");
    assert_eq!(room.events(2, "damage").iter().filter(|it| it["entity"].is_number()).count(), 1);
}

#[test]
fn coins_from_loot_fall_in_one_pile_and_join_those_in_the_bag() {
    let toml = format!("{DUMMY}[loot.drop]\ncoins = [4, 6]\nrolls = 2\nitems = {{ coin = 1 }}");
    let mut room = pair(&toml, NO_NODES, "spawn 1,1\nmonster dummy 2,1 | respawn_s = 1");
    let mut total = 0;
    for _ in 0..3 {
        room.strike(2, 1);
        let [pile] = &room.seen(2, "coin")[..] else { panic!("there is not one pile") };
        assert!((6..=8).contains(&pile.count.unwrap()));
        total += pile.count.unwrap();
        room.use_thing_at(2, 2);
        room.go_to(2, 1);
    }
    assert_eq!(room.stacks(2), [format!("coin {total}")]);
}

#[test]
fn using_an_item_runs_its_node_and_uses_up_only_a_potion() {
    let toml = "items.gem.on_use = \"Rub\"\nitems.potion.on_use = \"Rub\"";
    let mut room =
        pair(toml, "# Elder\n<<give gem>>\n<<give potion>>\n# Rub\n<<xp 1>>", BY_THE_ELDER);
    room.play(2, &[TALK, Action::Use { slot: FIRST }, Action::Use { slot: Slot::Bag(1) }]);
    assert_eq!((room.stacks(2), room.row(2).xp), (vec!["gem 1".into()], 2));
    assert!(room.me(2).items[0].usable);
}

#[test]
fn each_character_finds_its_own_of_each_quest_item_once_and_cannot_part_with_it() {
    let toml = "[items.herb]\nquest = true\nstack = 9\nprice = 10\n[shops.stall]";
    let map = "spawn 1,1\nitem herb 4,1\nitem herb 8,1\nprop 12,1 | talk = Stall";
    let mut room = pair(toml, "# Stall\n<<shop stall>>", map);
    for net_id in [2, 1] {
        assert_eq!(room.seen(net_id, "herb").len(), 2);
        room.go_to(net_id, 4);
        room.act(net_id, TALK);
        assert_refused(&mut room, net_id, TALK, "gone");
        assert_eq!(room.seen(net_id, "herb").len(), 1);
        room.use_thing_at(net_id, 8);
        assert_eq!(
            (room.stacks(net_id), room.seen(net_id, "herb").len()),
            (vec!["herb 2".into()], 0)
        );
        room.use_thing_at(net_id, 12);
    }
    let (entity, slot) = (id_of(&room, 2, "player"), FIRST);
    for action in [Action::Drop { slot }, Action::Give { entity, slot }, Action::Sell { slot }] {
        assert_refused(&mut room, 2, action, "questItem");
    }
}

#[test]
fn a_dropped_quest_item_is_there_for_everyone_and_a_level_keeps_only_the_latest() {
    let toml = format!(
        "{DUMMY}[loot.drop]\nitems = {{ tail = 1 }}\n[items.tail]\nquest = true\nstack = 99"
    );
    let mut room = pair(&toml, NO_NODES, "spawn 1,1\nmonster dummy 2,1 | respawn_s = 0.1");
    room.strike(2, 3);
    room.go_to(2, 2);
    room.play(2, &[TALK, TALK, TALK]);
    assert_eq!((room.stacks(2), room.seen(1, "tail").len()), (vec!["tail 3".into()], 3));
    room.strike(1, MAX_DROPPED_QUEST_ITEMS + 5);
    assert_eq!(room.seen(1, "tail").len(), MAX_DROPPED_QUEST_ITEMS);
}

#[test]
fn a_quest_key_is_not_used_up() {
    let map = "spawn 1,1\nitem key 1,1\ndoor 4,1 | locked = true";
    let mut room = pair("items.key.quest = true", NO_NODES, map);
    room.play(2, &[TALK]);
    room.use_thing_at(2, 3);
    assert_eq!((room.seen(2, "door")[0].open, room.stacks(2)), (Some(true), vec!["key 1".into()]));
}
