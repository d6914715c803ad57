//! Passing on what happened in a tick, and chat, to those who may know of it.

use super::Owner;
use super::link::Link;
use crate::content::TILE;
use crate::dungeon::inspection::JudgedShot;
use crate::dungeon::room::Room;
use crate::net::{Audience, Cue, Notice};
use crate::rules::{Event, Fov, Heading, Pos, Seat, Who};
use crate::script::ChatScope;

const SHOTS_KEPT: usize = 64;
const CORRECTION_INTERVAL_MS: u64 = 250;

/// How much of a trace an onlooker sees. Its full length would say what it hit out of sight.
fn visible_length(fov: &Fov, from: Pos, aim: Heading, length: i32) -> i32 {
    let mut lengths = (0..length).step_by(TILE as usize / 2).chain([length]);
    let hidden = lengths.find(|&along| !fov.contains((from + aim.offset(along)).tile()));
    hidden.map_or(length, |along| (along - 1).max(0) / (TILE / 2) * (TILE / 2))
}

impl Link {
    fn is_in(&self, audience: Audience) -> bool {
        match audience {
            Audience::Seat(seat) => self.seat == Some(seat),
            Audience::Witnesses(place) => self.fov.contains(place.tile()),
            Audience::All => true,
        }
    }

    fn cue(&mut self, cue: Cue, by: Option<Who>) {
        if self.cues.len() < Cue::MOST {
            self.cues.push((cue, by));
        }
    }
}

impl Owner {
    fn audience(&mut self, audience: Audience) -> impl Iterator<Item = &mut Link> {
        self.links.iter_mut().filter(move |link| link.is_in(audience))
    }

    fn mention(&mut self, audience: Audience, notice: &Notice) {
        self.audience(audience).for_each(|link| link.outflow.mention(notice));
    }

    fn show(&mut self, place: Pos, cue: Cue) {
        self.audience(Audience::Witnesses(place)).for_each(|link| link.cue(cue, None));
    }

    pub(super) fn relay_events(&mut self, room: &Room) {
        self.look_around();
        for index in 0..self.game.events().len() {
            match self.game.events()[index] {
                Event::Refused { seat, number, refusal } => {
                    let notice = Notice::Refused { number, refusal };
                    self.audience(Audience::Seat(seat)).for_each(|link| link.outflow.tell(&notice));
                }
                Event::PickedUp { seat, kind } => {
                    self.mention(Audience::Seat(seat), &Notice::PickedUp(kind))
                }
                Event::Hit { seat, damage, targets, killed } => {
                    self.mention(Audience::Seat(seat), &Notice::Hit { damage, targets, killed });
                }
                Event::Misplaced { seat } => self.correct(seat, room),
                Event::Judged { seat, from, to, verdict } => {
                    let net_id = self.game.state.player(seat).map_or(0, |player| player.net_id);
                    if self.shots.len() == SHOTS_KEPT {
                        self.shots.drain(..SHOTS_KEPT / 2);
                    }
                    self.shots.push(JudgedShot {
                        tick: self.game.state.tick,
                        net_id,
                        from,
                        to,
                        verdict,
                    });
                }
                Event::Struck { by, attack, aim, from, to } => {
                    let full_length = from.distance(to);
                    for link in self.audience(Audience::Witnesses(from)) {
                        let length = visible_length(&link.fov, from, aim, full_length);
                        link.cue(Cue::Strike { by: 0, attack, aim, length }, Some(by));
                    }
                }
                Event::Blast { at, attack, hostile } => {
                    self.show(at, Cue::Blast { at, attack, hostile })
                }
                Event::Died { at, kind } => self.show(at, Cue::Death { at, kind }),
            }
        }
    }

    /// Works out what each guest's character sees now.
    fn look_around(&mut self) {
        for link in &mut self.links {
            let eye = link.seat.and_then(|seat| self.game.state.player(seat)).map(|it| it.pos());
            if let Some(eye) = eye {
                link.fov = *self.game.fov(eye);
            }
        }
    }

    fn correct(&mut self, seat: Seat, room: &Room) {
        let Some(pos) = self.game.state.player(seat).map(|player| player.pos()) else { return };
        for link in self.audience(Audience::Seat(seat)) {
            if link.corrections.allow(room.clock.now_ms, CORRECTION_INTERVAL_MS, 1) {
                link.outflow.mention(&Notice::Moved(pos));
            }
        }
    }

    /// The sender's name comes from the link, and never from the packet.
    pub(super) fn relay_chat(&mut self, sender: usize, scope: ChatScope, text: &str, room: &Room) {
        let link = &mut self.links[sender];
        let text = match link.chat.admit(text, room.clock.now_ms) {
            Ok(text) => text,
            Err(refusal) => {
                if link.corrections.allow(room.clock.now_ms, CORRECTION_INTERVAL_MS, 4) {
                    link.outflow.mention(&Notice::ChatRefused(refusal));
                }
                return;
            }
        };
        let speaker = link.seat.and_then(|seat| self.game.state.player(seat));
        let audience = match (scope, speaker) {
            (ChatScope::Nearby, Some(speaker)) => Audience::Witnesses(speaker.pos()),
            (ChatScope::Nearby, None) => return,
            (ChatScope::Party, _) => Audience::All,
        };
        let from = link.net_id;
        self.mention(audience, &Notice::Chat { from, scope, text });
    }
}
