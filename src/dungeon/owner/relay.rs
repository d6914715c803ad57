//! Passing on what happened in a tick, and chat, to those who may know of it.

use super::chat::{ChatBacklog, Line};
use super::links::Links;
use crate::content::{LevelId, TILE};
use crate::handover::{Clock, Peer};
use crate::net::{Audience, Cue, Notice, Shares};
use crate::rules::{Event, Fov, Game, Heading, Pos, Seat, Tile, Who};
use crate::script::{ChatScope, chat::ChatRefusal};

const CORRECTION_INTERVAL_MS: u64 = 250;

const TRACE_STEP: i32 = TILE / 2;

/// Each tile that a trace enters, and how far along it does. A crowd has dozens of onlookers for each.
fn tiles_along(from: Pos, aim: Heading, length: i32, tiles: &mut Vec<(Tile, i32)>) {
    tiles.clear();
    for step in 0..(length + TRACE_STEP - 1) / TRACE_STEP + 1 {
        let along = length.min(step * TRACE_STEP);
        let tile = (from + aim.offset(along)).tile();
        if tiles.last().is_none_or(|&(last, _)| last != tile) {
            tiles.push((tile, along));
        }
    }
}

/// How much of a trace an onlooker sees. Its full length would say what it hit out of sight.
fn visible_length(fov: &Fov, tiles: &[(Tile, i32)], length: i32) -> i32 {
    for &(tile, along) in tiles {
        if !fov.contains(tile) {
            return (along - 1).max(0) / TRACE_STEP * TRACE_STEP;
        }
    }
    length
}

fn mention(links: &mut Links, audience: Audience, notice: &Notice) {
    links.tell(audience, &|link| {
        link.outbox.mention(notice);
    });
}

fn show(links: &mut Links, level: LevelId, place: Pos, cue: Cue) {
    links.tell(Audience::Witnesses(level, place), &|link| {
        link.cue(cue, None);
    });
}

/// Passes on the events of the latest tick.
pub(super) fn events(links: &mut Links, game: &mut Game, clock: &Clock) {
    for link in links.iter_mut() {
        link.look_around(game);
    }
    let mut trace = Vec::new();
    for &event in game.events() {
        match event {
            Event::Refused { seat, number, refusal } => {
                links.tell(Audience::Seat(seat), &|link| {
                    link.outbox.tell(&Notice::Refused { number, refusal });
                });
            }
            Event::PickedUp { seat, kind } => {
                mention(links, Audience::Seat(seat), &Notice::PickedUp(kind));
            }
            Event::Hit { seat, damage, targets, killed } => {
                mention(links, Audience::Seat(seat), &Notice::Hit { damage, targets, killed });
            }
            Event::Misplaced { seat } => correct(links, seat, game, clock),
            // Only the lab is shown these.
            Event::Judged { .. } => {}
            Event::Struck { level, by, attack, aim, from, to } => {
                let full_length = from.distance(to);
                tiles_along(from, aim, full_length, &mut trace);
                links.tell(Audience::Witnesses(level, from), &|link| {
                    if link.has_room_for_cue() {
                        let length = visible_length(&link.fov, &trace, full_length);
                        link.cue(Cue::Strike { by: 0, attack, aim, length }, Some(by));
                    }
                });
            }
            Event::Used { level, seat, ability, at } => {
                links.tell(Audience::Witnesses(level, at), &|link| {
                    link.cue(Cue::Ability { by: 0, ability }, Some(Who::Player(seat)));
                });
            }
            Event::Blast { level, at, attack, hostile } => {
                show(links, level, at, Cue::Blast { at, attack, hostile });
            }
            Event::Died { level, at, kind } => show(links, level, at, Cue::Death { at, kind }),
        }
    }
}

fn correct(links: &mut Links, seat: Seat, game: &Game, clock: &Clock) {
    let Some(pos) = game.party.player(seat).map(|player| player.pos()) else { return };
    links.tell(Audience::Seat(seat), &|link| {
        if link.corrections.allow(clock.now_ms, CORRECTION_INTERVAL_MS, 1) {
            link.outbox.mention(&Notice::Moved(pos));
        }
    });
}

/// Passes on a line of chat. Its sender's name comes from the link, and never from the packet.
///
/// Under a cap, party chat shares one backlog. Nearby chat has one for each sender, or a refusal
/// would tell of what is being said out of sight.
pub(super) fn chat(
    line: Line,
    links: &mut Links,
    party_chat: &mut ChatBacklog,
    game: &Game,
    peer: &Peer,
) {
    let (from, scope, clock) = (line.from, line.scope, &peer.clock);
    let Some(link) = links.get_mut(from) else { return };
    let backlog = match scope {
        ChatScope::Party => party_chat,
        ChatScope::Nearby => &mut link.nearby_chat,
    };
    let admitted = if backlog.is_full(clock.now_ms) {
        Err(ChatRefusal::Busy)
    } else {
        link.chat.admit(&line.text, clock.now_ms)
    };
    let text = match admitted {
        Ok(text) => text,
        Err(refusal) => {
            if link.corrections.allow(clock.now_ms, CORRECTION_INTERVAL_MS, 4) {
                link.outbox.mention(&Notice::ChatRefused(refusal));
            }
            return;
        }
    };
    backlog.add(&text, Shares::new(peer).guest, clock.now_ms);
    let speaker = link.seat.and_then(|seat| game.party.player(seat));
    let audience = match (scope, speaker) {
        (ChatScope::Nearby, Some(speaker)) => {
            Audience::Witnesses(speaker.character.level, speaker.pos())
        }
        (ChatScope::Nearby, None) => return,
        (ChatScope::Party, _) => Audience::All,
    };
    links.tell(audience, &|link| {
        link.outbox.say(Line { from, scope, text: text.clone() });
    });
}
