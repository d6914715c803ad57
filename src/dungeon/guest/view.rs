//! Building the view from what this guest has been told.

use super::Guest;
use super::frames::shape_of;
use super::prediction::OwnProjectile;
use crate::content::{LevelId, Mode, MonsterId, Purpose, Rules, TILE, World};
use crate::dungeon::setup::Setup;
use crate::handover::Peer;
use crate::net::{Attribute, Frame, Row};
use crate::rules::{Fov, Kind, Phase, Pos, REACH, TICK_MS};
use crate::script::{
    AttackView, EntityType, EntityView, Hand, ItemClass, ItemView, Link, MatchPhase, MatchView,
    MeView, PartyRow, PossessionView, Prompt, PromptAction, Role, SightView, Stats, View,
    WorldMode, party_label,
};

/// A prompt is offered this much short of the owner's limit, as the owner has the player a few
/// steps behind.
const PROMPT_MARGIN: i32 = TILE / 2;
/// Predicted projectiles have ids from here up, which no owner's reach.
const FIRST_PREDICTED_ID: u32 = 1 << 30;

pub(super) fn tiles(units: i32) -> f64 {
    f64::from(units) / f64::from(TILE)
}

fn class_of(purpose: Purpose) -> ItemClass {
    match purpose {
        Purpose::Trinket => ItemClass::Trinket,
        Purpose::Weapon(_) => ItemClass::Weapon,
        Purpose::Armour(_) => ItemClass::Armour,
        Purpose::Potion(_) => ItemClass::Potion,
        Purpose::Key => ItemClass::Key,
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
    })
}

fn level_name(level: LevelId, world: &World) -> Option<String> {
    world.levels.get(level.index()).map(|level| level.name.clone())
}

fn monster_max_hp(kind: MonsterId, row: &Row, rules: &Rules) -> u16 {
    rules.monster(kind).hp.saturating_add(row.attributes.bonus_hp())
}

fn is_possessable(row: &Row, rules: &Rules) -> bool {
    let Kind::Monster(kind) = row.kind else { return false };
    row.attributes.party_seat().is_none()
        && rules.is_possessable(kind, row.hp, monster_max_hp(kind, row, rules))
}

impl Guest {
    pub fn view(&self, setup: &Setup, peer: &Peer, now_ms: f64) -> View {
        let (link, party) = (self.link(peer), self.party_rows(setup, peer));
        let frame =
            self.timeline.newest().filter(|_| self.turned_away.is_none() && self.items.is_some());
        let me = frame.map(|frame| self.me(frame, &party, setup, peer, now_ms));
        let entities =
            frame.zip(me.as_ref()).map(|(frame, me)| self.entities(frame, me, setup, now_ms));
        let is_between_levels = frame.is_none() && self.welcome.is_some_and(|it| it.seat.is_some());
        View {
            role: if peer.roster.i_am_owner() { Role::Owner } else { Role::Guest },
            ready: link == Link::Playing && !is_between_levels,
            link,
            party_label: party_label(&party),
            status_label: link_label(link).unwrap_or(&self.status).into(),
            party,
            me,
            entities: Some(entities.unwrap_or_default()),
            sight: frame.map(|_| self.sight(&setup.world.rules)),
            r#match: (self.explored.visit > 0).then(|| self.match_view(setup, now_ms)),
            stats: frame
                .map(|frame| Stats { tick: frame.tick, corrections: self.prediction.corrections }),
            ..View::default()
        }
    }

    fn party_rows(&self, setup: &Setup, peer: &Peer) -> Vec<PartyRow> {
        let (rules, me) = (&setup.world.rules, peer.roster.me);
        let my_hp = self.timeline.newest().map(|frame| u32::from(frame.me.hp));
        let rows = self.party.rows(me).map(|(member, figures)| {
            let max_hp = rules.max_hp(figures.level).into();
            // The party list is up to half a second behind this player's own warps.
            let is_own = member.net_id == me && self.explored.visit > 0;
            let on_level = if is_own { LevelId(self.explored.level) } else { figures.on_level };
            PartyRow {
                net_id: member.net_id,
                name: member.name.clone(),
                // A level-up heals at once, but raises the maximum only once it is confirmed.
                hp: my_hp.filter(|_| member.net_id == me).unwrap_or(figures.hp).min(max_hp),
                max_hp,
                level: figures.level,
                xp: figures.xp,
                xp_next: rules.curve.xp_to_next(figures.level),
                score: figures.score,
                muted: self.muted.contains(&member.net_id),
                level_name: level_name(on_level, &setup.world),
            }
        });
        rows.collect()
    }

