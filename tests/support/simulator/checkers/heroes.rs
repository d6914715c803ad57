//! A class's gear is given once, a cooldown is never cut short, what a hero or a monster shows is
//! what it is under, and no dash or push leaves anyone in a wall.

use std::collections::BTreeSet;

use torchpass::content::Layout;
use torchpass::rules::{Who, ZoneState};

use super::super::heroes::BADGE;
use super::{Checker, Scene, State, Verdict, ensure};

#[derive(Default)]
pub struct Heroes {
    /// The users who have had a stand-in, which may have had gear of its own.
    merged: BTreeSet<Option<String>>,
}

/// Whether each of these kinds of effect is listed, and so will end.
fn are_listed(kinds: u8, who: Who, zone: &ZoneState) -> bool {
    let listed = zone.effects.iter().filter(|effect| effect.on == who);
    kinds & !listed.fold(0, |bits, effect| bits | effect.kind.bit()) == 0
}

impl Checker for Heroes {
    fn name(&self) -> &'static str {
        "heroes"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        let Some(badge) = scene.world.rules.item_named(BADGE) else { return Ok(()) };
        let tick = after.tick();
        let stand_ins = after.party.characters().filter(|it| it.is_stand_in);
        self.merged.extend(stand_ins.map(|it| it.user_id.clone()));
        for character in after.party.characters().filter(|it| !self.merged.contains(&it.user_id)) {
            let (has, due) =
                (character.sheet.items.count(badge), character.sheet.outfitted.count_ones());
            ensure!(has == due, "{:?} has the gear of {has} classes, not {due}", character.user_id);
        }
        for (seat, player) in after.party.seated() {
            let (who, level) = (player.net_id, player.character.level);
            if let Some(earlier) =
                before.party.player(seat).filter(|it| it.incarnation == player.incarnation)
            {
                let mut pairs = earlier.hero.ready_at.into_iter().zip(player.hero.ready_at);
                ensure!(
                    pairs.all(|(was, is)| is >= was || was <= tick),
                    "a cooldown of #{who} was cut at {tick}"
                );
            }
            let zone = after.zones.iter().find(|zone| zone.level == level);
            let Some(zone) = zone.filter(|_| player.placed) else { continue };
            let kinds = player.hero.status.kinds;
            ensure!(
                are_listed(kinds, Who::Player(seat), zone),
                "#{who} is stuck with {kinds:b} at {tick}"
            );
            if let Layout::Map(map) = &scene.world.level(level).layout {
                let (x, y) = player.pos().tile();
                ensure!(!map.is_solid(x as u16, y as u16), "#{who} is in a wall at {tick}");
            }
        }
        for zone in &after.zones {
            for entity in &zone.entities {
                let kinds = entity.monster().map_or(0, |monster| monster.status.kinds);
                ensure!(
                    are_listed(kinds, Who::Entity(entity.id), zone),
                    "a monster is stuck with {kinds:b} at {tick}"
                );
            }
        }
        Ok(())
    }
}
