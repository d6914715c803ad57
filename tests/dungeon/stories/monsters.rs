//! Phases, `on_death` and `kills`.

use torchpass::script::Action;

use super::{BY_THE_ELDER, TALK, pair};
use crate::support::Room;
use crate::support::stories::Source;

#[test]
fn on_death_runs_for_each_player_who_shares_the_xp_and_only_they_count_the_kill() {
    let toml = "[monsters.ogre]\nhp = 20\nspeed = 0\nattacks = []\non_death = \"Slain\"";
    let nodes = "# Slain\n<<give coin {10 * kills(\"ogre\")}>>\n# Elder\n{kills(\"Ogre\")}";
    let map = format!("{BY_THE_ELDER}\nmonster ogre 1,2 | respawn_s = 0.2");
    let mut room = Room::new(1, &Source { toml, nodes, maps: &[&map] }.bytes()).with_players(3);
    room.strike(1, 1);
    room.strike(2, 3);
    assert_eq!([room.stacks(1), room.stacks(2)], [["coin 10"], ["coin 30"]]);
    room.play(3, &[TALK]);
    assert_eq!((room.said(3).as_deref(), room.stacks(3).len()), (Some("0"), 0));
}

#[test]
fn each_of_many_deaths_in_one_blow_runs_its_node_in_turn() {
    let toml = "player.attack = \"fireball\"
monsters.rat = { hp = 1, speed = 0, attacks = [], on_death = \"Slain\" }";
    let map = format!("spawn 1,1\n{}", "monster rat 4,1\n".repeat(30));
    let mut room = pair(toml, "# Slain\n<<wait 0.1>>\n<<give coin>>", &map);
    room.strike(2, 1);
    room.run(6000);
    assert_eq!(room.stacks(2), ["coin 30"]);
}

#[test]
fn a_boss_changes_its_speed_and_attacks_as_it_is_hurt_and_runs_each_phases_node_once() {
    let toml = "[monsters.ogre]\nhp = 100\nspeed = 0\nattacks = []
phases = [
    { below_percent = 75, speed = 2, run = \"Second\" },
    { below_percent = 90, attacks = [\"bite\"], run = \"First\" },
]";
    let nodes = "# First\n<<announce \"first {name()}\">>\n# Second\n<<announce \"second\">>";
    let mut room = pair(toml, nodes, "spawn 1,1\nmonster ogre 2,1");
    let bites = |room: &Room| room.events(1, "strike").iter().any(|it| it["attack"] == "bite");
    room.strike(1, 1);
    assert_eq!((room.seen(2, "ogre")[0].phase, bites(&room)), (None, false));
    room.strike(2, 1);
    room.run(1000);
    assert_eq!((room.seen(2, "ogre")[0].phase, bites(&room)), (Some(1), true));
    room.strike(2, 2);
    assert_eq!(room.announcements(1), [format!("first {}", room.row(2).name), "second".into()]);

    for net_id in [1, 2] {
        room.act(net_id, Action::Move { dir: [1.0, 0.0] });
    }
    room.run(3000);
    let from = room.seen(2, "ogre")[0].x;
    room.run(1000);
    let speed = room.seen(2, "ogre")[0].x - from;
    assert!((1.7..2.2).contains(&speed), "{speed}");
}
