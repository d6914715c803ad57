//! Players who act at random on what they see, and a record of all that they asked for.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use torchpass::script::{Action, EntityView, Hand, MatchPhase, MeView, PromptAction, Slot, View};

use super::plan::pick;
use crate::support::{Peer, PeerIndex, Room};

/// Only a juggle touches these bag places or the left hand, so a token's place shows exactly which
/// requests were applied.
const JUGGLED: std::ops::Range<u8> = 5..8;

/// These are counted when their ability is asked for, and not by their strikes.
const ABILITY_ATTACKS: [&str; 5] = ["stunning", "slowing", "burning", "pushing", "\"fan\""];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// Exchanges the left hand with this place in the bag.
    Juggle(u8),
    TakeToken,
    Other,
}

#[derive(Debug, Default)]
struct Record {
    asked: Vec<Asked>,
    events_read: usize,
}

impl Record {
    /// The module fires an attack when it is ready, and shows the strike as it asks for it.
    fn count_attacks(&mut self, peer: &Peer) {
        let events = &peer.events[std::mem::replace(&mut self.events_read, peer.events.len())..];
        let own = events.iter().filter(|it| it.name == "strike" && !it.json.contains("\"entity\""));
        let is_of_ability = |json: &str| ABILITY_ATTACKS.iter().any(|name| json.contains(name));
        self.asked.extend(own.filter(|it| !is_of_ability(&it.json)).map(|_| Asked::Other));
    }
}

pub struct Players {
    rng: ChaCha8Rng,
    records: Vec<Record>,
}

impl Players {
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), records: Vec::new() }
    }

    /// A peer's requests, in order.
    pub fn asked(&self, index: PeerIndex) -> &[Asked] {
        self.records.get(index).map_or(&[], |record| &record.asked)
    }

    /// Must follow each of a peer's ticks.
    pub fn keep_up(&mut self, index: PeerIndex, room: &Room) {
        self.records.resize_with(room.peers.len(), Record::default);
        self.records[index].count_attacks(&room.peers[index]);
    }

    pub fn play(&mut self, index: PeerIndex, view: &View, room: &mut Room) {
        let Some((action, asked)) = self.choose(view) else { return };
        if action == Action::Interact {
            // Any action first takes the steps that are due, which may change what is nearest.
            self.act(index, Action::Move { dir: [0.0, 0.0] }, None, room);
            if !room.peers[index].view(room.now_ms).me.as_ref().is_some_and(can_talk) {
                return;
            }
        }
        self.act(index, action, asked, room);
    }

    /// Lets go of whatever it possesses, which would otherwise fight on for ever.
    pub fn wind_down(&mut self, index: PeerIndex, view: &View, room: &mut Room) {
        let possesses = view.me.as_ref().is_some_and(|me| !me.possessions.is_empty());
        if possesses && view.ready && self.rng.random_bool(0.3) {
            self.act(index, Action::Release { entity: None }, Some(Asked::Other), room);
        }
    }

    fn act(&mut self, index: PeerIndex, action: Action, asked: Option<Asked>, room: &mut Room) {
        self.keep_up(index, room);
        // An owner starts a match without asking anyone.
        let is_owners_own =
            action == Action::NewMatch && room.peers[index].dungeon.probe().game.is_some();
        room.act(room.peers[index].net_id(), action);
        let (peer, record) = (&room.peers[index], &mut self.records[index]);
        let was_refused = peer.events[record.events_read..].iter().any(|it| it.name == "refused");
        record.asked.extend(asked.filter(|_| !was_refused && !is_owners_own));
        record.count_attacks(peer);
    }

    fn choose(&mut self, view: &View) -> Option<(Action, Option<Asked>)> {
        let (me, rng) = (view.me.as_ref()?, &mut self.rng);
        let things = view.entities.as_deref()?;
        if me.quests.is_some()
            && rng.random_bool(0.6)
            && let Some(action) = converse(view, me, rng)
        {
            return Some((action, Some(Asked::Other)));
        }
        if let Some(classes) = view.classes.as_ref().filter(|_| rng.random_bool(0.3)) {
            let action = if me.class.is_none() || rng.random_bool(0.15) {
                Action::ChooseClass { name: classes.choose(rng)?.name.clone() }
            } else {
                Action::Ability { index: rng.random_range(0..4), aim: None }
            };
            return Some((action, Some(Asked::Other)));
        }
        let near = |kind: &str| nearest(things, me, kind).map(|thing| thing.id);
        let right = Slot::Hand(Hand::Right);
        let request = match rng.random_range(0..19) {
            0..4 => return Some((Action::Attack { aim: None }, None)),
            4..6 => {
                let goal = things.choose(rng)?;
                return Some((Action::Move { dir: [goal.x - me.x, goal.y - me.y] }, None));
            }
            6..9 if me.items.iter().any(|item| item.kind == "key") => {
                let index = rng.random_range(JUGGLED);
                return Some((
                    Action::Equip { index, hand: Hand::Left },
                    Some(Asked::Juggle(index)),
                ));
            }
            6..9 => {
                let action = Action::PickUp { entity: near("key")?, hand: Hand::Left };
                return Some((action, Some(Asked::TakeToken)));
            }
            9..11 => Action::PickUp { entity: near("gem")?, hand: Hand::Right },
            11 => Action::Drop { slot: right },
            12 => Action::Give { entity: near("player")?, slot: right },
            13 => Action::Equip { index: rng.random_range(0..2), hand: Hand::Right },
            14 => Action::Open { entity: near(pick(rng, &["door", "chest"]))? },
            15 => Action::PickUp {
                entity: near(pick(rng, &["sword", "bow", "staff"]))?,
                hand: Hand::Right,
            },
            16 => Action::Possess { entity: near(pick(rng, &["golem", "turret", "skeleton"]))? },
            17 if !me.possessions.is_empty() => Action::Release { entity: None },
            _ if matches!(view.r#match.as_ref()?.phase, MatchPhase::Victory | MatchPhase::Wipe) => {
                Action::NewMatch
            }
            _ => Action::Close { entity: near("door")? },
        };
        Some((request, Some(Asked::Other)))
    }
}

fn can_talk(me: &MeView) -> bool {
    me.prompt.is_some_and(|prompt| prompt.action == PromptAction::Talk)
}

fn converse(view: &View, me: &MeView, rng: &mut ChaCha8Rng) -> Option<Action> {
    Some(match (&view.dialogue, &view.shop) {
        (None, None) => can_talk(me).then_some(Action::Interact)?,
        (Some(_), _) if rng.random_bool(0.95) => {
            Action::Choose { option: Some(rng.random_range(0..4)) }
        }
        (_, Some(_)) if rng.random_bool(0.7) => Action::Buy { kind: "charm".into() },
        _ => Action::EndTalk,
    })
}

fn nearest<'a>(things: &'a [EntityView], me: &MeView, kind: &str) -> Option<&'a EntityView> {
    let distance = |thing: &EntityView| (thing.x - me.x).powi(2) + (thing.y - me.y).powi(2);
    let of_kind = things.iter().filter(|thing| thing.kind == kind);
    of_kind.min_by(|first, second| distance(first).total_cmp(&distance(second)))
}
