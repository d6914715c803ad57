//! A save that cannot be used stops the start with its cause, so nothing is written over it.

use torchpass::content::World;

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
