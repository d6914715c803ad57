//! Choosing a class, and changing it.

use super::{Hero, Outcome, Player, Refusal, Tick, Zone};
use crate::content::{ClassId, Purpose, World};
use crate::script::{Hand, Slot};

impl Player {
    /// Whether it may change class, provided that it sees no monster. The first choice is free.
    pub fn is_in_safe_place(&self, world: &World, tick: u32) -> bool {
        !self.is_in_combat(&world.rules, tick)
            && (world.level(self.character.level).is_safe
                || !world.levels.iter().any(|level| level.is_safe))
    }
}

/// Only those in sight count, or a refusal would tell of what is behind a wall.
fn sees_a_monster(player: &Player, zone: &mut Zone, tick: &Tick) -> bool {
    let fov = *zone.fov(player.pos());
    zone.entities().iter().any(|entity| {
        entity.monster().is_some_and(|monster| monster.is_hostile(tick.rules))
            && fov.contains(entity.pos.tile())
    })
}

/// A change gains nothing: gear comes once for each class, hp keeps its share of the maximum, and
/// the new abilities wait for the longest of the old ones' cooldowns.
pub(super) fn choose(player: &mut Player, id: ClassId, zone: &mut Zone, tick: &Tick) -> Outcome {
    let rules = tick.rules;
    let class = rules.known_class(Some(id)).ok_or(Refusal::NoSuchClass)?;
    let mut sheet = player.character.sheet;
    if sheet.class == Some(id) {
        return Ok(());
    }
    if sheet.class.is_some()
        && (!player.is_in_safe_place(tick.world, tick.number) || sees_a_monster(player, zone, tick))
    {
        return Err(Refusal::NotSafe);
    }
    if sheet.outfitted >> id.0 & 1 == 0 && !sheet.items.add_all(&class.items, rules) {
        return Err(Refusal::BagFull);
    }
    let is_weapon = |entry: &&(_, _)| matches!(rules.item(entry.0).purpose, Purpose::Weapon(_));
    let weapon = class.items.iter().find(is_weapon);
    if let Some(slot) = weapon.and_then(|&(kind, _)| sheet.items.slot_of(kind)) {
        sheet.items.exchange(slot, Slot::Hand(Hand::Right), rules)?;
    }
    sheet.class = Some(id);
    sheet.outfitted |= 1 << id.0;

    let character = &mut player.character;
    let max_hp_before = u32::from(character.max_hp(rules));
    character.sheet = sheet;
    character.lost_class = None;
    let max_hp = u32::from(character.max_hp(rules));
    character.hp = (u32::from(character.hp) * max_hp / max_hp_before).max(1).min(max_hp) as u16;
    player.hero.ready_at = Hero::ready_from(player.hero.all_ready_at()).ready_at;
    tick.note_reward();
    Ok(())
}
