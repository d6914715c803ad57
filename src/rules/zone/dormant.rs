//! The levels of an open world that nobody is on. Each is kept as its changes, and is not run.

use super::spawning::on_wire_grid;
use super::{Body, Entity, Monster, Selection, Zone, ZoneState};
use crate::content::{ItemId, LevelId, Rules};
use crate::limits::{MAX_ENTITIES, MAX_SAVED_THINGS};
use crate::rules::{Pos, Stack, Who};

/// The one that has been empty longest comes first.
#[derive(Clone, Debug, Default)]
pub(super) struct Dormant(Vec<ZoneState>);

fn things_in(state: &ZoneState) -> usize {
    state.entities.len() + state.respawns.len()
}

fn is_litter(entity: &Entity, rules: &Rules) -> bool {
    matches!(entity.body, Body::Item(stack) if !rules.item(stack.kind).is_quest)
        && entity.placement.is_none()
}

impl Dormant {
    pub fn new(states: Vec<ZoneState>) -> Self {
        Self(states)
    }

    pub fn states(&self) -> &[ZoneState] {
        &self.0
    }

    pub fn push(&mut self, state: ZoneState, rules: &Rules) {
        debug_assert!(state.empty_since.is_some());
        self.0.push(state);
        self.keep_within_bound(rules);
    }

    pub fn take(&mut self, level: LevelId) -> Option<ZoneState> {
        let index = self.0.iter().position(|state| state.level == level)?;
        Some(self.0.remove(index))
    }

    pub fn get_mut(&mut self, level: LevelId) -> Option<&mut ZoneState> {
        self.0.iter_mut().find(|state| state.level == level)
    }

    /// Forgets litter, and then whole levels, beginning with the one that has been empty longest.
    pub fn keep_within_bound(&mut self, rules: &Rules) {
        let mut excess =
            self.0.iter().map(things_in).sum::<usize>().saturating_sub(MAX_SAVED_THINGS);
        if excess == 0 {
            return;
        }
        for state in &mut self.0 {
            state.entities.retain(|entity| {
                let is_forgotten = excess > 0 && is_litter(entity, rules);
                excess -= usize::from(is_forgotten);
                !is_forgotten
            });
            state.entities.shrink_to_fit();
        }
        self.0.retain(|state| {
            let is_forgotten = excess > 0 && things_in(state) > 0;
            excess = excess.saturating_sub(things_in(state));
            !is_forgotten
        });
    }
}

impl Selection<'_> {
    /// Counts as untouched each placed monster that has only wandered. The state must be packed.
    pub fn send_wanderers_home(&mut self, rules: &Rules) {
        self.leave_out(|entity| {
            let index = entity.id.index();
            let is_first_life = entity.placement.is_some_and(|id| id.index() == index);
            (is_first_life && has_only_wandered(entity.monster()?, rules)).then_some(index)
        });
    }
}

impl ZoneState {
    /// Puts items on the ground in one heap, since a dormant level has no terrain to spread them on.
    pub(super) fn heap(&mut self, pos: Pos, items: &[(ItemId, u32)]) {
        let room = MAX_ENTITIES.saturating_sub(self.entities.len());
        for &(kind, count) in items.iter().take(room) {
            let (id, pos) = (self.next_id, on_wire_grid(pos));
            let body = Body::Item(Stack { kind, count: count as u16 });
            self.entities.push(Entity { id, pos, placement: None, body });
            self.next_id.0 += 1;
        }
    }
}

impl Zone {
    /// What is kept of a level once its last player has left.
    pub(super) fn into_dormant(self, rules: &Rules, tick: u32) -> ZoneState {
        debug_assert!(self.occupants.is_empty());
        let (mut state, placements) = (self.whole().into_state(), self.placements);
        for effect in std::mem::take(&mut state.effects) {
            let index = state.entities.binary_search_by_key(&effect.on, |it| Who::Entity(it.id));
            if let Some(monster) = index.ok().and_then(|index| state.entities[index].monster_mut())
            {
                monster.status = Default::default();
            }
        }
        let mut untouched = vec![0; placements.count().div_ceil(8)];
        state.entities.retain(|entity| {
            let Some(index) = entity.placement.map(|id| id.index()) else {
                return !matches!(entity.body, Body::Projectile(_));
            };
            let placed = placements.entity(index, rules, tick);
            let is_untouched = placed.is_some_and(|placed| is_as_good_as(entity, &placed, rules));
            if is_untouched {
                untouched[index / 8] |= 1 << (index % 8);
            }
            !is_untouched
        });
        state.entities.shrink_to_fit();
        ZoneState { untouched, empty_since: Some(tick), ..state }
    }
}

#[inline(always)]
fn has_only_wandered(monster: &Monster, rules: &Rules) -> bool {
    monster.hp == monster.max_hp && monster.last_saw.is_none() && monster.is_hostile(rules)
}

/// Whether nobody would miss an entity if `placed` took its place. A monster that has only
/// wandered goes back to where it started.
fn is_as_good_as(entity: &Entity, placed: &Entity, rules: &Rules) -> bool {
    match &entity.body {
        Body::Monster(monster) => {
            has_only_wandered(monster, rules)
                || (monster.hp == monster.max_hp && entity.pos == placed.pos)
        }
        Body::Talker(_) => true,
        body => *body == placed.body,
    }
}