    fn is_mine(&self, row: &Row) -> bool {
        row.attributes.party_seat().is_some()
            && row.attributes.party_seat() == self.welcome.and_then(|it| it.seat)
    }

    fn me(
        &self,
        frame: &Frame,
        party: &[PartyRow],
        setup: &Setup,
        peer: &Peer,
        now_ms: f64,
    ) -> MeView {
        let rules = &setup.world.rules;
        let (pos, moving) =
            self.prediction.shown(&self.explored.terrain, self.speed(rules), now_ms);
        let ([x, y], [true_x, true_y]) = (pos.to_tiles(), frame.me.pos.to_tiles());
        let row = party.iter().find(|row| row.net_id == peer.roster.me);
        let attack = rules.attack(self.attack(rules));
        let item = |(slot, kind)| {
            let item = rules.item(kind);
            ItemView {
                kind: item.name.clone(),
                look: item.look.clone(),
                class: class_of(item.purpose),
                slot,
            }
        };
        MeView {
            x,
            y,
            true_x,
            true_y,
            facing: self.prediction.facing.radians(),
            moving,
            hp: row.map_or(frame.me.hp.into(), |row| row.hp),
            max_hp: row.map_or(frame.me.hp.into(), |row| row.max_hp),
            down: frame.me.hp == 0,
            resting: frame.me.resting,
            can_join_friend: frame.me.may_join_friend,
            bag_slots: rules.player.bag_slots,
            items: self.items.unwrap_or_default().iter().map(item).collect(),
            attack: AttackView {
                kind: attack.name.clone(),
                shape: shape_of(attack),
                range: tiles(attack.range),
                radius: tiles(attack.radius),
                cooldown: self.requests.cooldown.remaining(self.timeline.seen_ms(now_ms)),
            },
            possessions: self.possessions(frame, rules),
            prompt: self.prompt(rules),
        }
    }

    /// The frame lists their kinds. Each is matched with a row for as long as it has one.
    fn possessions(&self, frame: &Frame, rules: &Rules) -> Vec<PossessionView> {
        let mut views: Vec<PossessionView> = Vec::new();
        for kind in frame.me.possessions.into_iter().flatten() {
            let steering = frame.me.steering && views.is_empty();
            let row = frame.rows.iter().find(|row| {
                row.kind == Kind::Monster(kind)
                    && self.is_mine(row)
                    && row.attributes.has(Attribute::Steered) == steering
                    && views.iter().all(|view| view.entity != Some(row.id))
            });
            let kind = rules.monster(kind).name.clone();
            views.push(PossessionView { kind, entity: row.map(|row| row.id), steering });
        }
        views
    }

    /// The nearest thing worth doing. A fallen friend comes before anything else.
    pub(super) fn prompt(&self, rules: &Rules) -> Option<Prompt> {
        let frame = self.timeline.newest().filter(|_| self.speed(rules).is_some())?;
        let offers = frame.rows.iter().filter_map(|row| {
            let can_steer = is_possessable(row, rules)
                || (self.is_mine(row) && !row.attributes.has(Attribute::Steered));
            let (rank, action, range) = match row.kind {
                Kind::Player if row.hp == 0 => (0, PromptAction::Revive, REACH),
                Kind::Item(_) => (1, PromptAction::PickUp, REACH),
                Kind::Door | Kind::Chest if !row.attributes.has(Attribute::Open) => {
                    (1, PromptAction::Open, REACH)
                }
                Kind::Monster(_) if can_steer => {
                    (2, PromptAction::Possess, rules.player.possess_range)
                }
                _ => return None,
            };
            let distance = row.pos.distance(self.prediction.pos);
            let in_range = distance <= (range - PROMPT_MARGIN).max(range / 2);
            in_range.then_some(((rank, distance), Prompt { action, entity: row.id }))
        });
        offers.min_by_key(|offer| offer.0).map(|offer| offer.1)
    }

