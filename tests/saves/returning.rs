//! Players who leave and come back, or never do.

use torchpass::content::{Group, MonsterId, Wave, World};
use torchpass::formats::dungeon_save::{self, Character};
use torchpass::limits::MAX_CHARACTERS;
use torchpass::script::{Action, Behaviour, Hand, MatchPhase, NetId};

use crate::bounds::bytes_of;
use crate::support::{Room, compile, user, world_of};
use crate::{played_save, reopen, two_levels};

fn phase(room: &Room, net_id: NetId) -> MatchPhase {
    room.view(net_id).r#match.unwrap().phase
}

/// Two players wait for a wave, and `user1` has fallen.
fn save_with_one_down() -> (World, Vec<u8>) {
    let mut world = world_of(&["#@@.....#"]);
    let rats = Group { monster: MonsterId(0), count: 1, per_player_percent: 0 };
    world.levels[0].waves = vec![Wave { delay_ms: 10_000, groups: vec![rats] }];
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.leave(1);
    let mut save = dungeon_save::read(&room.last_save(1).bytes, None).unwrap();
    let fallen = save.characters.iter_mut().find(|it| it.name == "user1").unwrap();
    fallen.place.as_mut().unwrap().hp = 0;
    (world, bytes_of(save))
}

#[test]
fn a_fallen_player_who_is_back_first_waits_for_the_others_and_so_does_the_wave() {
    let (world, save) = save_with_one_down();
    let mut room = reopen(&world, &save).unwrap();
    room.run(60_000);
    assert_eq!((room.me(5).down, phase(&room, 5)), (true, MatchPhase::Waiting));
    room.join(2);
    room.run_until(12_000, |room| phase(room, 5) == MatchPhase::Fighting);
    assert!(room.events(5, "result").is_empty());

    room.leave(2);
    room.run_until(1000, |room| phase(room, 5) == MatchPhase::Wipe);
}

#[test]
fn the_party_has_fallen_if_nobody_else_comes_back() {
    let (world, save) = save_with_one_down();
    let mut room = reopen(&world, &save).unwrap();
    let waited_ms = room.run_until(125_000, |room| phase(room, 5) == MatchPhase::Wipe);
    assert!(waited_ms > 115_000);
}

/// `user2` holds the only key of a level whose exit is behind `door`.
fn room_with_the_key_taken(door: char) -> (World, Room) {
    let world = world_of(&[&format!("#k@{door}>#")]);
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.act(2, Action::PickUp { entity: room.seen(2, "key")[0].id, hand: Hand::Left });
    room.run_until(1000, |room| room.items(2) == ["key"]);
    (world, room)
}

fn unlock(room: &mut Room, net_id: NetId) {
    room.run_until(60_000, |room| !room.seen(net_id, "key").is_empty());
    room.run(5000);
    let [key] = &room.seen(net_id, "key")[..] else { panic!("the key is doubled") };
    room.act(net_id, Action::PickUp { entity: key.id, hand: Hand::Left });
    room.act(net_id, Action::Open { entity: room.seen(net_id, "door")[0].id });
    room.run(3000);
    assert_eq!(room.seen(net_id, "door")[0].open, Some(true));
    room.join(2);
    room.run_until_ready();
    assert!(room.items(2).is_empty() && room.seen(2, "key").is_empty());
}

#[test]
fn within_a_minute_the_party_can_use_a_key_that_a_guest_took_away() {
    let (_, mut room) = room_with_the_key_taken('L');
    room.leave(2);
    unlock(&mut room, 1);
}

#[test]
fn so_it_can_when_the_campaign_is_reopened_without_that_guest() {
    let (world, mut room) = room_with_the_key_taken('L');
    room.leave(1);
    unlock(&mut reopen(&world, &room.last_save(1).bytes).unwrap(), 5);
}

#[test]
fn a_guest_keeps_its_key_if_it_is_soon_back_or_nobody_needs_it() {
    for (door, away_ms) in [('L', 30_000), ('+', 90_000)] {
        let (world, mut room) = room_with_the_key_taken(door);
        room.leave(2);
        room.run(away_ms);
        let mut reopened = reopen(&world, &room.last_save(1).bytes).unwrap();
        for room in [&mut room, &mut reopened] {
            room.join(2);
            room.run_until_ready();
            assert_eq!((room.items(2), room.seen(2, "key").len()), (vec!["key".into()], 0));
        }
    }
}

