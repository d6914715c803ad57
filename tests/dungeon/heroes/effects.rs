//! Attacks slow, stun, burn and push, heroes and monsters alike.

use torchpass::content::{EffectKind, World};
use torchpass::rules::{Game, Input, Refusal, Request, Seat};
use torchpass::script::EffectName;

use super::{DUMMIES, ability, lagging, turrets};
use crate::support::{hero_rules, hero_world, open_world};
use crate::table::{EAST, Table, arrival};

const CHASER: &str = "[monsters.rat]\nhp = 500\nspeed = 2\n";

fn monster_has(table: &Table, kind: EffectKind) -> bool {
    table.monsters()[0].1.status.has(kind)
}

/// How far the first monster comes west in so long.
fn advance_of(table: &mut Table, duration_ms: u32) -> f64 {
    let before = table.monster_x();
    table.run(duration_ms);
    before - table.monster_x()
}

/// A hero, and a monster that has begun to come for it from this far.
fn chased(rules: &str, class: &str, tiles: usize) -> Table {
    let map = format!("#@{}r....#", ".".repeat(tiles));
    let mut table = Table::of_heroes(hero_world(rules, &map), &[class]);
    table.run_until(1000, |table| table.monsters()[0].1.last_saw.is_some());
    table
}

#[test]
fn a_slowed_monster_loses_that_share_of_its_speed_until_the_slow_ends() {
    let mut table = chased(CHASER, "ranger", 10);
    table.cast(0, "snare", EAST).unwrap();
    assert!((advance_of(&mut table, 1950) - 1.56).abs() < 0.05);
    assert!((advance_of(&mut table, 1000) - 2.0).abs() < 0.05);
}

#[test]
fn a_stunned_monster_stands_and_a_second_stun_does_not_add_to_the_first() {
    let mut table = chased(CHASER, "knight", 5);
    table.cast(0, "bash", EAST).unwrap();
    assert_eq!(advance_of(&mut table, 950), 0.0);
    table.cast(0, "bash", EAST).unwrap();
    assert_eq!(advance_of(&mut table, 950), 0.0);
    assert!(advance_of(&mut table, 500) > 0.9);
}

#[test]
fn a_stun_breaks_a_windup() {
    let mut table = Table::of_heroes(hero_world(&turrets("fan"), "#@..r#"), &["knight"]);
    let whole = table.hp(0);
    table.run_until(1000, |table| table.monsters()[0].1.windup.is_some());
    table.cast(0, "bash", EAST).unwrap();
    table.run(2000);
    assert_eq!(table.hp(0), whole);
}

#[test]
fn a_burn_takes_its_amount_each_second_and_its_kill_goes_to_whoever_lit_it() {
    for delay_ms in [0, 50, 250, 450] {
        let mut table = Table::of_heroes(hero_world(DUMMIES, "#@..r#"), &["mender"]);
        table.run(delay_ms);
        table.cast(0, "ignite", EAST).unwrap();
        table.run(5000);
        assert_eq!((table.wounds(), monster_has(&table, EffectKind::Burn)), (vec![11], false));
    }
    let mut table =
        Table::of_heroes(hero_world(&DUMMIES.replace("500", "6"), "#@..r#"), &["mender"]);
    table.cast(0, "ignite", EAST).unwrap();
    table.run(2000);
    assert!(table.monsters().is_empty() && table.player(0).character.sheet.xp > 0);
    assert!(table.game.zones.only().state.effects.is_empty());
}

#[test]
fn a_push_moves_a_monster_away_as_far_as_a_wall_and_a_rooted_one_not_at_all() {
    let crawler = DUMMIES.replace("speed = 0", "speed = 0.001");
    for (rules, map, x) in [
        (&*crawler, "#@r......#", 5.5),
        (&*crawler, "#@r.#....#", 3.75),
        (DUMMIES, "#@r....#", 2.5),
    ] {
        let mut table = Table::of_heroes(hero_world(rules, map), &["ranger"]);
        table.cast(0, "shove", EAST).unwrap();
        table.run(500);
        assert!((table.monster_x() - x).abs() < 0.02, "{map}: {}", table.monster_x());
    }
}

#[test]
fn a_monster_takes_only_the_damage_of_an_effect_that_it_is_immune_to() {
    let mut table = chased(&format!("{CHASER}immune = [\"stun\", \"taunt\"]"), "knight", 4);
    table.cast(0, "bash", EAST).unwrap();
    table.cast(0, "challenge", EAST).unwrap();
    assert_eq!((table.wounds(), table.monsters()[0].1.status.kinds), (vec![1], 0));
}

