//! Turning the local player's actions into steps and requests.

use super::Guest;
use super::frames::show_strike;
use super::prediction::OwnProjectile;
use crate::content::{AttackId, Rules, Shape};
use crate::dungeon::setup::Setup;
use crate::handover::Peer;
use crate::limits::MAX_ROSTER;
use crate::net::{Packet, Row};
use crate::rules::{Heading, Kind, Pos, Refusal, Request, Shot, Target};
use crate::script::{Action, ChatScope, Effects, Hand, Link, NetId, PromptAction, Slot, chat};

/// An attack that is this early is held and then made, so that a quick click is not lost.
const ATTACK_PATIENCE_MS: u64 = 200;
/// How long after its flight an unanswered projectile is given up.
const PROJECTILE_GRACE_MS: u64 = 900;
const MOST_HELD_CHAT: usize = 4;

impl Guest {
    /// Carries out an action, or sends the owner the request that it stands for.
    #[deny(clippy::wildcard_enum_match_arm, reason = "a new action must be given a meaning here")]
    pub fn act(&mut self, action: Action, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.take_steps(setup, peer);
        let name = action.name();
        let request = match action {
            Action::Move { dir } => return self.walk(dir, setup, peer, out),
            Action::Position { x, y } if self.welcome.is_none_or(|it| it.reported_movement) => {
                self.prediction.report = Some(Pos::from_tiles(x, y));
                return;
            }
            Action::Position { .. } => Err(Refusal::NotReported),
            Action::Attack { aim } => {
                let until_ms = peer.clock.now_ms + ATTACK_PATIENCE_MS;
                self.requests.held_attack = Some((aim.and_then(Heading::of_vector), until_ms));
                return self.fire_held_attack(setup, peer, out);
            }
            Action::Chat { text, scope } => {
                return match chat::line(&text) {
                    Ok(text) => self.say(scope, text, peer, out),
                    Err(refusal) => self.refuse(name, refusal.describe(), out),
                };
            }
            Action::Mute { net_id, on } => return self.mute(net_id, on),
            // The dungeon takes these itself, and passes on only the others.
            Action::Autopilot { .. } | Action::AdoptSave { .. } => return,
            Action::Interact => return self.interact(setup, peer, out),
            Action::Rest => Ok(Request::Rest),
            Action::JoinFriend { net_id } => Ok(Request::JoinFriend(net_id)),
            Action::PickUp { entity, hand } => {
                self.target(entity).map(|item| Request::PickUp(item, Some(hand)))
            }
            Action::Drop { slot } => Ok(Request::Drop(slot)),
            Action::Swap => Ok(Request::Exchange(Slot::Hand(Hand::Left), Slot::Hand(Hand::Right))),
            Action::Stow { hand } => Ok(Request::Stow(hand)),
            Action::Equip { index, hand } => {
                Ok(Request::Exchange(Slot::Bag(index), Slot::Hand(hand)))
            }
            Action::Use { slot } => Ok(Request::Use(slot)),
            Action::Give { entity, slot } => {
                self.friend(entity).map(|friend| Request::Give(friend, slot))
            }
            Action::Open { entity } => self.target(entity).map(Request::Open),
            Action::Close { entity } => self.target(entity).map(Request::Close),
            Action::Revive { entity } => self.friend(entity).map(Request::Revive),
            Action::Possess { entity } => self.target(entity).map(Request::Possess),
            Action::Release { entity } => {
                entity.map(|entity| self.target(entity)).transpose().map(Request::Release)
            }
            Action::NewMatch => Ok(Request::NewMatch),
        };
        self.submit(name, request, peer, out);
    }

    fn walk(&mut self, dir: [f64; 2], setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let was_standing = self.prediction.unanswered_steps().1.is_empty();
        self.prediction.held = Heading::of_vector(dir).map(Heading::for_walking);
        self.take_steps(setup, peer);
        if was_standing && !self.prediction.unanswered_steps().1.is_empty() {
            self.send_intent(true, peer, out);
        }
    }

    fn mute(&mut self, net_id: NetId, on: bool) {
        self.muted.retain(|&muted| muted != net_id);
        if on && self.muted.len() < MAX_ROSTER {
            self.muted.push(net_id);
        }
    }

    fn interact(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let Some(prompt) = self.prompt(&setup.world.rules) else { return };
        let (target, friend) = (self.target(prompt.entity), self.friend(prompt.entity));
        let request = match prompt.action {
            PromptAction::PickUp => target.map(|item| Request::PickUp(item, None)),
            PromptAction::Open => target.map(Request::Open),
            PromptAction::Revive => friend.map(Request::Revive),
            PromptAction::Possess => target.map(Request::Possess),
        };
        self.submit(prompt.action.as_str(), request, peer, out);
    }

    fn row(&self, entity: u32) -> Result<&Row, Refusal> {
        self.timeline.newest().and_then(|frame| frame.row(entity)).ok_or(Refusal::OutOfSight)
    }

