//! Packets and state as JSON, for people to read. The output is not stable.

mod dungeon;

use serde_json::{Value, json};

use crate::net::Packet;
use crate::party::member::Member;
use crate::party::wire::{Click, Message};

/// Describes one packet of a behaviour as `{type, ...fields}`.
pub fn packet(behaviour: &str, bytes: &[u8]) -> String {
    let described = match behaviour {
        "party" => Message::decode(bytes).map(party_packet),
        "dungeon" => Packet::decode_unchecked(bytes).map(dungeon::packet),
        _ => None,
    };
    described.unwrap_or_else(|| json!({ "type": "unreadable", "bytes": bytes.len() })).to_string()
}

/// Describes what a peer's `inspect` returned, or gives `null` unless it is leading a dungeon.
pub fn state(bytes: &[u8]) -> String {
    postcard::from_bytes(bytes).map_or(Value::Null, |seen| dungeon::state(&seen)).to_string()
}

fn party_packet(message: Message) -> Value {
    match message {
        Message::JoinRequest => json!({ "type": "JOIN_REQUEST" }),
        Message::State(members) => {
            json!({ "type": "STATE", "members": members.iter().map(member).collect::<Value>() })
        }
        Message::Click(Click::Attack) => json!({ "type": "ATTACK" }),
        Message::Click(Click::Rest) => json!({ "type": "REST" }),
        Message::Chat(text) => json!({ "type": "CHAT", "text": text }),
        Message::ChatLine { from, text } => {
            json!({ "type": "CHAT_LINE", "from": from, "text": text })
        }
        Message::ChatRefused(why) => json!({ "type": "CHAT_REFUSED", "reason": why.describe().0 }),
    }
}

fn member(Member { net_id, character }: &Member) -> Value {
    json!({
        "netId": net_id,
        "hp": character.hp,
        "maxHp": character.max_hp,
        "level": character.level,
        "xp": character.xp,
    })
}
