use std::collections::BTreeSet;
use std::rc::Rc;

use rand::{RngExt, rngs::ChaCha8Rng};
use torchpass::handover::Incarnation;
use torchpass::rules::{Arrival, Game, Heading, Input, Request, Seat, Shot, TICK_MS, Target};
use torchpass::script::{Hand, Slot};

use crate::harness::worlds;
use crate::measures::rng;

const SEATS: u8 = 4;

fn any_request(game: &Game, seat: Seat, rng: &mut ChaCha8Rng) -> Option<Request> {
    let origin = game.party.player(seat)?.pos();
    let mut near: Vec<_> = game.zones.of(seat)?.entities().iter().collect();
    near.sort_by_key(|entity| entity.pos.distance_squared(origin));
    let thing = near.get(rng.random_range(0..4))?;
    let target = Target { kind: thing.kind()?, pos: thing.pos };
    let slot = if rng.random() { Slot::Hand(Hand::Right) } else { Slot::Bag(0) };
    let (aim, seen_ms) = (Heading::of(thing.pos - origin)?, u64::from(game.tick() * TICK_MS));
    let seen_ms = seen_ms.saturating_sub(rng.random_range(0..200));
    Some(match rng.random_range(0..20) {
        0..=2 => Request::PickUp(target, None),
        3 => Request::Open(target),
        4 => Request::Close(target),
        5 => Request::Possess(target),
        6 => Request::Release(None),
        7 => Request::Drop(slot),
        8 => Request::Use(slot),
        9 => Request::Give(rng.random_range(0..SEATS).into(), slot),
        10 => Request::Revive(rng.random_range(0..SEATS).into()),
        11 => Request::Rest,
        12 => Request::NewMatch,
        _ => Request::Shoot(Shot { origin, aim, seen_ms }),
    })
}

fn any_input(game: &Game, seat: Seat, rng: &mut ChaCha8Rng) -> Option<Input> {
    let Some(player) = game.party.player(seat) else {
        let user_id = (seat.0 > 0).then(|| seat.0.to_string());
        let arrival = Arrival {
            net_id: seat.0.into(),
            incarnation: Incarnation(rng.random()),
            name: "P".into(),
            user_id,
        };
        return Some(Input::Join(arrival));
    };
    Some(match rng.random_range(0..300) {
        _ if !player.placed => Input::Place(seat),
        0 => Input::Leave(seat),
        1..10 => Input::Stop(seat),
        10..50 => Input::Walk(seat, Heading(rng.random())),
        50..60 => Input::CatchUp(seat, Heading(rng.random())),
        _ => {
            let (number, visit) = (player.applied + 1, player.visit as u8);
            Input::Request { seat, number, visit, request: any_request(game, seat, rng)? }
        }
    })
}

#[test]
fn a_game_restored_at_any_tick_and_replayed_is_the_game_that_went_on() {
    let mut phases = BTreeSet::new();
    for seed in 0..12 {
        let mut rng = rng(seed);
        let world = Rc::new(worlds::world(seed as usize % usize::from(worlds::COUNT)));
        let mut game = Game::new(Rc::clone(&world), seed, rng.random());
        let mut copy = game.clone();
        for _ in 0..2000 {
            if rng.random_ratio(1, 20) {
                copy = Game::restore(Rc::clone(&world), &game.checkpoint()).unwrap();
            }
            let inputs: Vec<_> =
                (0..SEATS).filter_map(|it| any_input(&game, Seat(it), &mut rng)).collect();
            let logged = postcard::to_allocvec(&inputs).unwrap();
            game.advance(&inputs);
            copy.advance(&postcard::from_bytes::<Vec<Input>>(&logged).unwrap());
            assert_eq!(copy.state(), game.state(), "seed {seed}");
            assert_eq!(
                (copy.events(), copy.zones.only().terrain()),
                (game.events(), game.zones.only().terrain())
            );
            phases.insert(game.zones.only().phase() as u8);
        }
    }
    assert!(phases.len() >= 4, "the runs met only the phases {phases:?}");
}