    fn target(&self, entity: u32) -> Result<Target, Refusal> {
        self.row(entity).map(|row| Target { kind: row.kind, pos: row.pos })
    }

    /// The player that a row is, or that possesses it.
    fn friend(&self, entity: u32) -> Result<NetId, Refusal> {
        let member =
            self.row(entity)?.attributes.party_seat().and_then(|seat| self.party.in_seat(seat));
        member.map(|member| member.net_id).ok_or(Refusal::WrongTarget)
    }

    /// Queues a request, also while the world is changing hands, and returns its number.
    fn submit(
        &mut self,
        name: &'static str,
        request: Result<Request, Refusal>,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Option<u32> {
        let number = request.and_then(|request| {
            let frame = self.timeline.newest().ok_or(Refusal::NotPlaced)?;
            self.requests.push(name, frame.visit, request).ok_or(Refusal::Busy)
        });
        match number {
            Ok(_) => self.send_intent(true, peer, out),
            Err(refusal) => self.refuse(name, refusal.describe(), out),
        }
        number.ok()
    }

    pub(super) fn say(
        &mut self,
        scope: ChatScope,
        text: String,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        match peer.roster.owner.filter(|_| self.connection.is_some()) {
            Some(owner) => {
                let packet = Packet::Chat { link: self.link_id, scope, text: &text };
                if !packet.send(owner, true, &mut peer.uplink, out) {
                    self.refuse("chat", chat::ChatRefusal::Busy.describe(), out);
                }
            }
            None if self.held_chat.len() < MOST_HELD_CHAT => self.held_chat.push((scope, text)),
            None => self.refuse("chat", Refusal::Busy.describe(), out),
        }
    }

    /// The character's speed, or none while it cannot move.
    pub(super) fn speed(&self, rules: &Rules) -> Option<i32> {
        let me = &self.connection.as_ref()?.newest()?.me;
        (me.hp > 0 && !self.info.phase.is_over()).then(|| me.speed(rules))
    }

    pub(super) fn take_steps(&mut self, setup: &Setup, peer: &Peer) {
        let speed = self.speed(&setup.world.rules);
        self.prediction.walk(&self.explored.terrain, speed, peer.clock.now_ms);
    }

    /// The attack that the owner is expected to use.
    pub(super) fn attack(&self, rules: &Rules) -> AttackId {
        let steered = self.timeline.newest().and_then(|frame| frame.me.steered());
        let borrowed = steered.and_then(|kind| rules.monster(kind).attacks.first().copied());
        borrowed.unwrap_or_else(|| self.items.unwrap_or_default().attack(rules))
    }

    pub(super) fn fire_held_attack(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let now_ms = peer.clock.now_ms;
        self.requests.held_attack.take_if(|(_, until_ms)| now_ms > *until_ms);
        let Some((aim, _)) = self.requests.held_attack else { return };
        let world = std::rc::Rc::clone(&setup.world);
        let (rules, seen_ms) = (&world.rules, self.timeline.seen_ms(now_ms as f64));
        let (id, origin) = (self.attack(rules), self.prediction.pos);
        let attack = rules.attack(id);
        let is_able = self.speed(rules).is_some() && self.link(peer) == Link::Playing;
        if !is_able || !self.requests.cooldown.try_fire(seen_ms, attack.interval_ms) {
            return;
        }
        self.requests.held_attack = None;
        let aim =
            aim.or_else(|| self.aim_at_nearest(rules, now_ms)).unwrap_or(self.prediction.facing);
        let shot = Request::Shoot(Shot { origin, aim, seen_ms });
        let Some(request) = self.submit("attack", Ok(shot), peer, out) else { return };
        let end = self.explored.terrain.cast(origin, origin + aim.offset(attack.range));
        show_strike(None, attack, [origin, end], out);
        self.prediction.facing = aim;
        if attack.shape == Shape::Projectile {
            let expires_ms =
                now_ms + (attack.range * 1000 / attack.speed) as u64 + PROJECTILE_GRACE_MS;
            self.prediction.launch(OwnProjectile {
                request,
                attack: id,
                from: origin,
                aim,
                fired_ms: now_ms,
                expires_ms,
                replaced: None,
            });
        }
    }

    fn aim_at_nearest(&self, rules: &Rules, now_ms: u64) -> Option<Heading> {
        let is_hostile = |row: &&Row| {
            matches!(row.kind, Kind::Monster(kind) if !rules.monster(kind).friendly)
                && row.attributes.party_seat().is_none()
        };
        let from = self.prediction.pos;
        let monsters = self.timeline.newest()?.rows.iter().filter(is_hostile);
        let nearest = monsters.min_by_key(|row| row.pos.distance_squared(from))?;
        Heading::of(self.timeline.position(nearest, &self.explored.terrain, now_ms as f64) - from)
    }
}