    fn entities(&self, frame: &Frame, me: &MeView, setup: &Setup, now_ms: f64) -> Vec<EntityView> {
        let rules = &setup.world.rules;
        let mut entities = Vec::with_capacity(frame.rows.len());
        for row in &frame.rows {
            let mut view = self.describe(row, rules);
            [view.x, view.y] = self.position(row, rules, now_ms).to_tiles();
            view.to = self.destination_of(row, &setup.world);
            if view.winding_up {
                view.blast = self.blast(row, frame, rules);
            }
            if view.steered {
                (view.x, view.y, view.facing, view.moving) = (me.x, me.y, me.facing, me.moving);
            }
            entities.push(view);
        }
        for projectile in self.prediction.projectiles.iter().filter(|it| it.replaced.is_none()) {
            entities.extend(self.own_projectile(projectile, rules, now_ms));
        }
        entities
    }

    fn destination_of(&self, row: &Row, world: &World) -> Option<String> {
        match row.kind {
            Kind::Warp(to) => level_name(to, world),
            Kind::Exit if world.mode == Mode::Open => {
                level_name(world.exit_of(LevelId(self.explored.level)).level, world)
            }
            _ => None,
        }
    }

    /// Where to show a row. One that replaced a predicted projectile is never behind it.
    fn position(&self, row: &Row, rules: &Rules, now_ms: f64) -> Pos {
        let terrain = &self.explored.terrain;
        let told = self.timeline.position(row, terrain, now_ms);
        let is_replaced = |own: &&OwnProjectile| own.replaced.is_some_and(|it| it.0 == row.id);
        let Some(own) = self.prediction.projectiles.iter().find(is_replaced) else { return told };
        let attack = rules.attack(own.attack);
        let flown = own.flown(attack.speed, now_ms).clamp(0, attack.range);
        let lead = (flown - own.from.distance(told)).max(0);
        terrain.cast(told, told + own.aim.offset(lead))
    }

    fn own_projectile(
        &self,
        own: &OwnProjectile,
        rules: &Rules,
        now_ms: f64,
    ) -> Option<EntityView> {
        let attack = rules.attack(own.attack);
        let flown = own.flown(attack.speed, now_ms);
        let pos: Pos = own.from + own.aim.offset(flown.clamp(0, attack.range));
        let id = FIRST_PREDICTED_ID | (own.request % FIRST_PREDICTED_ID);
        let row = Row {
            id,
            kind: Kind::Projectile(own.attack),
            heading: own.aim,
            moving: true,
            ..Row::default()
        };
        let [x, y] = pos.to_tiles();
        let is_flying = flown < attack.range && self.explored.terrain.is_clear(own.from, pos);
        is_flying.then(|| EntityView {
            x,
            y,
            friendly: true,
            predicted: true,
            ..self.describe(&row, rules)
        })
    }

