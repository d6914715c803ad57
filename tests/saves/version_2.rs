//! Files of version 2 lose nothing when they are read: each is written back as the same bytes.
//!
//! A reader skips a field whose number it does not know, so this is what shows a changed number.

use std::fs;
use std::path::Path;

use torchpass::formats::{dungeon_save, party_save, world};
use torchpass::script::Effect;

const CHECKSUMS: [(&str, u32); 7] = [
    ("heirloom.tpworld", 0xa296a5ec),
    ("party.tpsave", 0x16e2ebf8),
    ("store/0--map.1.tpsave", 0x9da30a81),
    ("store/90337129ea4e0af9--earlier.0.tpsave", 0xc7215715),
    ("store/90337129ea4e0af9--name.0.tpsave", 0x79c15666),
    ("store/90337129ea4e0af9--room.0.tpsave", 0xe0312706),
    ("store/90337129ea4e0af9.583.tpsave", 0xef064329),
];

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-2");
    fs::read(folder.join(name)).unwrap()
}

fn bytes_of(effect: Effect) -> Vec<u8> {
    let Effect::Save { bytes, .. } = effect else { panic!("{effect:?} is no save") };
    bytes
}

#[test]
fn the_fixtures_are_the_bytes_that_were_first_written() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    for (name, checksum) in CHECKSUMS {
        assert_eq!(crc.checksum(&fixture(name)), checksum, "{name} must never change");
    }
}

#[test]
fn a_world_with_a_story_and_classes_is_read_whole() {
    let bytes = fixture("heirloom.tpworld");
    let file = world::decode(&bytes).unwrap();
    assert!(world::encode(&file.world, file.art) == bytes);
}

#[test]
fn a_campaign_and_its_earlier_revision_are_read_whole() {
    for name in ["90337129ea4e0af9.583.tpsave", "90337129ea4e0af9--earlier.0.tpsave"] {
        let bytes = fixture(&format!("store/{name}"));
        let save = dungeon_save::read(&bytes, None).unwrap();
        assert_eq!(bytes_of(dungeon_save::write(save)), bytes, "{name}");
    }
}

#[test]
fn a_party_save_is_read_whole() {
    let bytes = fixture("party.tpsave");
    assert_eq!(bytes_of(party_save::write(&party_save::read(&bytes).unwrap())), bytes);
}
