//! Takeovers in the arena, with 64 roaming players and 200 rats, in virtual time.

use std::path::Path;

use torchpass::script::{Action, BotStyle};

use crate::support::{Conditions, Room};

fn arena() -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/arena");
    let read = |name: &str| (name.to_string(), std::fs::read(folder.join(name)).unwrap());
    let files = ["world.toml", "arena.tmj", "plain.png"].map(read);
    torchpass::authoring::compile_files(files).unwrap().bytes
}

#[test]
fn play_resumes_within_two_seconds_of_the_last_notice() {
    let mut room = Room::new(1, &arena()).with_conditions(Conditions::round_trip(100, 0.01));
    room = room.with_players(64);
    let roam = Action::Autopilot { on: true, style: BotStyle::Roam };
    (1..=64).for_each(|net_id| room.act(net_id, roam.clone()));
    room.run(10_000);
    let campaign = room.game().campaign.id;

    for (round, newcomer) in (0..8).zip(65..) {
        let (owner, standbys) = (room.owner.unwrap(), room.standbys());
        let in_view = room.running().into_iter().map(|it| room.view(it).entities.unwrap().len());
        let mean_in_view = in_view.sum::<usize>() as f64 / 64.0;
        let guest = room.running().into_iter().rfind(|it| *it != owner && !standbys.contains(it));
        room.notice_spread_ms = if round < 4 { 0 } else { 2000 };
        room.crash_unnoticed(owner);
        room.report_left(owner);
        room.join(newcomer);
        room.act(newcomer, roam.clone());
        let (successor, named) = match round % 4 {
            0 => ("a standby", standbys[0]),
            1 => ("a guest", guest.unwrap()),
            2 => ("a newcomer", newcomer),
            _ => ("a guest, with a standby frozen", guest.unwrap()),
        };
        if round % 4 == 3 {
            room.freeze(standbys[0], 5000);
        }
        room.name_owner(named);
        room.run(room.last_notice_ms() - room.now_ms);
        let resumed_ms = room.run_until_ready();
        let spread_ms = room.notice_spread_ms;
        println!(
            "{successor}, notices {spread_ms} ms apart: {resumed_ms} ms, {mean_in_view:.1} in view"
        );
        assert!(resumed_ms <= 2000 && mean_in_view >= 18.0);
        assert_eq!(room.game().campaign.id, campaign);
        room.run(4500);
    }
}
