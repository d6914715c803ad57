//! No packet is over the limit, however much there is to say.

use torchpass::content::{Generator, Layout, MonsterId, World};
use torchpass::script::{Action, BotStyle, ChatScope};

use crate::support::{Conditions, Room, compile, user};

fn assert_largest_game_fits(limit: usize) {
    let mut world = World::built_in();
    let monsters = vec![(MonsterId(0), 200)];
    let settings = Generator { width: 256, height: 256, monsters, ..Generator::default() };
    world.levels[0].layout = Layout::Generated(settings);
    let mut room = Room::new(1, &compile(&world))
        .with_options(move |options| options.max_packet_bytes = limit)
        .with_conditions(Conditions::round_trip(100, 0.01));
    let large = room.tap(move |datagram| datagram.bytes.len() > limit * 3 / 4);
    (1..=64).for_each(|net_id| room.join_as(user(net_id, &format!("{net_id:x>64}"))));
    room.run_until_ready();
    let longest_line = "𝔸".repeat(120);
    for net_id in 1..=64 {
        room.act(net_id, Action::Autopilot { on: true, style: BotStyle::Roam });
        (0..60).for_each(|_| room.act(net_id, Action::Swap));
    }
    room.act(9, Action::Chat { text: longest_line.clone(), scope: ChatScope::Party });
    room.run(4000);
    room.crash(1);
    room.run_until_ready();
    room.run(2000);

    assert!(large.borrow().len() > 64, "nothing needed splitting");
    assert!(large.borrow().iter().all(|datagram| datagram.bytes.len() <= limit));
    for net_id in room.running() {
        assert_eq!(room.view(net_id).party.len(), 63);
        assert_eq!(room.events(net_id, "chat")[0]["text"], longest_line);
    }
}

#[test]
fn sixty_four_players_and_200_monsters_on_the_largest_map_fit_508_bytes() {
    assert_largest_game_fits(508);
}

#[test]
fn sixty_four_players_and_200_monsters_on_the_largest_map_fit_1200_bytes() {
    assert_largest_game_fits(1200);
}