    /// Everything about a row but where it is.
    fn describe(&self, row: &Row, rules: &Rules) -> EntityView {
        let (r#type, names) = match row.kind {
            Kind::Player => (EntityType::Player, None),
            Kind::Monster(kind) => {
                (EntityType::Monster, Some((&rules.monster(kind).name, &rules.monster(kind).look)))
            }
            Kind::Item(kind) => {
                (EntityType::Item, Some((&rules.item(kind).name, &rules.item(kind).look)))
            }
            Kind::Projectile(id) => {
                (EntityType::Projectile, Some((&rules.attack(id).name, &rules.attack(id).look)))
            }
            Kind::Door => (EntityType::Door, None),
            Kind::Chest => (EntityType::Chest, None),
            Kind::Exit => (EntityType::Exit, None),
            Kind::Light => (EntityType::Light, None),
            Kind::Warp(_) => (EntityType::Warp, None),
        };
        let (kind, look) =
            names.map_or((r#type.as_str(), r#type.as_str()), |(name, look)| (name, look));
        let mut view = EntityView {
            id: row.id,
            r#type,
            kind: kind.into(),
            look: look.into(),
            facing: row.heading.radians(),
            moving: row.moving,
            locked: row.attributes.has(Attribute::Locked),
            winding_up: row.attributes.has(Attribute::Windup),
            friendly: row.attributes.has(Attribute::Friendly),
            ..EntityView::default()
        };
        self.add_particulars(&mut view, row, rules);
        view
    }

    fn add_particulars(&self, view: &mut EntityView, row: &Row, rules: &Rules) {
        // A seat that the party list does not have yet resolves in a later view.
        let member = row.attributes.party_seat().and_then(|seat| self.party.in_seat(seat));
        match row.kind {
            Kind::Player => {
                let held = |hand| {
                    let item = rules.items.get(row.attributes.held(hand)?.index())?;
                    Some((item.look.clone(), item.name.clone()))
                };
                (view.left, view.left_kind) = held(Hand::Left).unzip();
                (view.right, view.right_kind) = held(Hand::Right).unzip();
                (view.net_id, view.name) = member.map(|it| (it.net_id, it.name.clone())).unzip();
                let max_hp = rules.max_hp(member.map_or(1, |it| it.figures.level)).max(row.hp);
                (view.hp, view.max_hp, view.down) =
                    (Some(row.hp.into()), Some(max_hp.into()), row.hp == 0);
            }
            Kind::Monster(kind) => {
                (view.hp, view.max_hp) =
                    (Some(row.hp.into()), Some(monster_max_hp(kind, row, rules).into()));
                view.boss = rules.monster(kind).boss;
                view.friendly =
                    rules.monster(kind).friendly || row.attributes.party_seat().is_some();
                view.possessable = is_possessable(row, rules);
                view.possessor = member.map(|member| member.net_id);
                view.steered = self.is_mine(row) && row.attributes.has(Attribute::Steered);
            }
            Kind::Item(kind) => view.class = Some(class_of(rules.item(kind).purpose)),
            Kind::Door | Kind::Chest => view.open = Some(row.attributes.has(Attribute::Open)),
            Kind::Light => view.radius = Some(row.attributes.light_radius().into()),
            Kind::Exit | Kind::Warp(_) | Kind::Projectile(_) => {}
        }
    }

    fn sight(&self, rules: &Rules) -> SightView {
        let fov =
            Fov::new(&self.explored.terrain, self.prediction.pos.tile(), rules.player.sight_tiles);
        SightView {
            x: fov.corner.0,
            y: fov.corner.1,
            size: Fov::SIDE as u8,
            rows: fov.rows.to_vec(),
        }
    }

    fn match_view(&self, setup: &Setup, now_ms: f64) -> MatchView {
        let (levels, info) = (&setup.world.levels, self.info);
        let level = &levels[usize::from(self.explored.level)];
        let (phase, is_timed) = match info.phase {
            Phase::Exploring => (MatchPhase::Exploring, false),
            Phase::Waiting => (MatchPhase::Waiting, true),
            Phase::Fighting => (MatchPhase::Fighting, false),
            Phase::Leaving => (MatchPhase::Leaving, true),
            Phase::Victory => (MatchPhase::Victory, true),
            Phase::Wipe => (MatchPhase::Wipe, true),
        };
        let left_ms =
            f64::from(info.phase_ends) * f64::from(TICK_MS) - self.timeline.seen_ms(now_ms) as f64;
        let has_clock = is_timed && self.timeline.newest().is_some();
        MatchView {
            campaign: format!("{:016x}", self.campaign().unwrap_or(0)),
            level: self.explored.level,
            level_name: level.name.clone(),
            levels: u8::try_from(levels.len()).unwrap_or(u8::MAX),
            level_count: levels.len() as u16,
            mode: match setup.world.mode {
                Mode::Run => WorldMode::Run,
                Mode::Open => WorldMode::Open,
            },
            phase,
            wave: info.wave.saturating_add(1).min(level.waves.len() as u8),
            waves: level.waves.len() as u8,
            monsters_left: info.monsters_left,
            score: self.score,
            seconds_left: if has_clock { ((left_ms + 850.0) / 1000.0) as u32 } else { 0 },
        }
    }
}
