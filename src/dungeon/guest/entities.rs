//! The things in sight as the view shows them, and what can be done with them.

use super::party::{Member, Party};
use super::prediction::OwnProjectile;
use super::scene::Scene;
use super::story::{Story, if_given};
use super::{heroes, windup};
use crate::content::{
    Layout, LevelId, Mode, MonsterId, Object, Purpose, Rules, TILE, Talker, World,
};
use crate::limits::MAX_SHOTS;
use crate::net::{Attribute, Attributes, Course, Frame, Row};
use crate::rules::{Fov, Kind, PlacementId, Pos, REACH, Seat};
use crate::script::{
    AttackShape, BlastView, EntityType, EntityView, Hand, ItemClass, MeView, PossessionView,
    Prompt, PromptAction, SightView,
};

/// A prompt is offered this much short of the owner's limit, as the owner has the player a few
/// steps behind.
const PROMPT_MARGIN: i32 = TILE / 2;
/// Predicted projectiles have ids from here up, far above any that an owner gives out.
const FIRST_PREDICTED_ID: u32 = 1 << 30;

pub(super) fn class_of(purpose: Purpose) -> ItemClass {
    match purpose {
        Purpose::Trinket => ItemClass::Trinket,
        Purpose::Weapon(_) => ItemClass::Weapon,
        Purpose::Armour(_) => ItemClass::Armour,
        Purpose::Potion(_) => ItemClass::Potion,
        Purpose::Key => ItemClass::Key,
    }
}

pub(super) fn level_name(level: LevelId, world: &World) -> Option<String> {
    world.levels.get(level.index()).map(|level| level.name.clone())
}

fn monster_max_hp(kind: MonsterId, row: &Row, rules: &Rules) -> u16 {
    rules.monster(kind).hp.saturating_add(row.attributes().bonus_hp())
}

fn is_possessable(row: &Row, rules: &Rules) -> bool {
    let Kind::Monster(kind) = row.kind else { return false };
    row.attributes().party_seat().is_none()
        && rules.is_possessable(kind, row.hp(), monster_max_hp(kind, row, rules))
}

/// The scene as one player sees it.
pub(super) struct Onlooker<'a> {
    pub scene: &'a Scene,
    pub party: &'a Party,
    pub story: &'a Story,
    pub world: &'a World,
    pub rules: &'a Rules,
    pub seat: Option<Seat>,
    /// The character's speed, or none while it cannot move or act.
    pub speed: Option<i32>,
}

