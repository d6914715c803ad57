//! Acting on the owner's notices.

use super::Guest;
use super::connection::Unread;
use crate::dungeon::setup::Setup;
use crate::handover::Peer;
use crate::net::{Figures, MatchInfo, Notice, Warning, read_tiles};
use crate::rules::{Instance, Phase};
use crate::script::{Effects, Event, Outcome, chat};

impl Guest {
    pub(super) fn on_notices(
        &mut self,
        number: u8,
        piece: &[u8],
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Some(connection) = &mut self.connection else { return };
        match connection.read(number, piece, &setup.world) {
            Ok(notices) => self.on_all(notices, setup, peer, out),
            Err(Unread::Ignored) => {}
            Err(Unread::Gap) => self.start_over(setup, peer, out),
        }
    }

    /// Only the last level in a packet is entered. One packet can name a thousand, and entering
    /// builds a whole map and sends an intent.
    fn on_all(&mut self, notices: Vec<Notice>, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let last_level = notices.iter().rposition(|it| matches!(it, Notice::Level { .. }));
        for (index, notice) in notices.into_iter().enumerate() {
            let is_of_a_level = matches!(notice, Notice::Level { .. } | Notice::Tiles(_));
            if !is_of_a_level || Some(index) >= last_level {
                self.on_notice(notice, setup, peer, out);
            }
        }
    }

    fn on_notice(&mut self, notice: Notice, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        if let Notice::Party { tick, .. }
        | Notice::Progress { tick, .. }
        | Notice::Items { tick, .. } = notice
        {
            self.confirmed_tick = self.confirmed_tick.max(tick);
        }
        let Some(connection) = &mut self.connection else { return };
        match notice {
            Notice::Level { visit, level, instance, tiles } => {
                self.on_level(visit, (level.0, instance), &tiles, setup, peer, out);
                let (campaign, content) =
                    (self.campaign().unwrap_or(0), setup.level_fingerprints[level.index()]);
                self.explored.key =
                    Some(format!("{campaign:016x}-{content:08x}-{}-{}", level.0, instance.0));
            }
            Notice::Tiles(tiles) => self.explored.learn(read_tiles(&tiles).unwrap_or_default()),
            Notice::Party { tick, changes } => {
                changes.apply(&mut connection.party);
                self.seen.on_party(tick, &connection.party);
                self.party.follow(&connection.party, peer.roster.me, out);
            }
            Notice::Match(info) => self.on_match(info, setup, out),
            Notice::Score(score) => self.score = score,
            Notice::Progress { tick, level, xp, score } => {
                self.seen.on_progress(tick, level, xp);
                // A game that parted from this guest's long ago can be ahead of it in ticks.
                if self.party.am_i_past(level, xp) {
                    self.tell_of_rollback(out);
                }
                self.party.set_mine(
                    Figures { level, xp, score, ..Figures::default() },
                    peer.roster.me,
                    out,
                );
            }
            Notice::Items { tick, items } => {
                self.seen.on_items(tick, items);
                self.items = Some(items);
            }
            Notice::Refused { number, refusal } => {
                if let Some(action) = self.requests.take_refusal(number) {
                    self.prediction.drop_projectile(number);
                    self.refuse(action, refusal.describe(), out);
                }
            }
            Notice::PickedUp(kind) => {
                let name = &setup.world.rules.item(kind).name;
                out.event(Event::PickedUp { kind: name });
                self.status = format!("Picked up {name}");
            }
            Notice::Hit { damage, targets, killed } => {
                out.event(Event::Hit { damage, targets: targets.into(), killed: killed.into() });
            }
            Notice::Chat { from, scope, text } => {
                if !self.muted.contains(&from) {
                    let name = peer
                        .roster
                        .get(from)
                        .map(|player| &*player.name)
                        .or(self.party.name_of(from));
                    let text = &chat::clean(&text, text.len());
                    out.event(Event::Chat { from, name: name.unwrap_or_default(), text, scope });
                }
            }
            // The connection has joined these to their lines.
            Notice::ChatPiece(_) => {}
            Notice::ChatRefused(refusal) => self.refuse("chat", refusal.describe(), out),
            Notice::Moved(pos) => self.move_avatar(pos, out),
            Notice::Warning(warning) => self.warn(warning, out),
        }
    }

    fn on_level(
        &mut self,
        visit: u32,
        (level, instance): (u8, Instance),
        tiles: &[u8],
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        if let Some(connection) = &mut self.connection {
            connection.visit = visit;
            connection.frames.clear();
        }
        if self.explored.enter(visit, level, instance, &setup.world) {
            self.timeline.forget_frames();
            self.prediction.is_placed = false;
            self.prediction.report = None;
            let name = &setup.world.levels[usize::from(level)].name;
            out.event(Event::Level { level, name });
        }
        self.explored.learn(read_tiles(tiles).unwrap_or_default());
        self.send_intent(true, peer, out);
    }

    fn on_match(&mut self, info: MatchInfo, setup: &Setup, out: &mut Effects) {
        let before = std::mem::replace(&mut self.info, info);
        match info.phase {
            _ if (before.phase, before.wave) == (info.phase, info.wave) => {}
            Phase::Fighting => {
                let waves = setup.world.levels[usize::from(self.explored.level)].waves.len() as u8;
                out.event(Event::Wave { wave: info.wave.saturating_add(1), waves });
            }
            Phase::Victory | Phase::Wipe => {
                let outcome =
                    if info.phase == Phase::Victory { Outcome::Victory } else { Outcome::Wipe };
                out.event(Event::Result { outcome, score: self.score });
            }
            Phase::Exploring | Phase::Waiting | Phase::Leaving => {}
        }
    }

    /// Each new owner repeats a warning, which the player needs only once.
    fn warn(&mut self, warning: Warning, out: &mut Effects) {
        let bit = 1 << warning as u8;
        if self.warned & bit == 0 || warning == Warning::CapTooLow {
            let (code, text) = warning.describe();
            out.event(Event::Warning { code, text });
            self.status = text.into();
        }
        self.warned |= bit;
    }

    pub fn refuse(&mut self, action: &str, (reason, text): (&str, &str), out: &mut Effects) {
        out.event(Event::Refused { action, reason, text });
        self.status = text.into();
    }
}
