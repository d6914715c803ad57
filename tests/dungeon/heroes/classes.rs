//! A player picks a class on joining and can change it in a safe place, which gains nothing.

use serde_json::{Value, json};
use torchpass::content::{ClassId, World};
use torchpass::rules::{Heading, Input, Refusal, Request, Seat};
use torchpass::script::{Action, Slot};

use super::{DUMMIES, ability, choose, lagging};
use crate::moves::assert_refused;
use crate::support::stories::Source;
use crate::support::{Room, compile, hero_rules, hero_world, open_world, world_of};
use crate::table::{EAST, Table, arrival};

#[test]
fn a_class_gives_its_hp_its_speed_and_its_gear_and_everyone_sees_it() {
    let mut room = lagging(1, &hero_world("", "#@..........#")).with_players(2);
    let me = room.me(2);
    assert_eq!((me.class, me.can_choose_class, me.abilities), (None, true, Some(vec![])));
    room.take_class(2, "knight");
    let me = room.me(2);
    assert_eq!((me.hp, me.max_hp, me.speed, &*me.attack.kind), (150, 150, 3.0, "slash"));
    assert_eq!(room.items(2), ["sword", "potion"]);
    assert_eq!(room.events(2, "damage"), [] as [Value; 0]);

    crate::moves::walk(&mut room, 2, [1.0, 0.0], 1990);
    room.run(600);
    let seen = &room.seen(1, "player")[0];
    assert!((seen.x - 7.5).abs() < 0.1, "{}", seen.x);
    assert_eq!((seen.hero_class.as_deref(), seen.max_hp), (Some("knight"), Some(150)));
    let row = &room.view(1).party[1];
    assert_eq!((row.class.as_deref(), row.max_hp), (Some("knight"), 150));
    assert_refused(&mut room, 2, choose("bard"), "noSuchClass");
}

#[test]
fn the_view_lists_each_class_with_all_that_a_picker_shows() {
    let room = lagging(1, &hero_world("", "#@#")).with_players(1);
    let view: Value = serde_json::from_str(&room.view(1).to_json()).unwrap();
    let knight = &view["classes"][0];
    assert_eq!(view["classes"][1]["title"], "ranger");
    assert_eq!([&knight["title"], &knight["description"]], ["Knight", "Holds the line."]);
    assert_eq!(knight["items"][0], json!({ "kind": "sword", "look": "sword", "count": 1 }));
    let bash = &knight["abilities"][2];
    assert_eq!([&bash["title"], &bash["kind"]], ["Shield bash", "attack"]);
    assert_eq!([&bash["level"], &bash["intervalMs"]], [2, 500]);
}

#[test]
fn a_world_with_no_classes_shows_none_and_refuses_them() {
    let mut room = Room::new(1, &compile(&world_of(&["#@#"]))).with_players(1);
    let json = room.view(1).to_json();
    for key in ["classes", "class", "canChooseClass", "abilities", "effects", "shield"] {
        assert!(!json.contains(&format!("\"{key}\":")), "{key}");
    }
    assert_refused(&mut room, 1, choose("knight"), "noSuchClass");
    assert_refused(&mut room, 1, ability(0), "noSuchAbility");
}

#[test]
fn players_who_never_choose_play_tick_for_tick_as_in_a_world_with_no_classes() {
    const MAP: &str = "#########\n#@..r..a#\n#@.s...b#\n#########";
    let [mut plain, mut classed] =
        [world_of(&[MAP]), hero_world("", MAP)].map(|it| Table::new(it, 2));
    for tick in 0..400u32 {
        for table in [&mut plain, &mut classed] {
            table.game.advance(&[Input::Walk(Seat(0), Heading((tick * 5) as u8))]);
            table.shoot(1, EAST).ok();
        }
        assert_eq!(plain.game.state(), classed.game.state());
    }
    assert!(plain.player(1).character.sheet.xp > 0);
}

