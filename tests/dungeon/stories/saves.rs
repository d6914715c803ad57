//! What a save keeps of a story, also through edits.

use torchpass::formats::dungeon_save;
use torchpass::rules::Relation;
use torchpass::script::{Action, Slot};

use super::{BY_THE_ELDER, TALK, elder};
use crate::support::stories::Source;
use crate::support::{Room, user};

/// The save of a room that player 1 leaves.
fn save_of(mut room: Room) -> Vec<u8> {
    room.leave(1);
    room.last_save(1).bytes
}

fn reopen(world: &[u8], save: &[u8], seed: u64) -> Room {
    let mut room = Room::new(seed, world);
    room.join_with(user(1, "user1"), |options| options.save = Some(save.into())).unwrap();
    room.run_until_ready();
    room.run(600);
    room
}

#[test]
fn variables_visits_and_quests_outlast_an_edit_of_the_script() {
    let body = "<<set $own to 3.5>>\n<<set $world_all to \"x\">>\n<<set $retyped to 1>>
<<quest q \"Q\">>\n<<once>>\n<<xp 1>>\n<<endonce>>";
    let mut room = Room::new(1, &elder("", body)).with_players(1);
    room.play(1, &[TALK]);
    let edited =
        "<<declare $added = 1>>\n<<declare $retyped = true>>\n<<declare $world_all = \"\">>
<<declare $own = 0>>\n<<once>>\n<<xp 1>>\n<<endonce>>\n{$added} {$retyped} {$own} {$world_all}";
    let mut room = reopen(&elder("", edited), &save_of(room), 2);
    room.play(1, &[TALK]);
    assert_eq!(room.said(1).as_deref(), Some("1 True 3.5 x"));
    assert_eq!((room.quests(1), room.row(1).xp), (vec!["q".into()], 1));
}

#[test]
fn stacks_finds_kills_gates_people_and_hidden_things_are_as_they_were_left() {
    let map = format!(
        "{BY_THE_ELDER}
        item stone 1,1
        monster rat 1,2
        npc Walker 9,4 | talk = Elder | stroll = 3
        door 5,1 | open_when = $world_visits > 0
        door 1,7 | when = $world_visits != 1
        item key 3,4 | when = $world_visits != 1
        prop 4,4 | talk = Elder | when = $world_visits != 1"
    );
    let nodes =
        "# Elder\n<<set $world_visits += 1>>\n<<give coin 25>>\n<<give gem 3>>\n{kills(\"rat\")}";
    for mode in ["run", "open"] {
        let toml = &format!(
            "mode = \"{mode}\"\nitems.stone.quest = true\nitems.gem.stack = 9\nmonsters.rat = {{ hp = 1, speed = 0, attacks = [] }}"
        );
        let world = Source { toml, nodes, maps: &[&map] }.bytes();
        let mut room = Room::new(1, &world).with_players(1);
        room.strike(1, 1);
        room.play(1, &[TALK, TALK, Action::EndTalk]);
        room.walk_to(1, 1.5, 4.5);
        room.play(1, &[Action::Drop { slot: Slot::Bag(2) }]);
        room.go_to(1, 1);
        room.run(8000);

        let mut room = reopen(&world, &save_of(room), 2);
        let counts =
            |room: &Room| ["npc", "door", "key", "sign", "stone"].map(|it| room.seen(1, it).len());
        assert_eq!(room.stacks(1), ["stone 1", "coin 25"]);
        assert_eq!((counts(&room), room.seen(1, "gem")[0].count), ([2, 1, 0, 0, 0], Some(3)));
        assert_eq!(room.seen(1, "door")[0].open, Some(true));
        room.play(1, &[TALK]);
        assert_eq!((counts(&room), room.said(1).as_deref()), ([2, 2, 1, 1, 0], Some("1")));
    }
}

#[test]
fn a_stack_keeps_its_count_while_an_edit_takes_its_kind_out_of_the_world() {
    let with_pearls = elder("items.pearl.stack = 50", "<<give pearl 40>>");
    let mut room = Room::new(1, &with_pearls).with_players(1);
    room.play(1, &[TALK]);
    let room = reopen(&elder("", "Hello."), &save_of(room), 2);
    assert!(room.stacks(1).is_empty());
    assert_eq!(reopen(&with_pearls, &save_of(room), 3).stacks(1), ["pearl 40"]);
}

#[test]
fn two_saves_that_have_gone_different_ways_in_the_story_are_both_kept() {
    for (first, second) in [
        ("<<set $side to 1>>", "<<set $side to 2>>"),
        ("<<set $world_side to 1>>", "<<set $world_side to 2>>"),
        ("<<quest a \"A\">>", "<<quest b \"B\">>"),
        ("<<give coin 9>>", "<<give coin 2>>\n    <<xp 1>>"),
    ] {
        let world = elder("", &format!("<<give coin>>\n-> A\n    {first}\n-> B\n    {second}"));
        let mut room = Room::new(1, &world).with_players(1);
        room.play(1, &[TALK]);
        let start = save_of(room);
        let [a, b] = [0, 1].map(|option| {
            let mut room = reopen(&world, &start, 2 + u64::from(option));
            room.play(1, &[TALK, super::choice(option)]);
            dungeon_save::read(&save_of(room), None).unwrap()
        });
        assert_eq!(Relation::between(&a, &b), Relation::Forked, "{first}");
    }
}
