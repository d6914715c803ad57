//! Drawing one guest's frame: its own character, what it has in sight and the cues that it is due.

use super::link::Link;
use super::rewards::Entry;
use crate::content::{MonsterId, Rules};
use crate::handover::Peer;
use crate::limits::MAX_POSSESSIONS;
use crate::net::{Cue, Draft, Encoder, InSight, Me, MyHero, Quota, Row, Scene, Track};
use crate::rules::{Game, Kind, Player, Seat, Who, Zone, find_mark};
use crate::script::Effects;

/// Space for one guest's frame at a time.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    encoder: Encoder,
    /// What is in sight, less the quest items that the player has found.
    unfound: Vec<Track>,
    cues: Vec<Cue>,
}

/// A character whose guest is ready for frames, and what is around it.
pub(super) struct Subject<'a> {
    pub seat: Seat,
    pub player: &'a Player,
    /// Its confirmed rewards.
    pub entry: Option<&'a Entry>,
    pub zone: &'a Zone,
    pub scene: &'a Scene,
    pub quota: Quota,
}

impl Link {
    /// Follows the scene, and sends this guest its frame if it can take one now.
    pub(super) fn send_frame(
        &mut self,
        subject: &Subject,
        game: &Game,
        scratch: &mut Scratch,
        share: Option<u32>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Scratch { encoder, unfound, cues } = scratch;
        let &Subject { seat, player, entry, zone, scene, quota } = subject;
        let (tick, rules) = (game.tick(), &game.world.rules);
        let is_whole = self.interest.update(scene, &self.fov, Who::Player(seat), tick, quota);
        let Some(room) = self.outbox.room_for_frame(tick, share, peer).filter(|_| is_whole) else {
            return;
        };
        let (mut tracks, rows) = (self.interest.tracks(), scene.rows());
        if !player.character.diary.finds.is_empty() {
            tracks.clone_into(unfound);
            unfound.retain(|track| !has_found(player, &rows[usize::from(track.slot)], rules));
            tracks = unfound;
        }
        // A guest shows its own strikes and abilities as it makes them.
        let own = player.steering.map_or(Who::Player(seat), Who::Entity);
        cues.clear();
        for (cue, maker) in &mut self.cues {
            if let (Cue::Strike { by, .. } | Cue::Ability { by, .. }, &mut Some(maker)) =
                (&mut *cue, maker)
            {
                let Some(id) = self.interest.id_of(scene, maker).filter(|_| maker != own) else {
                    continue;
                };
                *by = id;
            }
            cues.push(*cue);
        }
        let me = &Me {
            pos: player.pos(),
            heading: player.facing.for_walking(),
            steps: self.queue.steps_done(),
            applied: player.applied,
            confirmed: entry.map_or(0, |entry| entry.applied),
            hp: player.character.hp,
            resting: player.resting,
            may_join_friend: player.travel.may_join_friend(tick),
            steering: player.steering.is_some(),
            possessions: possessions(scene, seat, player),
            hero: MyHero::of(seat, player, zone, game),
        };
        let needs_plan = quota.needs_plan(tracks.len());
        let draft = Draft {
            tick,
            visit: player.visit,
            me,
            in_sight: InSight { tracks, rows, needs_plan },
            cues,
        };
        if self.outbox.send_frame(&draft, encoder, rules, room, peer, out) {
            self.cues.clear();
        }
    }
}

/// Whether a row is a quest item that this player has had its own of.
fn has_found(player: &Player, row: &Row, rules: &Rules) -> bool {
    let Kind::Item(kind) = row.kind else { return false };
    let (item, character) = (rules.item(kind), &player.character);
    item.is_quest
        && character.diary.finds.contains(&find_mark(&item.name, character.instance, row.pos))
}

/// The kinds that a player possesses, the steered one first.
fn possessions(scene: &Scene, seat: Seat, player: &Player) -> [Option<MonsterId>; MAX_POSSESSIONS] {
    if scene.possessed.is_empty() {
        // Read back whole, an array that was written in pieces stalls the processor.
        return [None; MAX_POSSESSIONS];
    }
    let mut kinds = [None; MAX_POSSESSIONS];
    let held = scene.possessed.iter().filter(|thing| thing.by == seat).take(MAX_POSSESSIONS);
    for (index, thing) in held.enumerate() {
        kinds[index] = Some(thing.kind);
        if player.steering == Some(thing.id) {
            kinds.swap(0, index);
        }
    }
    kinds
}
