//! A save that cannot be used stops the start with its cause, so nothing is written over it.

use torchpass::content::World;
use torchpass::formats::dungeon_save::{self, Respawn};
use torchpass::script::Effect;

use crate::support::{Room, compile, world_of};
use crate::{played_save, reopen, two_levels};

#[track_caller]
pub fn refusal(world: &World, save: &[u8]) -> String {
    let text = reopen(world, save).err().expect("the save is refused").0;
    assert!(text.starts_with("save: "), "{text}");
    text
}

pub fn resealed(mut save: Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    change(&mut save);
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&save[8..]);
    save[4..8].copy_from_slice(&sum.to_le_bytes());
    save
}

#[test]
fn a_save_with_any_byte_changed_or_cut_off_is_reported_as_damaged() {
    let (world, save) = (two_levels(), played_save().bytes);
    for index in 0..save.len() {
        let mut changed = save.clone();
        changed[index] ^= 0x10;
        assert!(refusal(&world, &changed).contains("damaged"));
        assert!(refusal(&world, &save[..index]).contains("damaged"));
    }
    assert!(refusal(&world, &resealed(save, |it| it.truncate(60))).contains("damaged"));
}

#[test]
fn a_newer_save_is_reported_as_newer() {
    let save = resealed(played_save().bytes, |it| it[9] = 3);
    assert!(refusal(&two_levels(), &save).contains("version 3 is newer"));
}

#[test]
fn a_save_of_another_world_or_behaviour_is_reported_as_such() {
    let other = World { name: "elsewhere".into(), ..two_levels() };
    assert!(refusal(&other, &played_save().bytes).contains("belongs to the world \"test\""));
    let party = include_bytes!("../fixtures/saves/party-v1.save");
    assert!(refusal(&other, party).contains("another behaviour"));
}

#[test]
fn a_save_that_respawns_an_object_which_is_still_there_leads_to_one_that_opens() {
    let world = world_of(&["#######\n#@...r#\n#######"]);
    let mut room = Room::new(1, &compile(&world)).with_players(1);
    room.leave(1);
    let mut save = dungeon_save::read(&room.last_save(1).bytes, None).unwrap();
    let level = &mut save.levels[0];
    level.respawns.push(Respawn { object: level.things[0].object.unwrap(), due_in: 0 });
    let Effect::Save { bytes, .. } = dungeon_save::write(save) else { panic!("not a save") };

    let mut room = reopen(&world, &bytes).unwrap();
    room.run(500);
    room.leave(5);
    let room = reopen(&world, &room.last_save(5).bytes).unwrap();
    assert_eq!(room.seen(5, "rat").len(), 2);
}
