//! The length-prefixed records of `start`'s input.

use std::ops::Range;

use crate::limits::{MAX_SAVE_BYTES, MAX_SEED_BYTES, MAX_WORLD_BYTES};
use crate::script::{Error, StartOptions};

const OPTIONS: u8 = 1;
const SEED: u8 = 2;
const WORLD: u8 = 3;
const SAVE: u8 = 4;
const SUSPENDED: u8 = 5;

/// A checkpoint, which is no larger than a save, and the journal's log.
const MAX_SUSPENDED_BYTES: usize = MAX_SAVE_BYTES + (2 << 20);

/// Reads `start`'s input. The world keeps the input's allocation: memory has no room for two.
pub(super) fn read_start(mut input: Vec<u8>) -> Result<StartOptions, Error> {
    let [json, seed, world, save, suspended] =
        find_records(&input, [OPTIONS, SEED, WORLD, SAVE, SUSPENDED])?;
    let json = json.ok_or_else(|| Error("start needs an options record".into()))?;
    let mut options = StartOptions::from_json(&input[json])?;
    let seed = seed.filter(|seed| seed.len() <= MAX_SEED_BYTES);
    options.seed = input[seed.unwrap_or_default()].to_vec();
    if let Some(save) = save {
        if save.len() > MAX_SAVE_BYTES {
            return Err(Error(format!("save: it is larger than {} MiB", MAX_SAVE_BYTES >> 20)));
        }
        options.save = Some(input[save].to_vec());
    }
    if let Some(suspended) = suspended {
        if suspended.len() > MAX_SUSPENDED_BYTES {
            return Err(Error(
                "the suspended state is larger than any that this module returns".into(),
            ));
        }
        options.suspended = Some(input[suspended].to_vec());
    }
    if let Some(world) = world {
        if world.len() > MAX_WORLD_BYTES {
            return Err(Error(format!("world: it is larger than {} MiB", MAX_WORLD_BYTES >> 20)));
        }
        input.copy_within(world.clone(), 0);
        input.truncate(world.len());
        options.world = Some(input);
    }
    Ok(options)
}

/// Reads an input that is exactly `COUNT` save records.
pub(super) fn read_saves<const COUNT: usize>(mut input: &[u8]) -> Result<[&[u8]; COUNT], Error> {
    let wrong =
        || Error(format!("the input must be exactly {COUNT} of the records of kind {SAVE}"));
    let mut saves = [&[][..]; COUNT];
    for save in &mut saves {
        let Some((SAVE, payload, rest)) = split_record(input) else { return Err(wrong()) };
        *save = payload;
        input = rest;
    }
    if input.is_empty() { Ok(saves) } else { Err(wrong()) }
}

/// Where the payload of each of `kinds` lies. Other kinds are skipped, as hosts skip ours.
fn find_records(input: &[u8], kinds: [u8; 5]) -> Result<[Option<Range<usize>>; 5], Error> {
    let mut found = [const { None }; 5];
    let mut rest = input;
    while !rest.is_empty() {
        let offset = input.len() - rest.len();
        let (kind, payload, after) = split_record(rest)
            .ok_or_else(|| Error(format!("start's record at byte {offset} is cut short")))?;
        let end = input.len() - after.len();
        if let Some(index) = kinds.iter().position(|&wanted| wanted == kind)
            && found[index].replace(end - payload.len()..end).is_some()
        {
            return Err(Error(format!("start has two records of kind {kind}")));
        }
        rest = after;
    }
    Ok(found)
}

fn split_record(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (record, after) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let (kind, payload) = record.split_first()?;
    Some((*kind, payload, after))
}