/// A knight that a monster has just hit with this attack.
fn struck_by(attack: &str, kind: EffectKind) -> Table {
    let map = format!("#r@{}#", ".".repeat(20));
    let mut table = Table::of_heroes(hero_world(&turrets(attack), &map), &["knight"]);
    table.run_until(1000, |table| table.player(0).hero.status.has(kind));
    table
}

#[test]
fn a_monster_burns_and_pushes_a_hero() {
    let mut table = struck_by("burning", EffectKind::Burn);
    let hp = table.hp(0);
    table.run(4000);
    assert!((hp - 10..=hp - 7).contains(&table.hp(0)));
    let mut table = struck_by("pushing", EffectKind::Push);
    table.run(1000);
    assert!((table.x(0) - 5.5).abs() < 0.02, "{}", table.x(0));
}

#[test]
fn a_stunned_hero_can_neither_attack_nor_use_an_ability() {
    let mut table = struck_by("stunning", EffectKind::Stun);
    assert_eq!(table.shoot(0, EAST), Err(Refusal::Stunned));
    assert_eq!(table.cast(0, "guard", EAST), Err(Refusal::Stunned));
    table.run(2000);
    assert_eq!(table.cast(0, "guard", EAST), Ok(()));
}

#[test]
fn a_guest_that_ignores_a_slow_or_a_stun_is_held_back_after_600_ms() {
    for (attack, kind, tiles) in
        [("slowing", EffectKind::Slow, 1.2), ("stunning", EffectKind::Stun, 0.0)]
    {
        let mut table = struck_by(attack, kind);
        table.game.advance(&[Input::Walk(Seat(0), EAST)]);
        table.run(550);
        let from = table.x(0);
        table.run(1000);
        assert!((table.x(0) - from - tiles).abs() < 0.03, "{attack}: {}", table.x(0) - from);
    }
}

#[test]
fn falling_or_leaving_ends_a_heros_effects() {
    let mut table = struck_by("burning", EffectKind::Burn);
    table.character(0).hp = 1;
    table.run(600);
    assert_eq!((table.hp(0), table.player(0).hero.status.kinds), (0, 0));

    let mut table = struck_by("burning", EffectKind::Burn);
    table.game.advance(&[Input::Leave(Seat(0)), Input::Join(arrival(1)), Input::Place(Seat(0))]);
    table.run(2000);
    assert_eq!(table.hp(0), 100);
}

#[test]
fn a_stun_on_a_possessed_thing_holds_its_rider() {
    let mut table = Table::of_heroes(hero_world(&turrets("stunning"), "#r.......G@#"), &["knight"]);
    table.ask(0, Request::Possess(table.target(1))).unwrap();
    assert_eq!(table.cast(0, "guard", EAST), Err(Refusal::Steering));
    table.put(0, 4.5, 0.5);
    table.run_until(2000, |table| table.monsters()[1].1.status.has(EffectKind::Stun));
    assert_eq!(table.shoot(0, EAST), Err(Refusal::Stunned));
}

#[test]
fn a_level_that_is_left_keeps_no_effect() {
    let mut world = World { rules: hero_rules(DUMMIES), ..open_world(&["#1@..r#", "#0.@#"]) };
    world
        .rules
        .attacks
        .iter_mut()
        .filter_map(|it| it.effect.as_mut())
        .for_each(|it| it.duration_ms = 60_000);
    let mut room = lagging(1, &world).with_players(1);
    room.take_class(1, "ranger");
    room.act(1, ability(2));
    room.run(300);
    assert_eq!(room.seen(1, "rat")[0].effects, Some(vec![EffectName::Slow]));
    room.travel(1, [-1.0, 0.0], 1);
    room.travel(1, [-1.0, 0.0], 0);
    assert_eq!(room.seen(1, "rat")[0].effects, None);
}

#[test]
fn a_game_that_is_restored_in_the_middle_of_every_effect_goes_on_the_same() {
    let rules = turrets("slowing").replace("speed = 0", "speed = 1");
    let mut table =
        Table::of_heroes(hero_world(&rules, "#@.r.......#"), &["knight", "ranger", "mender"]);
    table.run(500);
    for (seat, name) in [
        (0, "bash"),
        (0, "challenge"),
        (2, "ward"),
        (2, "ignite"),
        (1, "snare"),
        (1, "roll"),
        (1, "shove"),
    ] {
        table.cast(seat, name, EAST).unwrap();
    }
    assert_eq!(table.monsters()[0].1.status.kinds.count_ones(), 5);
    let state = postcard::from_bytes(&postcard::to_allocvec(&table.game.state()).unwrap()).unwrap();
    let mut heir = Game::from_state(table.game.world.clone(), state).unwrap();
    for _ in 0..120 {
        heir.advance(&[]);
        table.game.advance(&[]);
        assert_eq!(heir.state(), table.game.state());
    }
}
