//! The view says where a monster's area attack will burst while it is being wound up.

use torchpass::script::{Action, BlastView, EntityView};

use crate::support::{Room, map_world};
use crate::table::hall;

fn duel(symbol: char, monster_x: usize) -> Room {
    let symbol_at = |x, y| match (x, y) {
        (2, 8) => '@',
        (_, 8) if x == monster_x => symbol,
        _ => '.',
    };
    Room::new(1, &map_world(&hall(17, symbol_at))).with_players(1)
}

fn winding_up(room: &Room) -> Option<EntityView> {
    room.view(1).entities?.into_iter().find(|it| it.winding_up)
}

/// Returns the last warning before the next burst, having checked it against that burst.
fn foretold(room: &mut Room) -> BlastView {
    let mut last = None;
    for _ in 0..500 {
        if let Some(burst) = room.events(1, "blast").first() {
            let told: BlastView = last.expect("a warning came first");
            for (key, value) in [("x", told.x), ("y", told.y), ("radius", told.radius)] {
                assert!((burst[key].as_f64().unwrap() - value).abs() < 0.5, "{told:?} {burst}");
            }
            return told;
        }
        last = winding_up(room).and_then(|it| it.blast).or(last);
        room.run(20);
    }
    panic!("nothing burst");
}

#[test]
fn the_warning_is_centred_on_a_player_who_stays_in_the_line() {
    for (symbol, monster_x, radius) in [('b', 5, 2.2), ('W', 3, 4.0)] {
        let told = foretold(&mut duel(symbol, monster_x));
        assert_eq!((told.x, told.y), (2.5, 8.5));
        assert!((told.radius - radius).abs() < 0.01);
    }
}

#[test]
fn the_warning_moves_on_to_the_wall_when_the_player_steps_aside() {
    let mut room = duel('b', 5);
    room.run_until(5000, |room| winding_up(room).is_some());
    room.act(1, Action::Move { dir: [0.0, 1.0] });
    assert_eq!(foretold(&mut room).x.floor(), 1.0);
}

#[test]
fn a_boss_that_winds_up_a_projectile_shows_no_circle() {
    let mut room = duel('W', 11);
    room.run_until(5000, |room| winding_up(room).is_some());
    let boss = winding_up(&room).unwrap();
    assert_eq!((boss.blast, boss.locked, boss.friendly), (None, false, false));
}
