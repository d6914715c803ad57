//! Many levels: what an empty one costs, and the bounds on what they hold.

use std::rc::Rc;

use torchpass::content::{Generator, ItemId, Layout, Level, LevelId, MonsterId, World};
use torchpass::limits::{MAX_LEVELS, MAX_LIVE_ENTITIES, MAX_SAVED_THINGS};
use torchpass::rules::{Body, Entity, Game, Journey, Landing, Request, Seat};

use crate::support::{Room, compile, open_world};
use crate::table::{Table, wave_of_rats};

fn mazes() -> World {
    let mut world = open_world(&["#@#"]);
    let monsters = vec![(MonsterId(0), 12)];
    let settings = Generator { width: 64, height: 64, monsters, ..Generator::default() };
    let maze = |index| Level::new(&format!("maze {index}"), Layout::Generated(settings.clone()));
    world.levels.extend((1..MAX_LEVELS).map(maze));
    world
}

/// Sets players off to other levels all at once, as if each had walked into a warp.
fn send(table: &mut Table, levels: impl IntoIterator<Item = usize>) {
    let mut state = table.game.state();
    for (index, level) in levels.into_iter().enumerate() {
        let player = state.party.player_mut(Seat::at(index)).unwrap();
        player.travel.journey =
            Some(Journey { to: LevelId::at(level), landing: Landing::Spawn(0) });
        player.placed = false;
    }
    table.game = Game::from_state(Rc::clone(&table.game.world), state).unwrap();
}

#[test]
fn a_level_that_nobody_is_on_is_not_run_and_takes_only_its_changes_in_a_checkpoint() {
    let mut table = Table::open(mazes(), 1);
    for level in (1..MAX_LEVELS).chain([0]) {
        send(&mut table, [level]);
        table.settle();
        table.run(500);
    }
    assert_eq!((table.game.zones.dormant().len(), table.game.last_tick_work()), (255, 4));
    let before = table.game.zones.dormant().to_vec();
    table.run(5000);
    assert_eq!(table.game.zones.dormant(), before);
    let checkpoint = table.game.checkpoint();
    assert!(checkpoint.len() < 255 * 50, "{} bytes", checkpoint.len());
    let restored = Game::restore(Rc::clone(&table.game.world), &checkpoint).unwrap();
    assert_eq!(restored.state(), table.game.state());
}

#[test]
fn levels_that_many_players_enter_at_once_are_built_a_few_in_each_tick() {
    let mut table = Table::open(mazes(), 64);
    send(&mut table, 1..=64);
    for built in (4..=64).step_by(4) {
        table.game.advance(&[]);
        assert_eq!(table.game.zones.iter().count(), built);
    }
    table.settle();
    assert!((0..64).all(|seat| table.level(seat) == seat + 1));
}

#[test]
fn a_checkpoint_with_many_live_levels_is_restored_a_few_at_a_time() {
    let mut table = Table::open(mazes(), 64);
    send(&mut table, 1..=64);
    table.settle();
    let checkpoint = table.game.checkpoint();
    let mut copy = Game::begin_to_restore(Rc::clone(&table.game.world), &checkpoint).unwrap();
    for built in (5..64).step_by(5) {
        assert_eq!((copy.zones.iter().count(), &copy.checkpoint()), (built, &checkpoint));
        assert!(copy.build_more());
    }
    assert!(copy.zones.are_built());
    assert_eq!(copy.state(), table.game.state());
}

#[test]
fn a_generated_level_does_not_depend_on_which_levels_were_entered_before_it() {
    let terrain_after = |earlier: &[usize]| {
        let mut table = Table::open(mazes(), 1);
        for &level in earlier.iter().chain(&[9]) {
            send(&mut table, [level]);
            table.settle();
        }
        table.zone(9).terrain().clone()
    };
    assert_eq!(terrain_after(&[]), terrain_after(&[3, 4]));
}

#[test]
fn past_the_bound_litter_goes_first_from_the_level_that_was_left_longest_ago() {
    const EACH: usize = MAX_SAVED_THINGS / 4 + 100;
    let mut table = Table::open(open_world(&["#@C#"; 6]), 1);
    for level in 1..=4 {
        table.ask(0, Request::Open(table.target(0))).unwrap();
        let zone = &mut table.game.zones.only_mut().state;
        for _ in 0..EACH {
            let (id, pos) = (zone.next_id, zone.entities[0].pos);
            zone.entities.push(Entity {
                id,
                pos,
                placement: None,
                body: Body::Item(torchpass::rules::Stack::one(ItemId(0))),
            });
            zone.next_id.0 += 1;
        }
        send(&mut table, [level]);
        table.settle();
    }
    let kept = table.game.zones.dormant();
    let counts: Vec<_> = kept.iter().map(|zone| zone.entities.len()).collect();
    assert_eq!(counts, [MAX_SAVED_THINGS - 3 * (EACH + 2), EACH + 2, EACH + 2, EACH + 2]);
    assert!(matches!(kept[0].entities[0].body, Body::Chest(lock) if lock.open));
}

#[test]
fn waves_on_many_levels_stop_at_the_bound_on_live_things() {
    let mut world = open_world(&["#@.........#"; 21]);
    world.levels[1..].iter_mut().for_each(|level| level.waves = vec![wave_of_rats(2000, 0)]);
    let mut table = Table::open(world, 20);
    send(&mut table, 1..=20);
    table.settle();
    table.run_until(2000, |table| table.zone(20).phase() == torchpass::rules::Phase::Fighting);
    assert_eq!(table.game.state().entities().count(), MAX_LIVE_ENTITIES);
}

#[test]
fn the_view_of_a_world_with_the_most_levels_counts_them_all() {
    let room = Room::new(1, &compile(&mazes())).with_players(1);
    assert!(room.view(1).to_json().contains(r#""levels":256"#));
}
