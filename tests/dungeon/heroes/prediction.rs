//! A dash and a slow show at once and are never taken back, at 150 ms and 5% loss.

use torchpass::content::{TILE, World};
use torchpass::script::{Action, EffectName, Movement};

use super::{ability, lagging, turrets};
use crate::moves::refusals;
use crate::support::{Fate, Room, hero_world};

const FRAME_MS: u64 = 16;
const EAST: Action = Action::Move { dir: [1.0, 0.0] };
const STOP: Action = Action::Move { dir: [0.0, 0.0] };
/// Not the owner, nor its heir.
const GUEST: i16 = 3;

fn track(rules: &str) -> World {
    hero_world(rules, &format!("#@{}#", ".".repeat(150)))
}

/// A track beside a fence, behind which a monster stands every few tiles.
fn gauntlet(attack: &str) -> World {
    let monsters = format!("{}{}", ".".repeat(20), "r.........".repeat(13));
    hero_world(&turrets(attack), &format!("@{}\n{}\n{monsters}", ".".repeat(149), "=".repeat(150)))
}

fn ranger(room: Room) -> Room {
    let mut room = room.with_players(GUEST);
    room.take_class(GUEST, "ranger");
    room.peer_mut(GUEST).events.clear();
    room
}

/// Runs one frame, and gives how far east the guest is shown to have gone in it.
fn frame(room: &mut Room) -> f64 {
    let before = room.me(GUEST).x;
    room.run(FRAME_MS);
    room.me(GUEST).x - before
}

fn true_x(room: &Room) -> f64 {
    room.seated(GUEST).pos().to_tiles()[0]
}

#[track_caller]
fn assert_never_corrected(room: &mut Room) {
    room.act(GUEST, STOP);
    room.run(1000);
    assert_eq!(room.me(GUEST).x, true_x(room));
    assert_eq!(room.view(GUEST).stats.unwrap().corrections, 0);
}

fn can_dash(room: &Room) -> bool {
    room.me(GUEST).abilities.unwrap()[0].cooldown_ms == 0
}

#[test]
fn a_dash_shows_on_the_next_frame_and_never_snaps_back_from_a_stand_or_a_walk() {
    for seed in 0..6 {
        let mut room = ranger(lagging(seed, &track("")));
        room.act(GUEST, ability(0));
        assert!(frame(&mut room) > 0.2 && room.is_under(GUEST, EffectName::Dash));
        room.run(1000);
        assert!((true_x(&room) - 5.5).abs() < 0.01);
        room.act(GUEST, EAST);
        for _ in 0..700 {
            if can_dash(&room) {
                room.act(GUEST, Action::Ability { index: 0, aim: None });
            }
            assert!(frame(&mut room) >= 0.0);
        }
        assert_never_corrected(&mut room);
        assert!(true_x(&room) > 5.5 + 56.0 + 10.0, "{}", true_x(&room));
    }
}

#[test]
fn a_dash_into_a_wall_stops_there_with_no_correction() {
    let mut room = ranger(lagging(1, &hero_world("", "#@.#....#")));
    room.act(GUEST, ability(0));
    assert!((0..60).all(|_| frame(&mut room) >= 0.0));
    assert_never_corrected(&mut room);
    assert_eq!(true_x(&room), 2.75);
}

#[test]
fn a_slow_or_a_stun_that_lands_on_a_walker_takes_no_step_back() {
    let cases = [("slowing", EffectName::Slow, 2.0), ("stunning", EffectName::Stun, 0.0)];
    for (seed, (attack, effect, speed)) in (0..8).zip(cases.into_iter().cycle()) {
        let mut room = ranger(lagging(seed, &gauntlet(attack)));
        room.act(GUEST, EAST);
        let (mut frames, mut tiles) = (0, 0.0);
        for _ in 0..900 {
            let step = frame(&mut room);
            assert!(step >= 0.0);
            if room.is_under(GUEST, effect) {
                assert_eq!(room.me(GUEST).speed, speed);
                frames += 1;
                tiles += step;
            }
        }
        let measured = tiles * 1000.0 / (frames * FRAME_MS) as f64;
        assert!(frames > 200 && (measured - speed).abs() < 0.2, "{attack}: {frames}, {measured}");
        assert_never_corrected(&mut room);
    }
}

#[test]
fn a_stun_that_follows_a_slow_takes_no_step_back_either() {
    let mut world = gauntlet("slowing\", \"stunning");
    for attack in world.rules.attacks.iter_mut().filter(|it| it.effect.is_some()) {
        attack.interval_ms = 550;
        attack.range = 12 * TILE;
    }
    let mut room = ranger(lagging(1, &world));
    room.act(GUEST, EAST);
    room.run_until(5000, |room| room.is_under(GUEST, EffectName::Stun));
    assert!(room.is_under(GUEST, EffectName::Slow));
    assert_never_corrected(&mut room);
}

