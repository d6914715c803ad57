//! Choosing a foe, hitting it, and getting out of its way.

use super::chart::{Cell, Chart, tile_of};
use super::moment::Moment;
use super::places::{Point, distance, nearest, place, towards};
use crate::script::{Action, EntityType, EntityView};

/// Outside a wave, a monster further off than this is left alone.
const NOTICE_TILES: f64 = 8.0;
/// A weapon with a longer range than this is used from a distance.
const MELEE_TILES: f64 = 3.0;
/// The bot backs off from a boss's area attack inside this, and sidesteps anything else.
const BOSS_TILES: f64 = 5.0;
const PROJECTILE_TILES: f64 = 4.0;

pub(super) fn is_foe(entity: &EntityView) -> bool {
    entity.r#type == EntityType::Monster && !entity.friendly
}

/// `person` is where the one that the bot follows is, if it must not stray from them.
pub(super) fn choose_foe<'a>(
    moment: &Moment<'a>,
    in_a_wave: bool,
    person: Option<Point>,
) -> Option<&'a EntityView> {
    let is_its_business = |it: &EntityView| {
        let range = distance(moment.here, place(it));
        let is_near = |spot| range < MELEE_TILES || distance(spot, place(it)) < NOTICE_TILES;
        is_foe(it) && (in_a_wave || person.map_or(range < NOTICE_TILES, is_near))
    };
    nearest(moment.entities, moment.here, &is_its_business)
}

pub(super) fn attack(moment: &mut Moment, foe: &EntityView) {
    let attack = &moment.me.attack;
    if attack.cooldown < 0.2
        && distance(moment.here, place(foe)) <= attack.range + attack.radius / 2.0
    {
        moment.actions.push(Action::Attack { aim: Some(towards(moment.here, place(foe))) });
    }
}

/// The first of the directions that does not lead straight into a wall.
fn first_free(here: Point, directions: [Point; 3], chart: &Chart) -> Option<Point> {
    directions.into_iter().find(|&dir| {
        let length = distance([0.0; 2], dir).max(0.01);
        chart.get(tile_of([here[0] + dir[0] / length, here[1] + dir[1] / length])) == Cell::Free
    })
}

fn back_off(here: Point, threat: Point, chart: &Chart) -> Option<Point> {
    let [x, y] = towards(threat, here);
    first_free(here, [[x, y], [-y, x], [y, -x]], chart)
}

pub(super) fn dodge(moment: &Moment, chart: &Chart) -> Option<Point> {
    let here = moment.here;
    let is_threat = |it: &EntityView| match distance(here, place(it)) {
        _ if it.friendly => false,
        range if it.r#type == EntityType::Projectile => range < PROJECTILE_TILES,
        range => it.winding_up && (it.boss || range > MELEE_TILES) && range < BOSS_TILES + 1.0,
    };
    let threat = nearest(moment.entities, here, &is_threat)?;
    let [x, y] = towards(place(threat), here);
    if threat.boss && threat.blast.is_some() && distance(here, place(threat)) < BOSS_TILES {
        back_off(here, place(threat), chart)
    } else {
        first_free(here, [[-y, x], [y, -x], [x, y]], chart)
    }
}

pub(super) fn keep_away(moment: &Moment, foe: &EntityView, chart: &Chart) -> Option<Point> {
    let is_crowded =
        moment.me.attack.range > MELEE_TILES && distance(moment.here, place(foe)) < MELEE_TILES;
    is_crowded.then(|| back_off(moment.here, place(foe), chart)).flatten()
}
