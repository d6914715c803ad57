//! Passing on what happened in a tick, and chat, to those who may know of it.

use super::chat::{ChatBacklog, Line};
use super::links::Links;
use crate::content::{LevelId, TILE};
use crate::handover::{Clock, Peer};
use crate::net::{Audience, Cue, Notice, Shares};
use crate::rules::{Event, Fov, Game, Heading, Pos, Seat, Who};
use crate::script::{ChatScope, chat::ChatRefusal};

const CORRECTION_INTERVAL_MS: u64 = 250;

/// How much of a trace an onlooker sees. Its full length would say what it hit out of sight.
fn visible_length(fov: &Fov, from: Pos, aim: Heading, length: i32) -> i32 {
    let mut lengths = (0..length).step_by(TILE as usize / 2).chain([length]);
    let hidden = lengths.find(|&along| !fov.contains((from + aim.offset(along)).tile()));
    hidden.map_or(length, |along| (along - 1).max(0) / (TILE / 2) * (TILE / 2))
}

fn mention(links: &mut Links, audience: Audience, notice: &Notice) {
    for link in links.audience(audience) {
        link.outbox.mention(notice);
    }
}

fn show(links: &mut Links, level: LevelId, place: Pos, cue: Cue) {
    for link in links.audience(Audience::Witnesses(level, place)) {
        link.cue(cue, None);
    }
}

/// Passes on the events of the latest tick.
pub(super) fn events(links: &mut Links, game: &mut Game, clock: &Clock) {
    look_around(links, game);
    for &event in game.events() {
        match event {
            Event::Refused { seat, number, refusal } => {
                for link in links.audience(Audience::Seat(seat)) {
                    link.outbox.tell(&Notice::Refused { number, refusal });
                }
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
                for link in links.audience(Audience::Witnesses(level, from)) {
                    let length = visible_length(&link.fov, from, aim, full_length);
                    link.cue(Cue::Strike { by: 0, attack, aim, length }, Some(by));
                }
            }
            Event::Used { level, seat, ability, at } => {
                for link in links.audience(Audience::Witnesses(level, at)) {
                    link.cue(Cue::Ability { by: 0, ability }, Some(Who::Player(seat)));
                }
            }
            Event::Blast { level, at, attack, hostile } => {
                show(links, level, at, Cue::Blast { at, attack, hostile });
            }
            Event::Died { level, at, kind } => show(links, level, at, Cue::Death { at, kind }),
        }
    }
}

/// Works out what each guest's character sees now.
fn look_around(links: &mut Links, game: &mut Game) {
    for link in links.iter_mut() {
        link.level = None;
        if let Some(seat) = link.seat
            && let (Some(player), Some(zone)) = (game.party.player(seat), game.zones.of_mut(seat))
        {
            link.level = Some(zone.level());
            link.fov = *zone.fov(player.pos());
        }
    }
}

fn correct(links: &mut Links, seat: Seat, game: &Game, clock: &Clock) {
    let Some(pos) = game.party.player(seat).map(|player| player.pos()) else { return };
    for link in links.audience(Audience::Seat(seat)) {
        if link.corrections.allow(clock.now_ms, CORRECTION_INTERVAL_MS, 1) {
            link.outbox.mention(&Notice::Moved(pos));
        }
    }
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
    for link in links.audience(audience) {
        link.outbox.say(Line { from, scope, text: text.clone() });
    }
}
