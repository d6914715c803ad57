//! Bots fill the missing roles, use their abilities, dodge, and follow the person's lead.

use torchpass::content::World;
use torchpass::script::{Action, BotStyle, NetId};

use super::{DUMMIES, lagging, turrets};
use crate::moves::refusals;
use crate::support::{Room, hero_rules, hero_world, open_world};
use crate::table::hall;

const AUTOPILOT: Action = Action::Autopilot { on: true, style: BotStyle::Teammate };

fn classes(room: &Room) -> Vec<String> {
    room.view(1).party.into_iter().map(|row| row.class.unwrap_or_default()).collect()
}

fn used(room: &Room, net_id: NetId, ability: &str) -> usize {
    let events = room.events(net_id, "ability");
    events.iter().filter(|it| it["name"] == ability && it.get("entity").is_none()).count()
}

#[test]
fn bots_that_join_together_take_the_classes_that_the_person_left_and_make_way_for_a_change() {
    let mut room = lagging(1, &hero_world("", "#...@...#")).with_players(3);
    room.take_class(1, "knight");
    (2..=3).for_each(|net_id| room.act(net_id, AUTOPILOT));
    room.run(3000);
    assert_eq!(classes(&room), ["knight", "mender", "ranger"]);
    assert_eq!(room.items(2).len() + room.items(3).len(), 3, "each had the gear of one class");
    room.take_class(1, "mender");
    room.run(3000);
    assert_eq!(classes(&room), ["mender", "knight", "ranger"]);
}

#[test]
fn more_bots_than_classes_spread_evenly_and_then_keep_them() {
    let mut room = lagging(2, &hero_world("", "#...@...#")).with_players(6);
    (1..=6).for_each(|net_id| room.act(net_id, AUTOPILOT));
    room.run(10_000);
    assert_eq!(classes(&room), ["mender", "knight", "ranger", "knight", "ranger", "mender"]);
}

#[test]
fn the_autopilot_keeps_the_class_that_its_person_chose() {
    let mut room = lagging(1, &hero_world("", "#...@...#")).with_players(2);
    (1..=2).for_each(|net_id| room.take_class(net_id, "knight"));
    room.act(2, AUTOPILOT);
    room.run(5000);
    assert_eq!(classes(&room), ["knight", "knight"]);
}

/// A person at the east spawn, beside a monster that never dies, and a bot of a class to the west.
fn person_under_attack(class: &str) -> Room {
    let rules = turrets("peck").replace("500", "60000")
        + "\n[attacks.peck]\ndamage = 4\nrange = 2\ninterval_s = 1";
    let mut world = hero_world(&rules, "#.........#\n#@.....r@.#\n#.........#");
    world.rules.classes.iter_mut().for_each(|class| class.items.truncate(1));
    let mut room = lagging(1, &world).with_players(2);
    room.take_class(1, class);
    room.act(1, AUTOPILOT);
    room
}

#[test]
fn a_mender_shields_a_friend_under_attack_and_heals_only_when_someone_needs_it() {
    let mut room = person_under_attack("mender");
    room.run(3000);
    assert_eq!(used(&room, 1, "mend"), 0);
    for _ in 0..60 {
        room.run(1000);
        assert!(room.me(2).hp > 30);
    }
    assert!(used(&room, 1, "mend") + used(&room, 1, "ward") >= 8 && used(&room, 1, "mend") > 0);
    assert!(used(&room, 1, "ignite") > 10);
    assert_eq!(refusals(&room, 1), [""; 0]);
}

#[test]
fn a_knight_draws_a_monster_off_a_friend_and_guards_itself() {
    let mut room = person_under_attack("knight");
    room.run(20_000);
    assert!(used(&room, 1, "challenge") >= 3 && used(&room, 1, "guard") >= 2);
    assert!(room.me(2).hp >= 100 - 4 * 15, "{}", room.me(2).hp);
}

/// The hp that a ranger loses in half a minute to a monster that never dies.
fn wounds_from(attack: &str, is_bot: bool) -> (u32, Room) {
    let symbol = |x, y| match (x, y) {
        (10, 10) => 'r',
        // The owner is walled in, so that the ranger is a guest with its full lag.
        (1, 1) | (4, 10) => '@',
        (..=2, ..=2) => '#',
        _ => '.',
    };
    let rules = turrets(attack).replace("500", "60000")
        + "\nimmune = ['slow']
        [attacks.beam]\ndamage = 5\nrange = 10\nwindup_s = 0.7\ninterval_s = 2
        [attacks.bomb]\nlike = 'beam'\nshape = 'area'\nradius = 2
        [attacks.wave]\nlike = 'beam'\nhit_radius = 2\nwindup_s = 0.5\ninterval_s = 3";
    let mut world = hero_world(&rules, &hall(21, symbol));
    world.rules.classes[1].hp = 1000;
    world.rules.player.rest_percent = 0;
    let mut room = lagging(1, &world).with_players(2);
    room.take_class(2, "ranger");
    if is_bot {
        room.act(2, AUTOPILOT);
    }
    let before = room.me(2).hp;
    room.run(30_000);
    (before - room.me(2).hp, room)
}

#[test]
fn a_bot_dodges_most_of_what_hits_a_player_who_stands_still() {
    for attack in ["fan", "ring", "beam", "bomb"] {
        let [(standing, _), (dodging, _)] = [false, true].map(|is_bot| wounds_from(attack, is_bot));
        assert!(standing >= 60 && dodging * 4 <= standing, "{attack}: {dodging} of {standing}");
    }
}

#[test]
fn a_bot_dashes_only_out_of_what_it_cannot_walk_out_of() {
    let (wounds, room) = wounds_from("wave", true);
    assert!(wounds <= 15 && used(&room, 2, "roll") >= 5, "{wounds} {}", used(&room, 2, "roll"));
    assert_eq!(used(&wounds_from("beam", true).1, 2, "roll"), 0);
}

#[test]
fn bots_follow_a_person_through_warps_and_pick_no_fight_while_the_person_stands() {
    let wild = format!("#0.@{}r#", ".".repeat(11));
    let world = World { rules: hero_rules(DUMMIES), ..open_world(&["#@....1#", &wild]) };
    let mut room = lagging(1, &world).with_players(3);
    (2..=3).for_each(|net_id| room.act(net_id, AUTOPILOT));
    room.run(3000);
    room.travel(1, [1.0, 0.0], 1);
    room.run_until(10_000, |room| room.level(2) == 1 && room.level(3) == 1);
    room.run(45_000);
    assert!(room.me(2).x < 7.0 && room.me(3).x < 7.0 && room.events(3, "hit").is_empty());
    room.travel(1, [-1.0, 0.0], 0);
    room.run_until(10_000, |room| room.level(2) == 0 && room.level(3) == 0);
}