#[test]
fn a_dash_happens_once_whenever_in_it_the_owner_crashes() {
    for movement in [Movement::default(), Movement::Reported] {
        for (seed, crash_ms) in (0..).zip((0..600).step_by(60)) {
            let mut room =
                ranger(lagging(seed, &track("")).with_options(move |it| it.movement = movement));
            room.act(GUEST, ability(0));
            room.run(crash_ms);
            room.crash(1);
            room.name_owner(2);
            room.run_until_ready();
            room.run(1500);
            let ends = [true_x(&room), room.me(GUEST).x];
            assert!(
                ends.iter().all(|x| (x - 5.5).abs() < 0.01),
                "{movement:?} {crash_ms}: {ends:?}"
            );
            assert_eq!(refusals(&room, GUEST), [""; 0]);
        }
    }
}

#[test]
fn a_slow_and_a_cooldown_run_on_under_the_next_owner() {
    let mut world = hero_world(&turrets("slowing"), "#@............r#");
    let slowing = world.rules.attacks.iter_mut().find(|it| it.name == "slowing").unwrap();
    slowing.interval_ms = 60_000;
    slowing.effect.as_mut().unwrap().duration_ms = 10_000;
    let mut room = lagging(1, &world).with_players(GUEST);
    room.take_class(GUEST, "knight");
    room.act(GUEST, ability(1));
    room.walk_to(GUEST, 5.5, 0.5);
    room.run(500);
    room.crash(1);
    room.name_owner(2);
    room.run_until_ready();
    let me = room.me(GUEST);
    assert!(room.is_under(GUEST, EffectName::Slow) && me.speed < 1.3);
    assert!(me.abilities.unwrap()[1].cooldown_ms > 5000);
    room.run_until(10_000, |room| room.me(GUEST).speed == 3.0);
}

#[test]
fn a_dash_that_the_owner_refuses_is_taken_back() {
    let mut room = ranger(lagging(1, &gauntlet("stunning")));
    room.walk_to(GUEST, 13.5, 0.5);
    // The guest hears of nothing, and so dashes long after it was stunned.
    room.intercept(|it| if it.to == GUEST && !it.reliable { Fate::Drop } else { Fate::Pass });
    crate::moves::walk(&mut room, GUEST, [1.0, 0.0], 400);
    room.run_until(1000, |room| room.seated(GUEST).hero.status.kinds != 0);
    room.run(650);
    let stunned_at = true_x(&room);
    room.act(GUEST, ability(0));
    room.stop_intercepting();
    room.run(800);
    assert_eq!((room.me(GUEST).x, refusals(&room, GUEST)), (stunned_at, vec!["stunned".into()]));
}

/// A platform that walks its avatar east at the view's speed, and puts it where it is told to.
struct Platform {
    room: Room,
    x: f64,
    obeyed: usize,
}

impl Platform {
    fn new(seed: u64, world: &World) -> Self {
        let room = ranger(lagging(seed, world).with_options(|it| it.movement = Movement::Reported));
        Self { x: true_x(&room), room, obeyed: 0 }
    }

    /// Gives the shortest move east that it was told to make, or infinity.
    fn frame(&mut self, walks: bool) -> f64 {
        let mut shortest = f64::INFINITY;
        let moves = self.room.events(GUEST, "moved");
        for moved in &moves[std::mem::replace(&mut self.obeyed, moves.len())..] {
            let x = moved["x"].as_f64().unwrap();
            shortest = shortest.min(x - std::mem::replace(&mut self.x, x));
        }
        if walks {
            self.x += self.room.me(GUEST).speed * FRAME_MS as f64 / 1000.0;
        }
        self.room.act(GUEST, Action::Position { x: self.x, y: 0.5 });
        self.room.run(FRAME_MS);
        shortest
    }

    #[track_caller]
    fn settle(&mut self) -> f64 {
        for _ in 0..60 {
            self.frame(false);
        }
        assert!((true_x(&self.room) - self.x).abs() < 0.35, "{} {}", true_x(&self.room), self.x);
        self.x
    }
}

#[test]
fn a_dash_carries_a_reported_avatar_forward_and_never_back() {
    for seed in 0..4 {
        let mut platform = Platform::new(seed, &track(""));
        for _ in 0..600 {
            if can_dash(&platform.room) {
                platform.room.act(GUEST, ability(0));
            }
            assert!(platform.frame(true) > 0.0);
        }
        assert!(platform.settle() > 1.5 + 48.0 + 10.0, "{}", platform.x);
    }
    let mut platform = Platform::new(1, &hero_world("", "#@.#....#"));
    platform.room.act(GUEST, ability(0));
    assert_eq!(platform.settle(), 2.75);
}

#[test]
fn a_reported_avatar_that_heeds_a_slow_is_never_put_back() {
    for seed in 0..4 {
        let mut platform = Platform::new(seed, &gauntlet("slowing"));
        assert!((0..900).all(|_| platform.frame(true).is_infinite()));
        assert!((20.0..55.0).contains(&platform.settle()), "{}", platform.x);
    }
}

#[test]
fn a_push_moves_a_reported_avatar() {
    let mut platform = Platform::new(1, &hero_world(&turrets("pushing"), "#@.......r#"));
    while true_x(&platform.room) < 7.0 && platform.obeyed == 0 {
        platform.frame(platform.x < 7.0);
    }
    platform.settle();
    assert!(platform.settle() < 4.5, "{}", platform.x);
}
