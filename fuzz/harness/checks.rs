//! What must hold of a peer's output, whatever its input was.

use serde_json::value::RawValue;
use torchpass::limits::MAX_SAVE_BYTES;
use torchpass::script::{Behaviour, Effect};

pub fn json(bytes: &[u8]) {
    if let Err(why) = serde_json::from_slice::<&RawValue>(bytes) {
        panic!("{why}: {}", String::from_utf8_lossy(bytes));
    }
}

pub fn effect(effect: &Effect, max_packet_bytes: usize) {
    match effect {
        Effect::Send { bytes, .. } => assert!(bytes.len() <= max_packet_bytes, "{effect:?}"),
        Effect::Save { bytes, .. } => assert!(bytes.len() <= MAX_SAVE_BYTES),
        Effect::Event { data, .. } => json(data.as_bytes()),
        _ => {}
    }
}

/// Asks everything that a host can ask.
pub fn answers(peer: &dyn Behaviour, now_ms: f64) {
    json(peer.view(now_ms).to_json().as_bytes());
    peer.tiles(0);
    peer.inspect();
}
