//! The dungeon's packets and state as JSON.

use serde_json::{Value, json};

use crate::content::Mode;
use crate::content::story::{self, SHARED_PREFIX};
use crate::dungeon::inspection::{Inspection, JudgedShot, LiveLevel};
use crate::handover::{Message, Term};
use crate::net::{Notice, Packet};
use crate::rules::{Body, Entity, Ground, Kind, Player, Seat, Side, Verdict};
use crate::story::Memory;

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
            "term": term(welcome.tenure.term),
            "restarted": welcome.tenure.restarted,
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
        Packet::Save(message) => json!({ "step": variant(message) }),
        Packet::Absent(message) => json!({ "message": variant(message) }),
        Packet::Autopilot { on, .. } => json!({ "on": on }),
        Packet::Excluded(net_ids) => json!({ "netIds": net_ids }),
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
        Message::Announcement(announcement) => {
            json!({ "term": term(announcement.position.term), "tick": announcement.position.tick })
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

/// The fields of a level are those of the owner's own. An open world lists every live one too.
pub(super) fn state(seen: &Inspection) -> Value {
    let mut state = level(seen.levels.first().unwrap_or(&LiveLevel::default()), seen);
    state["tick"] = seen.state.tick().into();
    state["confirmedTick"] = seen.confirmed_tick.unwrap_or(0).into();
    state["term"] = term(seen.term).into();
    state["standbys"] = json!(seen.standbys);
    if seen.variables.is_some() {
        state["variables"] = variables(&seen.state.campaign.memory, true, seen);
    }
    if seen.mode == Mode::Open {
        state["levels"] = seen.levels.iter().map(|live| level(live, seen)).collect();
    }
    state
}

/// The campaign's variables or a character's, with the values that a script would read.
fn variables(memory: &Memory, are_shared: bool, seen: &Inspection) -> Value {
    let declared = seen.variables.iter().flat_map(Memory::iter);
    let own = declared.filter(|(name, _)| name.starts_with(SHARED_PREFIX) == are_shared);
    let present = own.map(|(name, initial)| {
        let set = memory.get(name).filter(|value| value.r#type() == initial.r#type());
        let value = match set.unwrap_or(initial) {
            story::Value::Number(number) => {
                story::number::write(*number).parse().unwrap_or_default()
            }
            story::Value::Text(text) => json!(text),
            story::Value::Bool(holds) => json!(holds),
        };
        (name, value)
    });
    present.collect()
}

fn level(live: &LiveLevel, seen: &Inspection) -> Value {
    let rows = live.tiles.chunks(usize::from(live.width).max(1));
    let rows: Vec<String> = rows.map(|row| row.iter().map(|&it| symbol(it)).collect()).collect();
    let is_here = |player: &Player| player.placed && player.character.level == live.level;
    let here = seen.state.party.seated().filter(|(_, player)| is_here(player));
    let players = here.map(|(seat, it)| player(it, seat, seen));
    let zones =
        seen.state.zones.iter().filter(|it| it.level == live.level && it.empty_since.is_none());
    let entities = zones.flat_map(|zone| &zone.entities).filter_map(|it| entity(it, live, seen));
    let shots = seen.shots.iter().filter(|shot| shot.level == live.level);
    json!({
        "level": live.level,
        "levelName": seen.level_names.get(live.level.index()),
        "width": live.width,
        "height": rows.len(),
        "rows": rows,
        "entities": players.chain(entities).collect::<Value>(),
        "shots": shots.map(shot).collect::<Value>(),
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

fn player(player: &Player, seat: Seat, seen: &Inspection) -> Value {
    let ([x, y], sheet) = (player.pos().to_tiles(), &player.character.sheet);
    let items = sheet.items.iter().map(|(_, kind)| names(Kind::Item(kind), seen)[0].clone());
    let mut value = json!({
        "type": "player",
        "kind": "player",
        "look": "player",
        "x": x,
        "y": y,
        "hp": player.character.hp,
        "maxHp": seen.max_hp.get(seat.index()),
        "netId": player.net_id,
        "level": sheet.level,
        "xp": sheet.xp,
        "items": items.collect::<Value>(),
    });
    if seen.variables.is_some() {
        let diary = &player.character.diary;
        value["variables"] = variables(&diary.memory, false, seen);
        value["quests"] = json!(diary.quests);
    }
    if let Some(node) = seen.talking.get(seat.index()).filter(|node| !node.is_empty()) {
        value["talking"] = json!(node);
    }
    value
}

fn entity(entity: &Entity, live: &LiveLevel, seen: &Inspection) -> Option<Value> {
    if live.hidden.contains(&entity.id) {
        return None;
    }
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
        Body::Doorway(_) => return None,
        Body::Projectile(shot) => value["friendly"] = (shot.side != Side::Monsters).into(),
        Body::Item(stack) if stack.count > 1 => value["count"] = stack.count.into(),
        Body::Talker(_) => {
            let (_, talker) = live.talkers.iter().find(|(id, _)| Some(*id) == entity.placement)?;
            value["type"] = json!(if talker.is_person { "npc" } else { "prop" });
            value["kind"] = json!(talker.look);
            value["look"] = json!(talker.look);
            value["name"] = json!(talker.name);
        }
        Body::Warp(to) => value["to"] = json!(seen.level_names.get(to.index())),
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