#[test]
fn the_first_choice_is_free_and_a_change_needs_calm_and_no_monster_in_sight() {
    let mut table = Table::of_heroes(hero_world(DUMMIES, "#@r#..#"), &["knight"]);
    assert_eq!(table.choose(0, "ranger"), Err(Refusal::NotSafe));
    table.shoot(0, EAST).unwrap();
    table.put(0, 4.5, 0.5);
    assert_eq!(table.choose(0, "ranger"), Err(Refusal::NotSafe));
    table.run(3000);
    assert_eq!(table.choose(0, "ranger"), Ok(()));
    assert_eq!(table.ask(0, Request::ChooseClass(ClassId(200))), Err(Refusal::NoSuchClass));
}

#[test]
fn a_world_that_marks_safe_levels_allows_a_change_only_there_and_the_view_says_so() {
    let mut world = World { rules: hero_rules(""), ..open_world(&["#@.1#", "#@..#"]) };
    world.levels[1].is_safe = true;
    let mut room = lagging(1, &world).with_players(2);
    room.take_class(2, "knight");
    assert!(!room.me(2).can_choose_class);
    assert_refused(&mut room, 2, choose("ranger"), "notSafe");
    room.travel(2, [1.0, 0.0], 1);
    assert!(room.me(2).can_choose_class);
    room.take_class(2, "ranger");
}

#[test]
fn switching_back_and_forth_gives_no_more_gear_and_no_hp_and_wields_the_right_weapon() {
    let mut table = Table::of_heroes(hero_world("", "#@#"), &["knight"]);
    table.character(0).hp = 60;
    table.ask(0, Request::Drop(Slot::Bag(0))).unwrap();
    for _ in 0..5 {
        for (class, attack) in [("ranger", "arrow"), ("knight", "slash")] {
            table.choose(0, class).unwrap();
            let rules = &table.game.world.rules;
            assert_eq!(rules.attack(table.player(0).items().attack(rules)).name, attack);
        }
    }
    assert_eq!((table.player(0).items().iter().count(), table.loot()), (2, vec!["potion"]));
    assert!((50..=60).contains(&table.hp(0)), "{}", table.hp(0));
}

#[test]
fn a_class_whose_gear_does_not_fit_is_refused_and_changes_nothing() {
    let mut table = Table::of_heroes(hero_world("", "#@#"), &["knight"]);
    (1..8).for_each(|index| table.hand_over(0, "gem", Slot::Bag(index)));
    let before = table.player(0).character.clone();
    assert_eq!(table.choose(0, "mender"), Err(Refusal::BagFull));
    assert_eq!(table.player(0).character, before);
}

#[test]
fn neither_a_change_of_class_nor_leaving_ends_a_cooldown() {
    let mut table = Table::of_heroes(hero_world("", "#@#"), &["knight"]);
    table.cast(0, "guard", EAST).unwrap();
    table.choose(0, "mender").unwrap();
    assert_eq!(table.cast(0, "mend", EAST), Err(Refusal::NotReady));
    table.game.advance(&[Input::Leave(Seat(0))]);
    table.game.advance(&[Input::Join(arrival(0)), Input::Place(Seat(0))]);
    assert_eq!(table.cast(0, "mend", EAST), Err(Refusal::NotReady));
    table.run(10_000);
    assert_eq!(table.cast(0, "mend", EAST), Ok(()));
}

#[test]
fn a_script_can_ask_for_the_class() {
    let nodes = "# Greet\nYou are a <{class()}>.";
    let maps = &["spawn 2,2\nnpc Ada 3,2 | talk = Greet"];
    let world = Source { toml: "[classes.Bard]", nodes, maps }.world();
    let mut room = lagging(1, &world).with_players(1);
    room.act(1, choose("bard"));
    room.run(300);
    room.act(1, Action::Interact);
    room.run(600);
    assert_eq!(room.view(1).dialogue.unwrap().text, "You are a <Bard>.");
}
