//! The dungeon's packets and state as JSON.

use serde_json::{Value, json};

use crate::dungeon::inspection::{Inspection, JudgedShot};
use crate::handover::{Message, Term};
use crate::net::{Notice, Packet};
use crate::rules::{Body, Entity, Ground, Kind, Player, Verdict};

/// A debug name such as `PickUp(..)`, without its fields.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

fn term(term: Term) -> u64 {
    term.count
}

pub(super) fn packet(packet: Packet) -> Value {
    let mut fields = match &packet {
        Packet::Hello(hello) => json!({ "protocol": hello.protocol, "link": hello.link }),
        Packet::TurnedAway { reason, .. } => json!({ "reason": variant(reason) }),
        Packet::Welcome(welcome) => json!({
            "link": welcome.link,
            "seat": welcome.seat,
            "term": term(welcome.reign.term),
            "restarted": welcome.reign.restarted,
        }),
        Packet::Relink(link) => json!({ "link": link }),
        Packet::Intent(intent) => json!({
            "acknowledged": intent.acknowledged,
            "steps": intent.steps.len(),
            "requests": intent.requests.iter().map(|it| variant(&it.1)).collect::<Value>(),
        }),
        Packet::Chat { scope, text, .. } => json!({ "scope": scope, "text": text }),
        // Its rows mean nothing without the frame that it builds on.
        Packet::Snapshot(bits) => json!({ "deltaBytes": bits.len() }),
        Packet::Notices { number, bytes } => json!({ "number": number, "notices": notices(bytes) }),
        Packet::TakingOver(percent) => json!({ "percent": percent }),
        Packet::Handover(message) => return handover_message(message),
    };
    fields["type"] = variant(&packet).to_uppercase().into();
    fields
}

fn handover_message(message: &Message) -> Value {
    let mut fields = match *message {
        Message::Ask(asked) | Message::Fetch { term: asked, .. } => json!({ "term": term(asked) }),
        Message::Status(status) => json!({
            "seen": term(status.seen),
            "journalTerm": status.journal.map(|end| term(end.term)),
            "journalTick": status.journal.map(|end| end.tick),
        }),
        Message::Manifest(manifest) => {
            json!({ "term": term(manifest.term), "tick": manifest.end.tick })
        }
        Message::Checkpoint(part) => {
            json!({ "tick": part.position.tick, "offset": part.offset, "total": part.total })
        }
        Message::Log(part) => json!({
            "term": term(part.term),
            "tick": part.after.tick,
            "offset": part.offset,
            "inputBytes": part.bytes.len(),
        }),
    };
    fields["type"] = variant(message).to_uppercase().into();
    fields
}

/// The names of the notices in a piece of the stream, which may start or end mid-notice.
fn notices(mut bytes: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    while let Ok((notice, rest)) = postcard::take_from_bytes::<Notice>(bytes) {
        names.push(variant(&notice));
        bytes = rest;
    }
    names
}

pub(super) fn state(seen: &Inspection) -> Value {
    let rows = seen.tiles.chunks(usize::from(seen.width).max(1));
    let rows: Vec<String> = rows.map(|row| row.iter().map(|&it| symbol(it)).collect()).collect();
    let placed = seen.state.party.seated().filter(|(_, player)| player.placed);
    let players = placed.map(|(seat, it)| player(it, seen.max_hp.get(usize::from(seat)), seen));
    let entities = seen.state.entities().filter_map(|it| entity(it, seen));
    json!({
        "tick": seen.state.tick(),
        "confirmedTick": seen.confirmed_tick.unwrap_or(0),
        "term": term(seen.term),
        "standbys": seen.standbys,
        "level": seen.state.zones.first().map(|zone| zone.level),
        "width": seen.width,
        "height": rows.len(),
        "rows": rows,
        "entities": players.chain(entities).collect::<Value>(),
        "shots": seen.shots.iter().map(shot).collect::<Value>(),
    })
}

fn symbol(ground: u8) -> char {
    let symbols = [
        (Ground::Room, '.'),
        (Ground::Corridor, ','),
        (Ground::ClosedDoor, '+'),
        (Ground::OpenDoor, '/'),
    ];
    symbols.iter().find(|entry| entry.0 as u8 == ground).map_or('#', |entry| entry.1)
}

/// The name and the look of a kind.
fn names(kind: Kind, seen: &Inspection) -> [String; 2] {
    let (list, id) = match kind {
        Kind::Projectile(id) => (0, id.index()),
        Kind::Item(id) => (1, id.index()),
        Kind::Monster(id) => (2, id.index()),
        _ => return [(); 2].map(|()| variant(&kind).to_lowercase()),
    };
    [0, 1].map(|part| seen.names[list].get(2 * id + part).cloned().unwrap_or_default())
}

fn player(player: &Player, max_hp: Option<&u16>, seen: &Inspection) -> Value {
    let ([x, y], sheet) = (player.pos().to_tiles(), &player.character.sheet);
    let items = sheet.items.iter().map(|(_, kind)| names(Kind::Item(kind), seen)[0].clone());
    json!({
        "type": "player",
        "kind": "player",
        "look": "player",
        "x": x,
        "y": y,
        "hp": player.character.hp,
        "maxHp": max_hp,
        "netId": player.net_id,
        "level": sheet.level,
        "xp": sheet.xp,
        "items": items.collect::<Value>(),
    })
}

fn entity(entity: &Entity, seen: &Inspection) -> Option<Value> {
    let ([x, y], [kind, look]) = (entity.pos.to_tiles(), names(entity.kind()?, seen));
    let r#type = variant(&entity.kind()?).to_lowercase();
    let mut value =
        json!({ "id": entity.id, "type": r#type, "kind": kind, "look": look, "x": x, "y": y });
    match &entity.body {
        Body::Monster(monster) => {
            value["hp"] = monster.hp.into();
            value["maxHp"] = monster.max_hp.into();
        }
        Body::Door(lock) | Body::Chest(lock) => value["open"] = lock.open.into(),
        _ => {}
    }
    Some(value)
}

fn shot(shot: &JudgedShot) -> Value {
    let verdict = match shot.verdict {
        Verdict::Hit => "hit",
        Verdict::Missed => "miss",
        Verdict::Launched => "launched",
        Verdict::Refused(refusal) => refusal.describe().0,
    };
    json!({
        "tick": shot.tick,
        "netId": shot.net_id,
        "from": shot.from.to_tiles(),
        "to": shot.to.to_tiles(),
        "verdict": verdict,
    })
}
