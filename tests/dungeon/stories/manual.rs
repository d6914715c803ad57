//! The example that ends `docs/stories.md`, built from that page's own text.

use torchpass::authoring::compile_files;
use torchpass::script::Action;

use super::{GO_ON, TALK, buy, choice};
use crate::moves::assert_refused;
use crate::support::Room;
use crate::support::stories::tiled_map;

const PAGE: &str = include_str!("../../../docs/stories.md");

fn block(language: &str) -> &'static str {
    let (_, rest) = PAGE.rsplit_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

/// The objects that the page lists for a map, from west to east and four tiles apart.
fn map(name: &str) -> String {
    let rows = PAGE.lines().filter_map(|line| line.strip_prefix(&format!("| {name} |")));
    let object = |(index, row): (usize, &str)| {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().replace('`', "")).collect();
        let properties = if cells[2].is_empty() { "" } else { " | " };
        format!("{} {} {},1{properties}{}\n", cells[0], cells[1], 1 + 4 * index, cells[2])
    };
    tiled_map(&rows.enumerate().map(object).collect::<String>())
}

#[test]
fn two_players_finish_the_manuals_quest_though_the_owner_crashes_in_mid_conversation() {
    let files = [
        ("world.toml", block("toml").replace(".tmx", ".tmj")),
        ("story.yarn", block("yarn").into()),
        ("village.tmj", map("Village")),
        ("cave.tmj", map("Cave")),
    ];
    let compiled = compile_files(files).unwrap();
    assert_eq!(compiled.report.warnings, [""; 0]);
    let mut room = Room::new(1, &compiled.bytes).with_players(3);

    room.use_thing_at(2, 5);
    assert_eq!(room.view(2).dialogue.unwrap().speaker.as_deref(), Some("Elder"));
    assert_eq!((room.quests(2), room.quests(3)), (vec!["stone".into()], vec![]));
    assert_refused(&mut room, 2, choice(0), "unavailable");
    room.play(2, &[choice(1), GO_ON]);
    room.use_thing_at(2, 13);
    assert_eq!(room.announcements(3), ["Chains rattle."]);

    for net_id in [2, 3] {
        room.travel(net_id, [1.0, 0.0], 1);
        room.use_thing_at(net_id, 13);
        assert_eq!((room.stacks(net_id), room.row(net_id).hp), (vec!["stone 1".into()], 85));
        room.travel(net_id, [-1.0, 0.0], 0);
        room.use_thing_at(net_id, 5);
    }
    room.crash(1);
    room.run_until_ready();

    for net_id in [2, 3] {
        assert_eq!(room.said(net_id).as_deref(), Some("Have you found my stone?"));
        room.play(net_id, &[choice(0), GO_ON, TALK]);
        assert!(room.said(net_id).unwrap().starts_with("Thank you again"));
        assert_eq!((room.stacks(net_id), room.row(net_id).xp), (vec!["coin 50".into()], 50));
        assert_eq!(room.quests(net_id), ["stone+"]);
        room.use_thing_at(net_id, 9);
        room.play(net_id, &[GO_ON, buy("sword"), buy("potion"), buy("potion"), Action::EndTalk]);
        assert_eq!(room.stacks(net_id), ["sword 1", "potion 2"]);
    }
}