#[test]
fn an_owner_can_start_the_match_again_at_any_time_and_characters_keep_what_they_have() {
    let mut room = reopen(&two_levels(), &played_save().bytes).unwrap();
    room.act(5, Action::NewMatch);
    room.run(1000);
    assert_eq!((room.view(5).r#match.unwrap().level, room.row(5).xp), (0, 10));
    assert_eq!(room.items(5), ["sword", "gem"]);
    assert!(room.events(5, "result").is_empty() && room.events(5, "refused").is_empty());
}

/// A save of `user1` and as many others as a campaign can remember, each with this much xp.
pub fn full_campaign(name: impl Fn(usize) -> String, xp: u32) -> Vec<u8> {
    let mut save = dungeon_save::read(&played_save().bytes, None).unwrap();
    let other =
        |number| Character { user_id: Some(name(number)), level: 1, xp, ..Character::default() };
    save.characters.extend((1..MAX_CHARACTERS).map(other));
    bytes_of(save)
}

#[test]
fn visitors_who_earned_nothing_give_up_their_places_and_nobody_else_does() {
    let mut room = Room::new(2, &compile(&two_levels()));
    let save = full_campaign(|number| format!("visitor {number}"), 0);
    room.join_with(user(2, "newcomer"), |options| options.save = Some(save)).unwrap();
    room.join(1);
    room.run_until_ready();
    assert!(room.events(2, "warning").is_empty());
    assert_eq!(room.items(1), ["sword", "gem"]);
    room.leave(2);
    let save = dungeon_save::read(&room.last_save(2).bytes, None).unwrap();
    let is_kept = |id: &str| save.characters.iter().any(|it| it.user_id.as_deref() == Some(id));
    assert_eq!(["newcomer", "visitor 1", "visitor 2"].map(is_kept), [true, false, true]);
}

#[test]
fn a_save_remembers_what_an_absent_player_was_called() {
    let mut room = reopen(&two_levels(), &played_save().bytes).unwrap();
    room.join(2);
    room.run_until_ready();
    room.leave(2);
    room.run(500);
    room.leave(5);
    let mut room = reopen(&two_levels(), &room.last_save(5).bytes).unwrap();
    room.leave(5);
    let save = dungeon_save::read(&room.last_save(5).bytes, None).unwrap();
    let names: Vec<_> = save.characters.iter().map(|character| &character.name).collect();
    assert_eq!(names, ["user2", "user1"]);
}

#[test]
fn a_level_has_the_same_key_after_a_reopening_and_no_other_level_has_it() {
    let key = |room: &Room| room.peer(5).dungeon.tiles(0).key;
    let save = played_save();
    let mut room = reopen(&two_levels(), &save.bytes).unwrap();
    assert_eq!(room.view(5).r#match.unwrap().campaign, save.campaign);
    let before = key(&room);
    assert_eq!(key(&reopen(&two_levels(), &save.bytes).unwrap()), before);
    room.act(5, Action::NewMatch);
    room.run(1000);
    assert_ne!(key(&room), before);
}

#[test]
fn a_player_with_a_new_user_id_can_take_its_character_and_keeps_it_when_friends_meet() {
    let old = played_save().bytes;
    let open_as = |play_as: &str| {
        let mut room = Room::new(3, &compile(&two_levels()));
        let joined = room.join_with(user(7, "moved"), |options| {
            options.save = Some(old.clone());
            options.play_as = Some(play_as.into());
        });
        joined.map(|()| room)
    };
    assert!(open_as("nobody").err().unwrap().0.contains("no character of the userId \"nobody\""));
    let mut alone = open_as("user1").unwrap();
    alone.run_until_ready();
    assert_eq!(alone.items(7), ["sword", "gem"]);
    alone.leave(7);

    let mut room = Room::new(4, &compile(&two_levels()));
    room.join_with(user(1, "friend"), |options| options.save = Some(old.clone())).unwrap();
    room.join_with(user(7, "moved"), |options| options.save = Some(alone.last_save(7).bytes))
        .unwrap();
    room.run(5000);
    assert_eq!(room.items(7), ["sword", "gem"]);
}
