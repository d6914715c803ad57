//! A player who is alone can stop the game.

use torchpass::script::Action;

use crate::moves::assert_refused;
use crate::support::{Room, map_world};

const PAUSE: Action = Action::Pause { on: true };

fn den() -> Room {
    Room::new(1, &map_world("#@.....r#")).with_players(1)
}

#[test]
fn a_paused_game_stands_still_and_then_goes_on_at_its_usual_pace() {
    let mut room = den();
    room.act(1, PAUSE);
    let (tick, before) = (room.game().tick(), room.view(1));
    room.run(60_000);
    assert!(before.paused && before.ready);
    assert_eq!((room.game().tick(), room.view(1)), (tick, before));

    room.act(1, Action::Pause { on: false });
    room.run(1000);
    assert!((19..=21).contains(&(room.game().tick() - tick)));
    assert!(room.view(1).ready && !room.view(1).paused);
}

#[test]
fn a_pause_ends_when_someone_joins_and_is_refused_while_they_stay() {
    let mut room = den();
    room.act(1, PAUSE);
    room.run(5000);
    room.join(2);
    room.run_until_ready();
    assert!(!room.view(1).paused);
    assert_refused(&mut room, 1, PAUSE, "notAlone");
    assert_refused(&mut room, 2, PAUSE, "notAlone");
}