impl Onlooker<'_> {
    /// The player that a row is, or that possesses it. The party list may not have that seat yet.
    pub fn member(&self, row: &Row) -> Option<&Member> {
        self.party.in_seat(row.attributes().party_seat()?)
    }

    fn talker(&self, id: PlacementId) -> Option<&Talker> {
        let Layout::Map(map) = &self.world.level(LevelId(self.scene.explored.level)).layout else {
            return None;
        };
        if let Object::Talker(talker) = &map.objects.get(id.index())?.object {
            Some(talker)
        } else {
            None
        }
    }

    fn is_mine(&self, row: &Row) -> bool {
        self.seat.is_some() && row.attributes().party_seat() == self.seat
    }

    /// The frame lists their kinds. Each is matched with a row for as long as it has one.
    pub fn possessions(&self, frame: &Frame) -> Vec<PossessionView> {
        let rules = self.rules;
        let mut views: Vec<PossessionView> = Vec::new();
        for kind in frame.me.possessions.into_iter().flatten() {
            let steering = frame.me.steering && views.is_empty();
            let row = frame.rows.iter().find(|row| {
                row.kind == Kind::Monster(kind)
                    && self.is_mine(row)
                    && row.attributes().has(Attribute::Steered) == steering
                    && views.iter().all(|view| view.entity != Some(row.id))
            });
            let kind = rules.monster(kind).name.clone();
            views.push(PossessionView { kind, entity: row.map(|row| row.id), steering });
        }
        views
    }

    /// The nearest thing worth doing. A fallen friend comes before anything else.
    pub fn prompt(&self) -> Option<Prompt> {
        let rules = self.rules;
        let frame = self.scene.timeline.newest().filter(|_| self.speed.is_some())?;
        let offers = frame.rows.iter().filter_map(|row| {
            let can_steer = is_possessable(row, rules)
                || (self.is_mine(row) && !row.attributes().has(Attribute::Steered));
            let (rank, action, range) = match row.kind {
                Kind::Player if row.hp() == 0 => (0, PromptAction::Revive, REACH),
                Kind::Item(_) => (1, PromptAction::PickUp, REACH),
                Kind::Talker(_) if !self.story.is_showing() => (1, PromptAction::Talk, REACH),
                Kind::Door if row.attributes().has(Attribute::Gate) => return None,
                Kind::Door | Kind::Chest if !row.attributes().has(Attribute::Open) => {
                    (1, PromptAction::Open, REACH)
                }
                Kind::Monster(_) if can_steer => {
                    (2, PromptAction::Possess, rules.player.possess_range)
                }
                _ => return None,
            };
            let distance = row.pos.distance(self.scene.prediction.pos);
            let in_range = distance <= (range - PROMPT_MARGIN).max(range / 2);
            in_range.then_some(((rank, distance), Prompt { action, entity: row.id }))
        });
        offers.min_by_key(|offer| offer.0).map(|offer| offer.1)
    }

    pub fn entities(&self, frame: &Frame, me: &MeView, now_ms: f64) -> Vec<EntityView> {
        let mut entities = Vec::with_capacity(frame.rows.len());
        for row in frame.rows.iter().filter(|row| !row.attributes().has(Attribute::Doorway)) {
            let mut view = self.describe(row);
            [view.x, view.y] = self.position(row, now_ms).to_tiles();
            view.to = self.destination_of(row);
            if view.winding_up {
                view.windup = windup::foresee(row, frame, self.scene, self.rules);
                if let Some(area) = view.windup.as_ref().filter(|it| it.shape == AttackShape::Area)
                {
                    view.blast =
                        area.ends.first().map(|&[x, y]| BlastView { x, y, radius: area.radius });
                }
            }
            if view.steered {
                view =
                    EntityView { x: me.x, y: me.y, facing: me.facing, moving: me.moving, ..view };
            }
            entities.push(view);
        }
        for projectile in
            self.scene.prediction.projectiles.iter().filter(|it| it.replaced.is_none())
        {
            entities.extend(self.own_projectile(projectile, now_ms));
        }
        entities
    }

    fn destination_of(&self, row: &Row) -> Option<String> {
        let world = self.world;
        match row.kind {
            Kind::Warp(to) => level_name(to, world),
            Kind::Exit if world.mode == Mode::Open => {
                level_name(world.exit_of(LevelId(self.scene.explored.level)).level, world)
            }
            _ => None,
        }
    }

    /// Where to show a row. One that replaced a predicted projectile is never behind it.
    fn position(&self, row: &Row, now_ms: f64) -> Pos {
        let rules = self.rules;
        let terrain = &self.scene.explored.terrain;
        let told = self.scene.timeline.position(row, terrain, now_ms);
        let is_replaced = |own: &&OwnProjectile| own.replaced.is_some_and(|it| it.0 == row.id);
        let Some(own) = self.scene.prediction.projectiles.iter().find(is_replaced) else {
            return told;
        };
        let attack = rules.attack(own.attack);
        let flown = own.flown(attack.speed, now_ms).clamp(0, attack.range);
        let lead = (flown - own.from.distance(told)).max(0);
        terrain.cast(told, told + own.aim.offset(lead))
    }

    fn own_projectile(&self, own: &OwnProjectile, now_ms: f64) -> Option<EntityView> {
        let rules = self.rules;
        let attack = rules.attack(own.attack);
        let flown = own.flown(attack.speed, now_ms);
        let pos: Pos = own.from + own.aim.offset(flown.clamp(0, attack.range));
        let number = own.request.wrapping_mul(MAX_SHOTS.into()).wrapping_add(own.shot.into());
        let id = FIRST_PREDICTED_ID | (number % FIRST_PREDICTED_ID);
        let mut row = Row { id, kind: Kind::Projectile(own.attack), ..Row::default() };
        row.set_state(
            Course { heading: own.aim, moving: true, phase: 0 },
            0,
            Attributes::default(),
        );
        let [x, y] = pos.to_tiles();
        let is_flying = flown < attack.range && self.scene.explored.terrain.is_clear(own.from, pos);
        is_flying.then(|| EntityView {
            x,
            y,
            friendly: true,
            predicted: true,
            ..self.describe(&row)
        })
    }

    /// Everything about a row but where it is.
    fn describe(&self, row: &Row) -> EntityView {
        let rules = self.rules;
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
            Kind::Talker(id) => match self.talker(id) {
                Some(Talker { look, is_person: true, .. }) => (EntityType::Npc, Some((look, look))),
                Some(Talker { look, .. }) => (EntityType::Prop, Some((look, look))),
                None => (EntityType::Prop, None),
            },
            Kind::Warp(_) => (EntityType::Warp, None),
        };
        let (kind, look) =
            names.map_or((r#type.as_str(), r#type.as_str()), |(name, look)| (name, look));
        let mut view = EntityView {
            id: row.id,
            r#type,
            kind: kind.into(),
            look: look.into(),
            facing: row.course().heading.radians(),
            moving: row.course().moving,
            locked: row.attributes().has(Attribute::Locked),
            gate: row.attributes().has(Attribute::Gate),
            winding_up: row.attributes().has(Attribute::Windup),
            friendly: row.attributes().has(Attribute::Friendly),
            effects: heroes::effects(row.attributes().status()),
            ..EntityView::default()
        };
        self.add_fields_of_kind(&mut view, row);
        view
    }

    fn add_fields_of_kind(&self, view: &mut EntityView, row: &Row) {
        let rules = self.rules;
        let member = self.member(row);
        match row.kind {
            Kind::Player => {
                let held = |hand| {
                    let item = rules.items.get(row.attributes().held(hand)?.index())?;
                    Some((item.look.clone(), item.name.clone()))
                };
                (view.left, view.left_kind) = held(Hand::Left).unzip();
                (view.right, view.right_kind) = held(Hand::Right).unzip();
                view.net_id = member.map(|member| member.net_id);
                view.name = member.map(|member| member.name.clone());
                let class = row.attributes().class();
                view.hero_class = heroes::class_name(class, rules);
                let max_hp =
                    rules.max_hp(class, member.map_or(1, |it| it.figures.level)).max(row.hp());
                view.hp = Some(row.hp().into());
                view.max_hp = Some(max_hp.into());
                view.down = row.hp() == 0;
            }
            Kind::Monster(kind) => {
                view.hp = Some(row.hp().into());
                view.max_hp = Some(monster_max_hp(kind, row, rules).into());
                view.phase = (row.course().phase > 0).then_some(row.course().phase);
                view.boss = rules.monster(kind).boss;
                view.friendly =
                    rules.monster(kind).friendly || row.attributes().party_seat().is_some();
                view.possessable = is_possessable(row, rules);
                view.possessor = member.map(|member| member.net_id);
                view.steered = self.is_mine(row) && row.attributes().has(Attribute::Steered);
            }
            Kind::Item(kind) => {
                let item = rules.item(kind);
                view.class = Some(class_of(item.purpose));
                view.count = (row.hp() > 0).then_some(row.hp().saturating_add(1));
                view.title = if_given(&item.title);
                view.quest = item.is_quest;
            }
            Kind::Talker(id) => view.name = self.talker(id).and_then(|it| if_given(&it.name)),
            Kind::Door | Kind::Chest => view.open = Some(row.attributes().has(Attribute::Open)),
            Kind::Light => view.radius = Some(row.attributes().light_radius().into()),
            Kind::Exit | Kind::Warp(_) | Kind::Projectile(_) => {}
        }
    }

    pub fn sight(&self) -> SightView {
        let rules = self.rules;
        let fov = Fov::new(
            &self.scene.explored.terrain,
            self.scene.prediction.pos.tile(),
            rules.player.sight_tiles,
        );
        SightView {
            x: fov.corner.0,
            y: fov.corner.1,
            size: Fov::SIDE as u8,
            rows: fov.rows.to_vec(),
        }
    }
}
