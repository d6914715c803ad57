//! What each kind of ability does, and when the owner refuses one.

use serde_json::json;
use torchpass::content::EffectKind;
use torchpass::rules::{Gait, Heading, Input, Refusal, Request, Seat};

use super::{DUMMIES, ability, lagging, turrets};
use crate::moves::{assert_refused, refusals};
use crate::support::hero_world;
use crate::table::{EAST, Table};

#[test]
fn an_ability_comes_with_its_level_and_then_waits_for_its_cooldown() {
    let mut table = Table::of_heroes(hero_world(DUMMIES, "#@r#"), &["knight"]);
    table.character(0).sheet.level = 1;
    assert_eq!(table.cast(0, "bash", EAST), Err(Refusal::NotLearned));
    table.character(0).sheet.level = 2;
    let used = (0..30).filter(|_| table.cast(0, "bash", EAST).is_ok()).count();
    assert_eq!((used, table.wounds()), (3, vec![3]));
    for index in [3, 4, 255] {
        let request = Request::Ability(index, table.shot(0, EAST));
        assert_eq!(table.ask(0, request), Err(Refusal::NoSuchAbility));
    }
}

#[test]
fn the_view_counts_a_cooldown_down_and_a_use_at_its_end_is_never_refused() {
    let mut room = lagging(3, &hero_world("", "#@#")).with_players(2);
    room.take_class(2, "knight");
    let unlocked: Vec<_> = room.me(2).abilities.unwrap().iter().map(|it| it.unlocked).collect();
    assert_eq!(unlocked, [true, true, false]);
    for _ in 0..5 {
        room.act(2, ability(0));
        assert_eq!(room.me(2).abilities.unwrap()[0].cooldown, 1.0);
        let took_ms = room.run_until(7000, |it| it.me(2).abilities.unwrap()[0].cooldown_ms == 0);
        assert!(took_ms >= 6000);
    }
    assert_eq!(refusals(&room, 2), [""; 0]);
    let own = json!({ "name": "challenge", "kind": "taunt", "x": 1.5, "y": 0.5, "radius": 6.0 });
    assert_eq!(room.events(2, "ability"), vec![own; 5]);
    assert_eq!(room.events(1, "ability")[0]["entity"], room.seen(1, "player")[0].id);
    room.act(2, ability(0));
    assert_refused(&mut room, 2, ability(0), "notReady");
    assert_refused(&mut room, 2, ability(2), "notLearned");
}

#[test]
fn a_heal_reaches_its_user_and_standing_friends_in_range_and_in_sight() {
    let world = hero_world("", "#.#@.......#");
    let mut table = Table::of_heroes(world, &["mender"; 6]);
    for (seat, x, hp) in
        [(0, 3.5, 10), (1, 7.4, 10), (2, 7.6, 10), (3, 1.5, 10), (4, 4.5, 0), (5, 4.5, 100)]
    {
        table.put(seat, x, 0.5);
        table.character(seat).hp = hp;
    }
    table.cast(0, "mend", EAST).unwrap();
    let max_hp = table.game.world.rules.max_hp(table.player(5).class(), 2);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|seat| table.hp(seat)), [35, 35, 10, 10, 0, max_hp]);
}

#[test]
fn a_shield_absorbs_its_amount_or_runs_out() {
    let rules = turrets("peck") + "\n[attacks.peck]\ndamage = 20\nrange = 2\ninterval_s = 1";
    let mut table = Table::of_heroes(hero_world(&rules, "#@....r#"), &["knight"]);
    let whole = table.hp(0);
    table.cast(0, "guard", EAST).unwrap();
    table.put(0, 5.5, 0.5);
    table.run_until(3000, |table| table.hp(0) < whole);
    assert_eq!((table.hp(0), table.player(0).hero.status.kinds), (whole - 10, 0));

    table.put(0, 1.5, 0.5);
    table.run(10_000);
    table.cast(0, "guard", EAST).unwrap();
    assert_eq!(table.run_until(5000, |it| !it.player(0).hero.status.has(EffectKind::Shield)), 4000);
}

#[test]
fn a_shield_covers_friends_only_if_it_has_a_radius() {
    let mut table = Table::of_heroes(hero_world("", "#@#"), &["knight", "mender", "ranger"]);
    let shielded =
        |it: &Table| [0, 1, 2].map(|seat| it.player(seat).hero.status.has(EffectKind::Shield));
    table.cast(0, "guard", EAST).unwrap();
    assert_eq!(shielded(&table), [true, false, false]);
    table.cast(1, "ward", EAST).unwrap();
    assert_eq!(shielded(&table), [true; 3]);
}

#[test]
fn a_taunted_monster_leaves_the_nearest_player_for_the_taunter_until_the_taunt_ends() {
    let rules = turrets("peck") + "\n[attacks.peck]\ndamage = 1\nrange = 9\ninterval_s = 0.5";
    let mut table = Table::of_heroes(hero_world(&rules, "#@...r.#"), &["knight", "ranger"]);
    table.put(1, 6.5, 0.5);
    let hurt_during = |table: &mut Table, duration_ms| {
        let before = [table.hp(0), table.hp(1)];
        table.run(duration_ms);
        [table.hp(0) < before[0], table.hp(1) < before[1]]
    };
    assert_eq!(hurt_during(&mut table, 2000), [false, true]);
    table.cast(0, "challenge", EAST).unwrap();
    assert_eq!(hurt_during(&mut table, 2950), [true, false]);
    assert_eq!(hurt_during(&mut table, 2000), [false, true]);
}

fn dash_on(table: &mut Table, aim: Heading, duration_ms: u32) {
    table.game.advance(&[Input::Gait(Seat(0), Gait::DASH), Input::Walk(Seat(0), aim)]);
    table.run(duration_ms);
    table.game.advance(&[Input::Stop(Seat(0))]);
}

#[test]
fn a_dash_goes_as_far_as_the_ability_says_however_many_steps_a_guest_claims() {
    let mut table = Table::of_heroes(hero_world("", "#@..........#"), &["ranger"]);
    dash_on(&mut table, EAST, 1000);
    assert_eq!(table.x(0), 1.5);
    table.cast(0, "roll", EAST).unwrap();
    dash_on(&mut table, EAST, 3000);
    assert!((table.x(0) - 5.5).abs() < 0.01, "{}", table.x(0));

    table.cast(0, "roll", EAST).unwrap();
    table.run(2000);
    dash_on(&mut table, EAST, 1000);
    assert!(table.x(0) < 5.6, "a dash cannot be saved up");
}

#[test]
fn a_dash_passes_no_wall_fence_door_or_corner_in_any_direction() {
    let map = ".......\n..#=+..\n.#...#.\n.=.@.=.\n.+...#.\n..###..\n.......";
    let world = hero_world("", map);
    for angle in (0..=255).step_by(8) {
        for offset in [0.0, 0.21, 0.49] {
            let mut table = Table::of_heroes(world.clone(), &["ranger"]);
            table.put(0, 3.5 + offset, 3.5 - offset);
            table.cast(0, "roll", Heading(angle)).unwrap();
            dash_on(&mut table, Heading(angle), 500);
            let (x, y) = table.player(0).pos().tile();
            assert!((2..=4).contains(&x) && (2..=4).contains(&y), "{angle}: {x}, {y}");
        }
    }
}
