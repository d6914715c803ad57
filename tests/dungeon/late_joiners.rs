//! A new character that joins a run which is under way.

use torchpass::rules::{Input, Seat};

use crate::support::world_of;
use crate::table::{EAST, Table, arrival, attack, monster};

/// The first player has gone far from the spawn, and stands by a rat that it cannot shake off.
fn under_way() -> Table {
    let mut world = world_of(&["#@.......................r#"]);
    attack(&mut world, "bite").damage = 1;
    monster(&mut world, "rat").hp = 5000;
    let mut table = Table::new(world, 1);
    table.put(0, 24.5, 0.5);
    table.run(6000);
    table
}

fn join(table: &mut Table, seat: u8) {
    table.game.advance(&[Input::Join(arrival(seat)), Input::Place(Seat(seat))]);
}

#[test]
fn a_new_character_arrives_beside_a_friend_and_is_safe_for_five_seconds() {
    let mut table = under_way();
    join(&mut table, 1);
    assert_eq!(table.player(1).pos(), table.player(0).pos());
    table.game.advance(&[Input::Leave(Seat(0))]);
    table.run(4800);
    assert_eq!(table.hp(1), 100);
    table.run_until(3000, |table| table.hp(1) < 100);
}

#[test]
fn it_is_safe_no_longer_once_it_has_hurt_something() {
    let mut table = under_way();
    join(&mut table, 1);
    table.game.advance(&[Input::Leave(Seat(0))]);
    let [x, y] = table.monsters()[0].0.to_tiles();
    table.put(1, x - 0.5, y);
    table.shoot(1, EAST).unwrap();
    assert!(table.wounds()[0] > 0);
    table.run_until(3000, |table| table.hp(1) < 100);
}

#[test]
fn a_character_that_comes_back_keeps_its_place_and_gains_no_safety() {
    let mut table = under_way();
    join(&mut table, 1);
    table.put(1, 3.5, 0.5);
    table.game.advance(&[Input::Leave(Seat(1))]);
    join(&mut table, 1);
    assert_eq!((table.player(1).pos().tile(), table.player(1).safe_ticks), ((3, 0), 0));
}
