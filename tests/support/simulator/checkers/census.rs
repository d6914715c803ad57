//! Counts what is on every level: those being run, the dormant ones, and those not yet entered.

use std::collections::BTreeMap;

use torchpass::content::{Layout, LevelId, Mode, Object, Placement, World};
use torchpass::formats::generator::generate;
use torchpass::rules::{Body, Instance, State};

use super::super::world::GEM;

#[derive(Default)]
pub struct Census {
    /// By kind, with those in closed chests.
    pub items: [u32; GEM.index() + 1],
    /// Without those of waves.
    pub monsters: u32,
}

/// Keeps the objects of generated levels, by the campaign's secret and the level's instance.
#[derive(Default)]
pub struct Counter(BTreeMap<([u8; 16], Instance), Vec<Placement>>);

impl Census {
    fn add_placed(&mut self, object: &Object) {
        match object {
            Object::Monster { .. } => self.monsters += 1,
            Object::Item { kind, .. } => self.items[kind.index()] += 1,
            Object::Chest { items, .. } => {
                items.iter().for_each(|kind| self.items[kind.index()] += 1)
            }
            _ => {}
        }
    }
}

impl Counter {
    pub fn count(&mut self, state: &State, world: &World) -> Census {
        let mut census = Census::default();
        for level in (0..world.levels.len()).map(LevelId::at) {
            let zone = state.zones.iter().find(|zone| zone.level == level);
            // Every instance of a generated level has as many things as any other.
            let instance = zone.map_or(Instance::NONE, |zone| zone.instance);
            let secret = state.campaign.secret;
            let objects = match &world.level(level).layout {
                Layout::Map(map) => &map.objects,
                Layout::Generated(settings) => {
                    &*self.0.entry((secret, instance)).or_insert_with(|| {
                        generate(settings, &world.rules, &secret, instance.0).objects
                    })
                }
            };
            for (index, placed) in objects.iter().enumerate() {
                let is_as_placed = zone.map_or(world.mode == Mode::Open, |zone| {
                    zone.untouched.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 1)
                });
                if is_as_placed {
                    census.add_placed(&placed.object);
                }
            }
            for entity in zone.iter().flat_map(|zone| &zone.entities) {
                match (entity.body, entity.placement) {
                    (Body::Monster(monster), _) => census.monsters += u32::from(!monster.in_wave),
                    (Body::Item(stack), _) if stack.kind <= GEM => {
                        census.items[stack.kind.index()] += 1
                    }
                    (Body::Chest(lock), Some(placement)) if !lock.open => {
                        census.add_placed(&objects[placement.index()].object);
                    }
                    _ => {}
                }
            }
        }
        census
    }
}
