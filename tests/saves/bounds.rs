//! A save always fits, and reading one takes bounded memory.

use torchpass::content::story::Value;
use torchpass::formats::dungeon_save::{
    self, Body, Carried, Character, Item, Kind, Level, Monster, Place, Save, Thing,
};
use torchpass::limits::{
    MAX_CAMPAIGN_STORY_BYTES, MAX_CHARACTERS, MAX_CLASSES, MAX_LEVELS, MAX_NAME_BYTES, MAX_PARTY,
    MAX_SAVE_BYTES, MAX_SAVED_THINGS, MAX_USER_ID_BYTES,
};
use torchpass::script::Effect;

use crate::unusable::refusal;
use crate::versions::with_unknown_field;
use crate::{played_save, reopen, two_levels};

pub fn bytes_of(save: Save) -> Vec<u8> {
    let Effect::Save { bytes, .. } = dungeon_save::write(save) else { panic!("it is no save") };
    bytes
}

fn level(monsters: usize, litter: usize) -> Level {
    let (kind, hurt) = (Kind(u16::MAX), Some((u16::MAX, u16::MAX)));
    let monster =
        Monster { kind, origin: u32::MAX, facing: 255, hurt, in_wave: true, ready_in: 1200 };
    let thing = |body, object| Thing { x: 1 << 20, y: 1 << 20, body, object };
    let monsters = vec![thing(Body::Monster(monster), Some(8000)); monsters];
    let litter =
        vec![thing(Body::Item(Item { kind, more: u16::MAX, is_quest: false }), None); litter];
    Level {
        name: "n".repeat(MAX_NAME_BYTES),
        fingerprint: Some(u32::MAX),
        untouched: vec![0; 1024],
        things: [monsters, litter].concat(),
        ..Level::default()
    }
}

/// How many things each level has once it has been saved.
fn kept(levels: Vec<Level>) -> Vec<usize> {
    let bytes = bytes_of(Save { levels, ..Save::default() });
    dungeon_save::read(&bytes, None)
        .unwrap()
        .levels
        .iter()
        .map(|level| level.things.len())
        .collect()
}

#[test]
fn past_the_bound_litter_goes_first_from_the_level_played_longest_ago() {
    let quarter = MAX_SAVED_THINGS / 4;
    let levels =
        vec![level(quarter, 30), level(quarter - 50, 50), level(quarter, 0), level(quarter, 10)];
    assert_eq!(kept(levels), [quarter, quarter - 10, quarter, quarter + 10]);
}

#[test]
fn with_no_litter_left_the_level_played_longest_ago_is_forgotten() {
    assert_eq!(kept(vec![level(10_000, 0); 4]), [0, 10_000, 10_000, 10_000]);
}

#[test]
fn a_campaign_at_every_limit_fits_in_a_save_that_reads() {
    const SLOTS: usize = 26;
    let characters = MAX_CHARACTERS + 2 * MAX_PARTY;
    let carried = |slot| Carried { kind: Kind(u16::MAX), slot, more: u16::MAX };
    let story_bytes = MAX_CAMPAIGN_STORY_BYTES.div_ceil(characters * 8);
    let character = Character {
        variables: vec![("v".repeat(story_bytes - 12), Value::Number(0.1)); 8],
        kills: Vec::new(),
        quests: Vec::new(),
        finds: vec![u32::MAX],
        is_stand_in: false,
        class: Some(Kind(u16::MAX)),
        outfitted: vec![Kind(u16::MAX); MAX_CLASSES],
        user_id: Some("u".repeat(MAX_USER_ID_BYTES)),
        name: "n".repeat(MAX_NAME_BYTES),
        level: u32::MAX,
        xp: u32::MAX,
        score: u32::MAX,
        items: [[carried(Some(25)); SLOTS], [carried(None); SLOTS]].concat(),
        on_level: Some(255),
        place: Some(Place { x: 1 << 20, y: 1 << 20, hp: u16::MAX }),
    };
    let bytes = bytes_of(Save {
        // Each character may keep its own names of items and of a class that edits took away.
        kinds: vec!["k".repeat(MAX_NAME_BYTES); characters * (SLOTS + 1) + 512 + MAX_CLASSES],
        characters: vec![character; characters],
        levels: vec![level(MAX_SAVED_THINGS / MAX_LEVELS, 100); MAX_LEVELS],
        ..Save::default()
    });
    println!("the largest save has {} bytes", bytes.len());
    assert!(bytes.len() <= MAX_SAVE_BYTES);
    assert_eq!(dungeon_save::read(&bytes, None).unwrap().characters.len(), characters);
}

#[test]
fn a_campaign_whose_clock_is_about_to_run_out_still_opens_and_so_does_its_next_save() {
    let mut save = dungeon_save::read(&played_save().bytes, None).unwrap();
    save.tick = u32::MAX;
    let mut room = reopen(&two_levels(), &bytes_of(save)).unwrap();
    room.leave(5);
    assert_eq!(reopen(&two_levels(), &room.last_save(5).bytes).unwrap().items(5), ["sword", "gem"]);
}

#[test]
fn a_short_file_that_stands_for_more_memory_than_the_module_has_is_refused() {
    let mut save = dungeon_save::read(&played_save().bytes, None).unwrap();
    save.kinds.resize(1_500_000, String::new());
    assert!(refusal(&two_levels(), &bytes_of(save)).contains("malformed"));
    let nest = [[0x82, 0x9f].repeat(1000), [0xff, 0].repeat(1000)].concat();
    assert!(
        refusal(&two_levels(), &with_unknown_field(played_save().bytes, &nest))
            .contains("malformed")
    );
}
