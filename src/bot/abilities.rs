//! When a bot heals, shields, taunts or makes a special attack. `evasion` decides when it dashes.

use super::fight::is_foe;
use super::moment::Moment;
use super::places::{Point, distance, nearest, place, towards};
use crate::content::EffectKind;
use crate::script::{AbilityKind, AbilityView, Action, EffectName, EntityType, EntityView, MeView};

const HEAL_BELOW_PERCENT: u32 = 70;
/// A healer leaves its place in a fight for a friend who has less than this.
const RESCUE_BELOW_PERCENT: u32 = 50;
const TAUNT_ABOVE_PERCENT: u32 = 35;
/// A foe this near to someone is about to hit them.
const MELEE_TILES: f64 = 2.5;
/// Things have moved a little by the time that the owner hears, so the bot counts on less range.
const SURE_SHARE_OF_RANGE: f64 = 0.9;

/// Each ability that can be used now, with its index.
pub(super) fn ready(me: &MeView) -> impl Iterator<Item = (u8, &AbilityView)> {
    let is_held =
        has(me.effects.as_deref(), EffectName::Stun) || me.possessions.iter().any(|it| it.steering);
    let abilities = me.abilities.as_deref().filter(|_| !is_held).unwrap_or_default();
    (0..).zip(abilities).filter(|(_, it)| it.unlocked && it.cooldown_ms == 0)
}

fn has(effects: Option<&[EffectName]>, effect: EffectName) -> bool {
    effects.unwrap_or_default().contains(&effect)
}

fn is_standing_friend(entity: &EntityView) -> bool {
    entity.r#type == EntityType::Player && !entity.down
}

fn is_hurt_friend(entity: &EntityView, below_percent: u32) -> bool {
    is_standing_friend(entity)
        && entity.hp.unwrap_or(0) * 100 < entity.max_hp.unwrap_or(0) * below_percent
}

/// Someone to walk to, because a heal is ready and does not reach them.
pub(super) fn patient<'a>(moment: &Moment<'a>) -> Option<&'a EntityView> {
    let (_, heal) =
        ready(moment.me).find(|(_, it)| it.kind == AbilityKind::Heal && it.range > 0.0)?;
    let friend =
        nearest(moment.entities, moment.here, &|it| is_hurt_friend(it, RESCUE_BELOW_PERCENT))?;
    (distance(moment.here, place(friend)) > heal.range * SURE_SHARE_OF_RANGE).then_some(friend)
}

/// Uses the first ability that would do some good. `foe` is the one that the bot is fighting.
pub(super) fn use_one(moment: &mut Moment, foe: Option<&EntityView>) {
    let aim = foe.map(|foe| towards(moment.here, place(foe)));
    if let Some((index, _)) = ready(moment.me).find(|(_, it)| is_of_use(it, foe, moment)) {
        moment.actions.push(Action::Ability { index, aim });
    }
}

fn is_of_use(ability: &AbilityView, foe: Option<&EntityView>, moment: &Moment) -> bool {
    let (me, here) = (moment.me, moment.here);
    let reaches = |it: &EntityView| distance(here, place(it)) < ability.range * SURE_SHARE_OF_RANGE;
    let any_in_reach = |wanted: &dyn Fn(&EntityView) -> bool| {
        moment.entities.iter().any(|it| wanted(it) && reaches(it))
    };
    let health_percent = me.hp * 100 / me.max_hp.max(1);
    match ability.kind {
        AbilityKind::Attack => foe.is_some_and(reaches),
        AbilityKind::Heal => {
            health_percent < HEAL_BELOW_PERCENT
                || any_in_reach(&|it| is_hurt_friend(it, HEAL_BELOW_PERCENT))
        }
        AbilityKind::Shield => {
            (me.shield.is_none() && is_threatened(here, moment))
                || any_in_reach(&|it| {
                    is_standing_friend(it)
                        && !has(it.effects.as_deref(), EffectName::Shield)
                        && is_threatened(place(it), moment)
                })
        }
        AbilityKind::Taunt => {
            health_percent > TAUNT_ABOVE_PERCENT
                && any_in_reach(&|it| is_worth_taunting(it, moment))
        }
        AbilityKind::Dash => false,
    }
}

fn is_threatened(spot: Point, moment: &Moment) -> bool {
    moment.entities.iter().any(|it| {
        let is_near = distance(spot, place(it)) < MELEE_TILES;
        let is_shot = it.r#type == EntityType::Projectile && !it.friendly;
        (is_near && is_shot) || (is_foe(it) && (is_near || (it.boss && it.winding_up)))
    })
}

/// A monster goes for whoever is nearest. A boss is held in any case, since that can change.
fn is_worth_taunting(foe: &EntityView, moment: &Moment) -> bool {
    let is_immune = || {
        let mut kinds = moment.world.rules.monsters.iter();
        kinds.any(|kind| kind.name == foe.kind && kind.immunities & EffectKind::Taunt.bit() != 0)
    };
    let has_other_prey = |friend: &EntityView| {
        foe.boss || distance(place(foe), place(friend)) < distance(place(foe), moment.here)
    };
    is_foe(foe)
        && !has(foe.effects.as_deref(), EffectName::Taunt)
        && nearest(moment.entities, place(foe), &is_standing_friend).is_some_and(has_other_prey)
        && !is_immune()
}
