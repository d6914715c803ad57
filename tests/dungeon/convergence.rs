//! A view ends up as what its player may know: no duplicate, no ghost and no stale value.

use torchpass::content::LootId;
use torchpass::script::{Action, Hand};

use crate::moves::{ATTACK_EAST, LEFT, assert_sees_the_truth, id_of, pick_up, rough, try_to, walk};
use crate::support::{Room, compile, map_world};
use crate::table::{monster, still_world};

#[test]
fn loot_appears_once_to_a_player_who_joins_on_any_tick_around_its_landing() {
    let mut world = still_world(&["#@r..#"]);
    let rat = monster(&mut world, "rat");
    (rat.hp, rat.loot) = (10, Some(LootId(2)));
    for delay_ms in (0..400).step_by(25) {
        let mut room = Room::new(1, &compile(&world)).with_players(1);
        room.join(2);
        room.run(delay_ms);
        room.act(1, ATTACK_EAST);
        room.run(75);
        room.join(3);
        room.run(1000);
        for net_id in 1..=3 {
            let entities = room.view(net_id).entities.unwrap();
            assert_eq!(entities.iter().filter(|it| it.class.is_some()).count(), 4);
            assert_sees_the_truth(&room, net_id);
        }
    }
}

#[test]
fn a_chest_that_changes_out_of_sight_is_right_on_each_of_100_returns_at_20_percent_loss() {
    let world = map_world(
        "########
         #....@C#
         #.######
         #@######
         ########",
    );
    let mut room = Room::new(1, &world).with_players(2);
    let chest = id_of(&room, 1, "chest");
    room.conditions = rough(0.2);
    for visit in 0..100 {
        assert!(room.seen(2, "chest").is_empty() && room.seen(2, "gem").is_empty());
        match visit {
            0 => {}
            1 => try_to(&mut room, 1, Action::Open { entity: chest }).unwrap(),
            _ if visit % 2 == 0 => pick_up(&mut room, 1, "gem", Hand::Left),
            _ => try_to(&mut room, 1, Action::Drop { slot: LEFT }).unwrap(),
        }
        for dir in [[0.0, -1.0], [0.0, 1.0]] {
            walk(&mut room, 2, dir, 700);
            room.run(700);
            assert_sees_the_truth(&room, 2);
            assert_eq!(room.seen(2, "chest").len(), usize::from(dir[1] < 0.0));
        }
    }
}
