//! Finding a way between warnings and shots, where one sidestep would not do.
//!
//! The bot tries each direction against where the danger will be in the next moments, and takes
//! the safest that is nearest to the way that it wanted to go.

use std::f64::consts::TAU;

use super::abilities::ready;
use super::chart::{Cell, Chart, Tile, tile_of};
use super::moment::Moment;
use super::places::{Point, distance, place, towards};
use crate::content::{Rules, TILE};
use crate::rules::{Dash, Heading};
use crate::script::{AbilityKind, Action, AttackShape, EntityType};

const DIRECTIONS: u8 = 16;
/// The bot looks ahead in this many slices of time.
const SLICES: u8 = 5;
const SLICE_S: f64 = 0.15;
/// A shot is further on than it is shown, and the owner takes the bot's steps late.
const LAG_S: f64 = 0.15;
/// How much of a wind-up is over before the bot's first step away counts.
const REACTION_S: f64 = 0.25;
const MARGIN_TILES: f64 = 0.3;
/// Anything that passes further off than this cannot be walked into.
const NOTICE_TILES: f64 = 5.0;
const MAX_HAZARDS: usize = 48;
/// A dash is spent only if walking would leave the bot this deep in danger.
const WORTH_A_DASH: f64 = 0.4;
/// What a right angle off the wanted way counts for, against danger.
const DETOUR_COST: f64 = 0.02;

/// Everywhere within `radius` of a line.
struct Hazard {
    from: Point,
    /// To the line's end. For a shot in flight, the way that it goes in a second.
    along: Point,
    radius: f64,
    /// The slice in which a wind-up lands, if it has just begun. None for a shot in flight.
    lands: Option<u8>,
}

fn ahead([x, y]: Point, dir: Point, length: f64) -> Point {
    [x + dir[0] * length, y + dir[1] * length]
}

fn unit(heading: Heading) -> Point {
    heading.offset(TILE).to_tiles()
}

impl Hazard {
    /// How far a spot is from the part of the line between two shares of `along`.
    fn gap(&self, spot: Point, [first, last]: [f64; 2]) -> f64 {
        let ([x, y], [across, down]) = (towards(self.from, spot), self.along);
        let share = (x * across + y * down) / (across * across + down * down).max(0.01);
        distance(ahead(self.from, self.along, share.max(first).min(last)), spot) - self.radius
    }

    /// How deep in it a spot is during a slice of time. The view does not say how far on a wind-up
    /// is, so every slice counts a little, and the later ones more.
    fn depth(&self, spot: Point, slice: u8) -> f64 {
        let until_s = LAG_S + f64::from(slice) * SLICE_S;
        let (part, weight) = match self.lands {
            None => ([until_s - SLICE_S - LAG_S / 2.0, until_s], 1.0),
            Some(lands) => ([0.0, 1.0], f64::from(slice - 1 + 4 * u8::from(slice == lands)) / 8.0),
        };
        (MARGIN_TILES - self.gap(spot, part)).max(0.0) * weight
    }
}

/// Whether a world's fights ask for more than a sidestep.
pub(super) fn is_needed(rules: &Rules) -> bool {
    !rules.classes.is_empty() || rules.attacks.iter().any(|attack| attack.extra_shots > 0)
}

