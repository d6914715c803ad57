//! Building the view from what this guest has been told.

use super::attack;
use super::chat::Chat;
use super::cues::shape_of;
use super::entities::{Onlooker, class_of, level_name};
use super::heroes;
use super::link::OwnerLink;
use super::progress::Progress;
use super::requests::Requests;
use super::scene::Scene;
use super::story::if_given;
use super::units::tiles;
use crate::content::{Attack, EffectKind, LevelId, Mode, Purpose, World};
use crate::net::Frame;
use crate::rules::{Phase, Stack, TICK_MS, slowed};
use crate::script::roster::Roster;
use crate::script::{
    AttackView, ItemView, Link, MatchPhase, MatchView, MeView, PartyRow, Role, Stats, View,
    WeaponView, WorldMode, party_label,
};

/// A countdown rounds up to whole seconds, less the delay with which the game is shown. Otherwise a
/// count of five would begin at six.
const ROUND_UP_MS: f64 = 850.0;

fn weapon_view(attack: &Attack) -> WeaponView {
    WeaponView {
        shape: shape_of(attack),
        damage: attack.damage,
        interval_ms: attack.interval_ms,
        range: tiles(attack.range),
        radius: tiles(attack.radius),
    }
}

fn link_label(link: Link) -> Option<&'static str> {
    Some(match link {
        Link::Playing => return None,
        Link::Connecting => "Connecting…",
        Link::ChangingHands => "The world is changing hands…",
        Link::RoomFull => "The party is full. You will get the next free place.",
        Link::WrongVersion => "The owner runs another version of the game.",
        Link::WrongWorld => "The owner runs a different world from yours.",
        Link::Elsewhere => "Your character is being played from somewhere else.",
        Link::Removed => "You have been removed from the room.",
        Link::Locked => "The room is locked to new players.",
    })
}

/// All that a view is made from.
pub(super) struct Viewer<'a> {
    pub onlooker: Onlooker<'a>,
    pub link: &'a OwnerLink,
    pub progress: &'a Progress,
    pub chat: &'a Chat,
    pub requests: &'a Requests,
    pub world: &'a World,
    pub roster: &'a Roster,
}

