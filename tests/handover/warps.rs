//! Crashes in an open world.

use torchpass::script::{Action, Hand, NetId};

use crate::support::{Room, compile, open_world};

#[test]
fn a_crash_at_any_moment_of_a_warp_leaves_one_character_on_one_level_with_its_items() {
    const WALKER: NetId = 3;
    let world = compile(&open_world(&["#$@.1#", "#0..@..#"]));
    for crash_after_ms in (200..800).step_by(25) {
        let mut room = Room::new(crash_after_ms, &world).with_players(4);
        room.act(
            WALKER,
            Action::PickUp { entity: room.seen(WALKER, "gem")[0].id, hand: Hand::Left },
        );
        room.run_until(3000, |room| room.items(WALKER).len() == 1);
        room.act(WALKER, Action::Move { dir: [1.0, 0.0] });
        room.run(crash_after_ms);
        room.crash(1);
        room.name_owner(if crash_after_ms % 2 == 0 { WALKER } else { 4 });
        room.run_until_ready();
        room.run(2000);

        let game = room.game();
        let carriers = game.party.characters().filter(|it| it.sheet.items.iter().count() == 1);
        assert_eq!((game.party.characters().count(), carriers.count()), (4, 1));
        let shown = (room.level(WALKER), room.items(WALKER), room.seen(2, "gem").len());
        assert_eq!(shown, (1, vec!["gem".into()], 0), "after {crash_after_ms} ms");
        assert_eq!(room.seen(2, "player").len(), 1);
    }
}
