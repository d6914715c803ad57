//! Bots win the shipped world, and a party that does nothing loses it.

use std::path::Path;

use torchpass::authoring::compile_files;
use torchpass::script::{Action, BotStyle, NetId};

use crate::support::{Conditions, Room};

const MINUTE_MS: u64 = 60_000;

fn emberdeep() -> Vec<u8> {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds");
    let own = ["world.toml", "gatehouse.tmx", "throne.tmx"].map(|it| format!("emberdeep/{it}"));
    let paths = own.into_iter().chain(["arena/plain.png".into()]);
    let files = paths.map(|path| (path.clone(), std::fs::read(worlds.join(path)).unwrap()));
    compile_files(files).expect("the shipped world compiles").bytes
}

fn team(seed: u64, size: NetId) -> Room {
    let lossy = Conditions { jitter_ms: 20, ..Conditions::round_trip(150, 0.05) };
    let mut room = Room::new(seed, &emberdeep()).with_conditions(lossy).with_players(size);
    set_autopilots(&mut room, true);
    room
}

fn set_autopilots(room: &mut Room, on: bool) {
    for net_id in room.running() {
        room.act(net_id, Action::Autopilot { on, style: BotStyle::Teammate });
    }
}

/// Plays until the result, which everyone must be shown.
fn outcome(room: &mut Room) -> String {
    room.run_until(20 * MINUTE_MS, |room| room.game().zones.only().phase().is_over());
    room.run(2000);
    let results = room.events(1, "result");
    assert!(room.running().into_iter().all(|net_id| room.events(net_id, "result") == results));
    results[0]["outcome"].as_str().unwrap().into()
}

#[test]
fn three_bots_beat_three_levels_and_a_boss_in_about_ten_minutes_over_a_lossy_network() {
    let mut room = team(1, 3);
    assert_eq!(outcome(&mut room), "victory");
    assert_eq!(room.events(2, "level").len(), 3);
    let mut deaths = (1..=3).flat_map(|net_id| room.events(net_id, "death"));
    assert!(deaths.any(|death| death["kind"] == "warden"));
    assert!((6 * MINUTE_MS..12 * MINUTE_MS).contains(&room.now_ms), "{} ms", room.now_ms);
}

#[test]
fn a_bot_wins_alone() {
    assert_eq!(outcome(&mut team(1, 1)), "victory");
}

#[test]
fn a_team_that_stands_still_loses() {
    for stops_on_level in 0..2 {
        let mut room = team(1, 3);
        room.run_until(10 * MINUTE_MS, |room| room.game().zones.only().level().0 == stops_on_level);
        set_autopilots(&mut room, false);
        assert_eq!(outcome(&mut room), "wipe");
        assert_eq!(room.game().zones.only().level().0, stops_on_level);
    }
}
