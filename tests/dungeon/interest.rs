//! A guest's sight is followed from tick to tick, and must be what a fresh look would find.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::limits::MAX_VISIBLE;
use torchpass::net::{Interest, Quota, Scene};
use torchpass::rules::{Fov, Heading, Input, Pos, Seat, Who};

use crate::support::world_of;
use crate::table::{Table, attack, hall};

const ME: Who = Who::Player(Seat(0));
const NO_LIMIT: Quota = Quota { things: usize::MAX, may_wait: false };

/// What the first player sees, and each thing in that.
fn look(table: &mut Table) -> (Fov, BTreeSet<Who>) {
    let eye = table.player(0).pos();
    let zone = table.game.zones.of_mut(Seat(0)).unwrap();
    let fov = *zone.fov(eye);
    let in_sight = zone.entities().iter().filter(|it| fov.contains(it.pos.tile()));
    (fov, in_sight.map(|it| Who::Entity(it.id)).collect())
}

#[test]
fn whichever_updates_it_waits_out_or_misses_it_tracks_what_is_in_sight_and_no_id_changes_hands() {
    let map = hall(40, |x, y| match (x, y) {
        (20, 20) => '@',
        _ if x % 5 == 2 && y % 4 == 1 => '#',
        _ if x % 3 == 0 && y % 4 == 3 => {
            if x % 2 == 0 {
                'a'
            } else {
                'r'
            }
        }
        _ => '.',
    });
    let mut world = world_of(&[&map]);
    world.rules.attacks.iter_mut().for_each(|attack| attack.damage = 0);
    let (mut table, mut rng) = (Table::new(world, 1), ChaCha8Rng::seed_from_u64(1));
    let (mut scene, mut interest) = (Scene::default(), Interest::default());
    let (mut holders, mut earlier_fov) = (BTreeMap::new(), Fov::default());
    let (mut has_waited, mut has_missed, mut skipped) = (false, false, 0);
    for _ in 0..3000 {
        let step = match rng.random_range(0..20) {
            0 => Some(Input::Walk(Seat(0), Heading(rng.random()).for_walking())),
            1 => Some(Input::Stop(Seat(0))),
            _ => None,
        };
        table.game.advance(step.as_slice());
        let (fov, in_sight) = look(&mut table);
        scene.update(table.game.zones.only(), &table.game, &|_| None);
        if std::mem::replace(&mut earlier_fov, fov) != fov || has_missed {
            interest.look_again();
        }
        let may_wait = !has_waited && !has_missed && rng.random();
        has_missed = !has_missed && rng.random_ratio(1, 4);
        let quota = if may_wait { Quota { things: 0, may_wait } } else { NO_LIMIT };
        has_waited = !has_missed && !interest.update(&scene, &fov, ME, table.game.tick(), quota);
        if has_waited || has_missed {
            skipped += 1;
            continue;
        }
        assert_eq!(interest.tracks().len(), in_sight.len());
        for who in in_sight {
            let id = interest.id_of(&scene, who).unwrap();
            assert_eq!(*holders.entry(id).or_insert(who), who);
        }
    }
    assert!(skipped > 1000 && holders.len() > 1000, "{skipped} skipped, {} ids", holders.len());
    assert!(scene.rows().len() < 300, "slots are used again");
}

#[test]
fn a_throng_comes_into_sight_two_thirds_of_a_quota_at_a_time_and_only_the_nearest_fit() {
    let map = hall(25, |x, y| if (x, y) == (12, 12) { '@' } else { 'r' });
    let mut world = world_of(&[&map]);
    world.rules.player.sight_tiles = 15;
    attack(&mut world, "bite").damage = 0;
    let mut table = Table::new(world, 1);
    let (mut scene, mut interest) = (Scene::default(), Interest::default());
    let (fov, in_sight) = look(&mut table);
    assert!(in_sight.len() > MAX_VISIBLE + 100);
    let (zone, eye) = (table.game.zones.only(), table.player(0).pos());
    for count in [150, 300, MAX_VISIBLE, MAX_VISIBLE] {
        scene.update(zone, &table.game, &|_| None);
        assert!(interest.update(&scene, &fov, ME, 1, Quota { things: 225, may_wait: false }));
        assert_eq!(interest.tracks().len(), count);
        let distances = |is_tracked: bool| {
            let has_id = |id| interest.id_of(&scene, Who::Entity(id)).is_some();
            let things = zone.entities().iter().filter(|it| has_id(it.id) == is_tracked);
            let middle = Pos::centre_of(eye.tile());
            things.map(|it| it.pos.distance_squared(middle)).collect::<Vec<_>>()
        };
        assert!(distances(true).iter().max() <= distances(false).iter().min());
    }
}