fn hazards(moment: &Moment) -> Vec<Hazard> {
    let mut hazards = Vec::new();
    let mut note = |from, along, radius, lands| {
        let hazard = Hazard { from, along, radius, lands };
        if hazards.len() < MAX_HAZARDS && hazard.gap(moment.here, [0.0, 1.0]) < NOTICE_TILES {
            hazards.push(hazard);
        }
    };
    let tiles = |units: i32| f64::from(units) / f64::from(TILE);
    let attack_named = |name: &str| moment.world.rules.attacks.iter().find(|it| it.name == name);
    for entity in moment.entities.iter().filter(|entity| !entity.friendly) {
        let from = place(entity);
        if let Some(windup) = &entity.windup
            && let Some(attack) = attack_named(&windup.attack)
        {
            let left_s = f64::from(attack.windup_ms) / 1000.0 - REACTION_S;
            let lands = Some(((left_s / SLICE_S) as u8).clamp(1, SLICES));
            for &end in &windup.ends {
                // A burst comes at whoever stands on its line, so that is to be left too.
                note(from, towards(from, end), tiles(attack.hit_radius), lands);
                if windup.shape == AttackShape::Area {
                    note(end, [0.0; 2], windup.radius, lands);
                }
            }
        } else if entity.r#type == EntityType::Projectile
            && let Some(attack) = attack_named(&entity.kind)
        {
            let heading = Heading((entity.facing / TAU * 256.0 + 256.5) as u32 as u8);
            note(from, heading.offset(attack.speed).to_tiles(), tiles(attack.hit_radius), None);
        }
    }
    hazards
}

/// The ground that the bot may use.
struct Field<'a> {
    here: Point,
    chart: &'a Chart,
    ways_out: &'a [Tile],
    hazards: Vec<Hazard>,
}

impl Field<'_> {
    /// The danger of going one way at `speed`, for at most `length`. A wall ends the walk. None if
    /// it leads off the level.
    fn danger(&self, dir: Point, speed: f64, length: f64) -> Option<f64> {
        const HOP_TILES: f64 = 0.2;
        let (mut gone, mut danger) = (0.0, 0.0);
        for slice in 1..=SLICES {
            while gone < (speed * SLICE_S * f64::from(slice)).min(length) {
                let next = tile_of(ahead(self.here, dir, gone + 2.0 * HOP_TILES));
                if self.ways_out.contains(&next) && next != tile_of(self.here) {
                    return None;
                } else if self.chart.get(next) != Cell::Free {
                    break;
                }
                gone += HOP_TILES;
            }
            let spot = ahead(self.here, dir, gone);
            danger += self.hazards.iter().fold(0.0, |sum, hazard| sum + hazard.depth(spot, slice));
        }
        Some(danger)
    }

    /// The best direction and its danger, if any beats `danger`.
    fn better_way(
        &self,
        wanted: Point,
        speed: f64,
        length: f64,
        danger: f64,
    ) -> Option<(Point, f64)> {
        let (mut best, mut least_cost) = (None, danger);
        for turn in 0..DIRECTIONS {
            let dir = unit(Heading(turn * (u8::MAX / DIRECTIONS + 1)));
            let Some(danger) = self.danger(dir, speed, length) else { continue };
            let cost = danger + DETOUR_COST * (1.0 - dir[0] * wanted[0] - dir[1] * wanted[1]);
            if cost < least_cost {
                (best, least_cost) = (Some((dir, danger)), cost);
            }
        }
        best
    }
}

/// The way to walk in place of `wanted`. It adds a dash if no walk is safe.
pub(super) fn steer(wanted: Point, moment: &mut Moment, chart: &Chart, ways_out: &[Tile]) -> Point {
    let field = Field { here: moment.here, chart, ways_out, hazards: hazards(moment) };
    let speed = moment.me.speed;
    let course = Heading::of_vector(wanted).map_or([0.0; 2], unit);
    // A bot that is on its way off the level is soon out of any danger.
    let on_course = field.danger(course, speed, f64::MAX).unwrap_or(0.0);
    if on_course == 0.0 {
        return wanted;
    }
    let standing = field.danger([0.0; 2], 0.0, 0.0).unwrap_or(0.0);
    let plain = if standing < on_course { ([0.0; 2], standing) } else { (wanted, on_course) };
    let (dir, danger) = field.better_way(course, speed, f64::MAX, plain.1).unwrap_or(plain);
    if danger > WORTH_A_DASH
        && let Some((index, dash)) = ready(moment.me).find(|(_, it)| it.kind == AbilityKind::Dash)
        && let Some((aim, _)) =
            field.better_way(course, f64::from(Dash::SPEED / TILE), dash.range, danger / 2.0)
    {
        moment.actions.push(Action::Ability { index, aim: Some(aim) });
    }
    dir
}