impl Viewer<'_> {
    /// `status` is the last thing that happened.
    pub fn view(&self, link: Link, status: &str, now_ms: f64) -> View {
        let rules = self.onlooker.rules;
        let party = self.party_rows();
        let has_character = self.link.turned_away.is_none() && self.progress.items.is_some();
        let frame = self.scene().timeline.newest().filter(|_| has_character);
        let me = frame.map(|frame| self.me(frame, &party, now_ms));
        let entities =
            frame.zip(me.as_ref()).map(|(frame, me)| self.onlooker.entities(frame, me, now_ms));
        let is_between_levels = frame.is_none() && self.link.seat().is_some();
        let corrections = self.scene().prediction.corrections;
        View {
            role: if self.roster.i_am_owner() { Role::Owner } else { Role::Guest },
            ready: link == Link::Playing && !is_between_levels,
            link,
            party_label: party_label(&party),
            status_label: link_label(link).unwrap_or(status).into(),
            party,
            me,
            entities: Some(entities.unwrap_or_default()),
            sight: frame.map(|_| self.onlooker.sight()),
            r#match: (self.scene().explored.visit > 0).then(|| self.match_view(now_ms)),
            stats: frame.map(|frame| Stats { tick: frame.tick, corrections }),
            dialogue: self.progress.story.dialogue.clone().filter(|_| frame.is_some()),
            shop: frame.and_then(|_| self.progress.story.shop_view(self.world)),
            classes: (!rules.classes.is_empty()).then(|| heroes::classes(rules)),
            ..View::default()
        }
    }

    fn scene(&self) -> &Scene {
        self.onlooker.scene
    }

    fn party_rows(&self) -> Vec<PartyRow> {
        let rules = self.onlooker.rules;
        let me = self.roster.me;
        let told = self.scene().timeline.newest().map(|frame| &frame.me);
        let rows = self.progress.party.rows(me).map(|(member, figures)| {
            let own = told.filter(|_| member.net_id == me);
            let class = own.map_or(figures.class, |me| me.hero.class);
            let max_hp = rules.max_hp(class, figures.level).into();
            // The party list is up to half a second behind this player's own warps.
            let explored = &self.scene().explored;
            let is_own = member.net_id == me && explored.visit > 0;
            let on_level = if is_own { LevelId(explored.level) } else { figures.on_level };
            PartyRow {
                net_id: member.net_id,
                name: member.name.clone(),
                // A level-up heals at once, but raises the maximum only once it is confirmed.
                hp: own.map_or(figures.hp, |me| me.hp.into()).min(max_hp),
                max_hp,
                level: figures.level,
                xp: figures.xp,
                xp_next: rules.curve.xp_to_next(figures.level),
                score: figures.score,
                autopilot: figures.is_bot,
                muted: self.chat.mutes.has(member.net_id, self.roster),
                level_name: level_name(on_level, self.world),
                class: heroes::class_name(class, rules),
            }
        });
        rows.collect()
    }

    fn me(&self, frame: &Frame, party: &[PartyRow], now_ms: f64) -> MeView {
        let rules = self.onlooker.rules;
        let (pos, moving) = self.scene().prediction.shown(
            &self.scene().explored.terrain,
            self.onlooker.speed,
            now_ms,
        );
        let [x, y] = pos.to_tiles();
        let [true_x, true_y] = frame.me.pos.to_tiles();
        let row = party.iter().find(|row| row.net_id == self.roster.me);
        let attack = rules.attack(attack::expected(
            self.onlooker.scene,
            self.progress.items.as_ref(),
            rules,
        ));
        let shop = self.progress.story.shop(self.world);
        let item = |(slot, Stack { kind, count })| {
            let item = rules.item(kind);
            ItemView {
                kind: item.name.clone(),
                look: item.look.clone(),
                class: class_of(item.purpose),
                slot,
                count,
                title: if_given(&item.title),
                description: if_given(&item.description),
                quest: item.is_quest,
                usable: !item.on_use.is_empty(),
                sells_for: shop.and_then(|shop| shop.offer_for(kind, rules)),
                weapon: match item.purpose {
                    Purpose::Weapon(attack) => Some(weapon_view(rules.attack(attack))),
                    _ => None,
                },
                heal: if let Purpose::Potion(hp) = item.purpose { Some(hp) } else { None },
                armour_percent: if let Purpose::Armour(it) = item.purpose {
                    Some(it)
                } else {
                    None
                },
            }
        };
        let (hero, level) = (frame.me.hero, self.progress.party.my_level());
        let mut status = hero.status;
        if self.scene().prediction.is_dashing() {
            status.kinds |= EffectKind::Dash.bit();
        }
        MeView {
            speed: tiles(slowed(self.onlooker.speed.unwrap_or(0), status.lost_percent())),
            class: heroes::class_name(hero.class, rules),
            can_choose_class: self.onlooker.speed.is_some()
                && heroes::can_choose_class(frame, rules),
            abilities: (!rules.classes.is_empty())
                .then(|| heroes::my_abilities(frame, level, self.requests, rules)),
            effects: heroes::effects(status),
            shield: (hero.shield > 0).then_some(hero.shield),
            x,
            y,
            true_x,
            true_y,
            facing: self.scene().prediction.facing.radians(),
            moving,
            hp: row.map_or(frame.me.hp.into(), |row| row.hp),
            max_hp: row.map_or(frame.me.hp.into(), |row| row.max_hp),
            down: frame.me.hp == 0,
            resting: frame.me.resting,
            can_join_friend: frame.me.may_join_friend,
            bag_slots: rules.player.bag_slots,
            items: self.progress.items.unwrap_or_default().stacks().map(item).collect(),
            attack: AttackView {
                kind: attack.name.clone(),
                shape: shape_of(attack),
                range: tiles(attack.range),
                radius: tiles(attack.radius),
                cooldown: self.requests.cooldown.remaining(self.scene().timeline.seen_ms(now_ms)),
            },
            possessions: self.onlooker.possessions(frame),
            prompt: self.onlooker.prompt(),
            quests: (!self.world.story.is_empty()).then(|| self.progress.story.quests.clone()),
        }
    }

    fn match_view(&self, now_ms: f64) -> MatchView {
        let levels = &self.world.levels;
        let info = self.progress.info;
        let level = &levels[usize::from(self.scene().explored.level)];
        let (phase, is_timed) = match info.phase {
            Phase::Exploring => (MatchPhase::Exploring, false),
            Phase::Waiting => (MatchPhase::Waiting, true),
            Phase::Fighting => (MatchPhase::Fighting, false),
            Phase::Leaving => (MatchPhase::Leaving, true),
            Phase::Victory => (MatchPhase::Victory, true),
            Phase::Wipe => (MatchPhase::Wipe, true),
        };
        let left_ms = f64::from(info.phase_ends) * f64::from(TICK_MS)
            - self.scene().timeline.seen_ms(now_ms) as f64;
        let has_clock = is_timed && self.scene().timeline.newest().is_some();
        MatchView {
            campaign: format!("{:016x}", self.link.campaign().unwrap_or(0)),
            level: self.scene().explored.level,
            level_name: level.name.clone(),
            levels: u8::try_from(levels.len()).unwrap_or(u8::MAX),
            level_count: levels.len() as u16,
            mode: match self.world.mode {
                Mode::Run => WorldMode::Run,
                Mode::Open => WorldMode::Open,
            },
            phase,
            wave: info.wave.saturating_add(1).min(level.waves.len() as u8),
            waves: level.waves.len() as u8,
            monsters_left: info.monsters_left,
            score: self.progress.score,
            seconds_left: if has_clock { ((left_ms + ROUND_UP_MS) / 1000.0) as u32 } else { 0 },
            called_by: info.called_by,
        }
    }
}
