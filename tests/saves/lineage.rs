//! Which save holds which.

use torchpass::formats::dungeon_save::{self, Lineage, Save};
use torchpass::rules::{MAX_BRANCHES, Relation};
use torchpass::script::{Action, Effect, Hand};

use crate::released::fixture;
use crate::support::{Room, map_world, user};
use crate::{played_save, reopen, two_levels};

fn read(bytes: &[u8]) -> Save {
    dungeon_save::read(bytes, None).unwrap()
}

/// The same contents, as a save whose past is unknown.
fn without_lineage(save: Save) -> Save {
    let Effect::Save { bytes, .. } =
        dungeon_save::write(Save { lineage: Lineage::default(), ..save })
    else {
        unreachable!()
    };
    read(&bytes)
}

#[test]
fn idle_play_adds_nothing_to_a_lineage() {
    let first = played_save();
    let mut room = reopen(&two_levels(), &first.bytes).unwrap();
    room.run(30_000);
    room.leave(5);
    let (first, later) = (read(&first.bytes), read(&room.last_save(5).bytes));
    assert!(later.tick > first.tick + 500);
    assert_eq!(later.lineage, first.lineage);
    assert_eq!(Relation::between(&later, &first), Relation::Same);
}

#[test]
fn a_save_of_version_1_is_held_only_by_one_that_has_all_its_rewards() {
    let old = read(&fixture("authored.tpsave"));
    let longer = |change: fn(&mut Save)| {
        let mut save = Save { tick: old.tick + 100_000, ..old.clone() };
        change(&mut save);
        Relation::between(&without_lineage(save), &old)
    };
    fn carrier(save: &mut Save) -> &mut dungeon_save::Character {
        save.characters.iter_mut().find(|it| it.user_id.is_some() && !it.items.is_empty()).unwrap()
    }
    assert_eq!(longer(|_| {}), Relation::Same);
    assert_eq!(longer(|it| carrier(it).xp += 1), Relation::Ahead);
    assert_eq!(longer(|it| _ = carrier(it).items.pop()), Relation::Behind);
    let traded = longer(|it| {
        carrier(it).xp += 1;
        carrier(it).items.pop();
    });
    assert_eq!(traded, Relation::Forked);
    assert_eq!(longer(|it| it.levels[0].name.push('2')), Relation::Forked);
    assert_eq!(longer(|it| it.secret[0] ^= 1), Relation::Unrelated);
}

#[test]
fn finishing_a_level_is_a_reward_and_walking_is_not() {
    let mut room = Room::new(1, &crate::support::compile(&two_levels())).with_players(1);
    room.walk_to(1, 2.5, 1.5);
    assert_eq!(room.game().campaign.lineage.rewards(), None);
    room.walk_to(1, 3.5, 1.5);
    room.run(3500);
    assert!(read(&room.last_save(1).bytes).lineage.confirmed.is_some());
}

#[test]
fn a_lineage_forgets_its_oldest_branches_and_no_others() {
    let world = map_world("####\n#@$#\n####");
    let mut saves: Vec<Vec<u8>> = Vec::new();
    for sitting in 0..MAX_BRANCHES + 2 {
        let mut room = Room::new(sitting as u64, &world);
        room.join_with(user(1, "user1"), |it| it.save = saves.last().cloned()).unwrap();
        room.run_until_ready();
        room.act(1, Action::PickUp { entity: room.seen(1, "gem")[0].id, hand: Hand::Left });
        room.act(1, Action::Drop { slot: torchpass::script::Slot::Hand(Hand::Left) });
        room.run(200);
        room.leave(1);
        saves.push(room.last_save(1).bytes);
    }
    let last = read(saves.last().unwrap());
    assert_eq!(last.lineage.spans.len(), MAX_BRANCHES);
    assert_eq!(Relation::between(&last, &read(&saves[2])), Relation::Ahead);
    // Only their contents are left to compare, and nobody carries anything.
    assert_eq!(Relation::between(&last, &read(&saves[1])), Relation::Same);
}
