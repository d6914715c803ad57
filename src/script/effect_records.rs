//! Effects as the ABI's length-prefixed records.

use super::{Effect, NetId, Recipients};

const SEND_EFFECT: u8 = 1;
const SAVE_EFFECT: u8 = 2;
const EVENT_EFFECT: u8 = 3;
const LOG_EFFECT: u8 = 4;

const RELIABLE: u8 = 1;
const TO_ALL: u8 = 2;

/// Nearly every effect is one of these, and each piece that is appended costs a call of the engine.
pub(super) fn write_send_to_one(out: &mut Vec<u8>, id: NetId, reliable: bool, bytes: &[u8]) {
    let flags = if reliable { RELIABLE } else { 0 };
    let length = (8 + bytes.len() as u32).to_le_bytes();
    let header = [length, [SEND_EFFECT, flags, 1, 0], i32::from(id).to_le_bytes()];
    out.extend_from_slice(header.as_flattened());
    out.extend_from_slice(bytes);
}

pub(super) fn write_effect(out: &mut Vec<u8>, effect: &Effect) {
    let start = out.len();
    out.extend_from_slice(&[0; 4]);
    match effect {
        Effect::Send { to, reliable, bytes } => {
            let (flags, ids) = match to {
                Recipients::One(id) => (0, std::slice::from_ref(id)),
                Recipients::Many(ids) => (0, ids.as_slice()),
                Recipients::All => (TO_ALL, &[][..]),
            };
            out.extend_from_slice(&[SEND_EFFECT, flags | if *reliable { RELIABLE } else { 0 }]);
            out.extend_from_slice(&(ids.len() as u16).to_le_bytes());
            for &id in ids {
                out.extend_from_slice(&i32::from(id).to_le_bytes());
            }
            out.extend_from_slice(bytes);
        }
        Effect::Save { campaign, revision, bytes } => {
            out.push(SAVE_EFFECT);
            out.extend_from_slice(&(*revision as f64).to_le_bytes());
            out.extend_from_slice(&(campaign.len() as u16).to_le_bytes());
            out.extend_from_slice(campaign.as_bytes());
            out.extend_from_slice(bytes);
        }
        Effect::Event { name, data } => {
            out.push(EVENT_EFFECT);
            // A name is a plain word from this crate, and the data is JSON already.
            for part in ["{\"name\":\"", name, "\",\"data\":", data, "}"] {
                out.extend_from_slice(part.as_bytes());
            }
        }
        Effect::Log(text) => {
            out.push(LOG_EFFECT);
            out.extend_from_slice(text.as_bytes());
        }
    }
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_le_bytes());
}
