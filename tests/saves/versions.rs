//! Files of other releases, and the fingerprints that must not change between releases.

use torchpass::formats::{dungeon_save, world};

use crate::released::fixture;
use crate::support::compile;
use crate::unusable::{refusal, resealed};
use crate::{played_save, reopen, two_levels};

const ENVELOPE_BYTES: usize = 27;

/// A save with one more field at its top level, under a number that no release uses.
pub fn with_unknown_field(save: Vec<u8>, value: &[u8]) -> Vec<u8> {
    resealed(save, |bytes| {
        bytes[ENVELOPE_BYTES] += 1;
        bytes.extend([0x18, 200]);
        bytes.extend(value);
    })
}

#[test]
fn a_field_that_a_later_release_adds_is_skipped() {
    let save = with_unknown_field(played_save().bytes, b"\x82\x63new\xa1\x00\x01");
    assert_eq!(reopen(&two_levels(), &save).unwrap().items(5), ["sword", "gem"]);
}

#[test]
fn a_variant_that_only_a_later_release_knows_is_called_newer_and_never_dropped() {
    let mut save = dungeon_save::read(&played_save().bytes, None).unwrap();
    save.levels[0].phase = dungeon_save::Phase::Victory;
    let victory = crate::bounds::bytes_of(save.clone());
    save.levels[0].phase = dungeon_save::Phase::Wipe;
    let wipe = crate::bounds::bytes_of(save);
    let at = (ENVELOPE_BYTES..wipe.len()).find(|&at| wipe[at] != victory[at]).unwrap();
    let text = refusal(&two_levels(), &resealed(wipe, |bytes| bytes[at] = 23));
    assert!(text.contains("newer") && !text.contains("damaged"), "{text}");
}

#[test]
fn a_newer_world_is_called_newer() {
    let mut bytes = compile(&two_levels());
    bytes[4] += 1;
    let text = world::decode(&bytes).unwrap_err().0;
    assert_eq!(text, "world: its format version 3 is newer than this module's 2");
}

#[test]
fn a_world_is_the_same_whichever_version_holds_it() {
    let released = world::decode(&fixture("keepsake.tpworld")).unwrap().world;
    let written = world::encode(&released, &[]);
    assert_eq!(written[4..6], [2, 0]);
    assert_eq!(world::decode(&written).unwrap().world, released);
}

/// Saves hold these. If they move, every level of every campaign starts afresh.
#[test]
fn the_fingerprints_of_levels_never_change() {
    let released = world::decode(&fixture("keepsake.tpworld")).unwrap().world;
    assert_eq!(world::level_fingerprints(&released), [136_345_926, 1_570_265_405]);
}
