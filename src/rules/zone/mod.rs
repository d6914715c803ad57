//! A level that is being played: its terrain, its entities, sight within it and its waves.

mod dormant;
mod entity;
mod placements;
mod presence;
mod reach;
mod record;
mod spawning;
mod state;
mod zones;

use super::dice::{Dice, Throw};
use super::sight::SightCache;
use super::story::Conditions;
use super::{
    Campaign, EntityId, Fov, Ground, Instance, Phase, PlacementId, Player, Pos, Seat, Seats,
    Terrain, Tile, WaveState, generate,
};
use crate::content::{Destination, Layout, LevelId, Object, Placement, World};
use crate::limits::MAX_ENTITIES;
pub use entity::{Body, Entity, Kind, Lock, Monster, Projectile, Side};
use placements::Placements;
pub use reach::REACH;
pub(super) use state::Selection;
pub use state::{Respawn, ZoneState};
pub use zones::Zones;

/// Everything but `state` and `hidden` follows from the world, the campaign's secret and the party.
#[derive(Clone, Debug)]
pub struct Zone {
    pub state: ZoneState,
    /// The entities whose `when` does not hold, in order of id.
    hidden: Vec<Entity>,
    /// With its doors as they stand.
    terrain: Terrain,
    placements: Placements,
    sight: SightCache,
    occupants: Seats,
    /// While this is false, a monster's attack need not look through the entities for a victim.
    pub(super) may_have_possessed: bool,
    /// How many entities it may have in this tick.
    capacity: usize,
    secret: [u8; 16],
}

impl Zone {
    /// A new instance of a level, with every object in its place and the first wave awaited.
    pub(super) fn new(
        level: LevelId,
        instance: Instance,
        campaign: &Campaign,
        world: &World,
    ) -> Self {
        let waves = WaveState::awaiting(0, &world.level(level).waves, campaign.tick);
        let state = ZoneState { level, instance, waves, ..ZoneState::default() };
        let mut zone = Self::unpopulated(state, campaign, world);
        let objects = zone.placements.count();
        zone.state.entities.reserve(objects);
        for index in 0..objects {
            zone.placements.place(index, &world.rules, campaign.tick, &mut zone.state.entities);
        }
        zone.state.next_id = EntityId::at(objects);
        zone.apply_doors();
        zone
    }

    /// Builds the level around `state`, whose entities the caller has yet to complete.
    fn unpopulated(state: ZoneState, campaign: &Campaign, world: &World) -> Self {
        let level = world.level(state.level);
        let (terrain, objects) = match &level.layout {
            Layout::Map(map) => (Terrain::of_map(map), map.objects.clone()),
            Layout::Generated(settings) => {
                generate::generate(settings, &world.rules, &campaign.secret, state.instance)
            }
        };
        Self {
            state,
            hidden: Vec::new(),
            terrain,
            placements: Placements::new(objects, &level.spawn_names),
            sight: SightCache::new(world.rules.player.sight_tiles),
            occupants: Seats::default(),
            may_have_possessed: true,
            capacity: MAX_ENTITIES,
            secret: campaign.secret,
        }
    }

    /// Makes the terrain agree with the door entities.
    fn apply_doors(&mut self) {
        for entity in &self.state.entities {
            match entity.body {
                Body::Door(lock) => self.terrain.set(entity.pos.tile(), Ground::door(lock.open)),
                Body::Doorway(_) => self.terrain.set(entity.pos.tile(), Ground::OpenDoor),
                _ => {}
            }
        }
        self.sight.clear();
    }

    /// Opens or closes the door at `index`, which is unlocked from then on.
    pub(super) fn set_door(&mut self, index: usize, open: bool) {
        let door = &mut self.state.entities[index];
        debug_assert!(matches!(door.body, Body::Door(_)));
        door.body = Body::Door(Lock { key: None, open });
        self.terrain.set(door.pos.tile(), Ground::door(open));
        self.sight.clear();
    }

    pub fn level(&self) -> LevelId {
        self.state.level
    }

    pub fn instance(&self) -> Instance {
        self.state.instance
    }

    pub fn phase(&self) -> Phase {
        self.state.waves.phase
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// In order of id.
    pub fn entities(&self) -> &[Entity] {
        &self.state.entities
    }

    #[inline(always)]
    pub(super) fn entity_and_terrain(&mut self, index: usize) -> (&mut Entity, &Terrain) {
        (&mut self.state.entities[index], &self.terrain)
    }

    /// The players who are on this level, placed or not.
    pub fn occupants(&self) -> Seats {
        self.occupants
    }

    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.entities().binary_search_by_key(&id, |entity| entity.id).ok()
    }

    pub(super) fn monster_mut(&mut self, id: EntityId) -> Option<&mut Monster> {
        let index = self.index_of(id)?;
        self.state.entities[index].monster_mut()
    }

    /// The possessed thing that a player rides in.
    #[inline(always)]
    pub fn steered_by(&self, player: &Player) -> Option<&Monster> {
        self.monster(player.steering?)
    }

    fn monster(&self, id: EntityId) -> Option<&Monster> {
        self.entities()[self.index_of(id)?].monster()
    }

    /// How many monsters of a wave are still against the party.
    pub fn wave_monsters(&self) -> usize {
        let monsters = self.entities().iter().filter_map(Entity::monster);
        monsters.filter(|monster| monster.in_wave && monster.possessor.is_none()).count()
    }

    /// The tiles that can be seen from `eye`.
    #[inline(always)]
    pub fn fov(&mut self, eye: Pos) -> &Fov {
        self.sight.fov(&self.terrain, eye.tile())
    }

    /// Sight is symmetric, so either end may be the eye. Where one end is a player, pass that:
    /// its field of view is in the cache already.
    #[inline(always)]
    pub(super) fn sees(&mut self, eye: Pos, thing: Pos) -> bool {
        self.fov(eye).contains(thing.tile())
    }

    pub(super) fn dice(&self, throw: Throw, origin: u32, tick: u32) -> Dice {
        Dice::new(self.secret, self.instance(), throw, origin, tick)
    }

    pub(super) fn placement(&self, id: PlacementId) -> &Placement {
        self.placements.get(id)
    }

    pub fn object(&self, id: PlacementId) -> &Object {
        &self.placement(id).object
    }

    /// While this stays the same, so does what each tile sees.
    pub fn sight_edition(&self) -> u32 {
        self.sight.edition
    }

    pub fn is_gate(&self, entity: &Entity) -> bool {
        entity.placement.is_some_and(|id| matches!(self.object(id), Object::Gate { .. }))
    }

    /// The nodes of the triggers that are on a tile now.
    pub(super) fn triggers_at(
        &self,
        tile: Tile,
        conditions: &Conditions,
    ) -> impl Iterator<Item = &str> {
        self.placements.areas_at(tile).filter_map(|id| match self.placement(id) {
            Placement { object: Object::Trigger { node }, when, .. } if conditions.hold(*when) => {
                Some(node.as_str())
            }
            _ => None,
        })
    }

    /// The warp or the exit that is on a tile now. Of several, the first in the map counts.
    fn way_out_object(&self, tile: Tile) -> Option<&Object> {
        let present = self.placements.areas_at(tile).filter(|&id| !self.is_hidden(id));
        present.map(|id| self.object(id)).find(|object| !matches!(object, Object::Trigger { .. }))
    }

    /// How many more entities it may have in this tick.
    pub(super) fn spare_entities(&self) -> usize {
        self.capacity.saturating_sub(self.entities().len())
    }

    pub(super) fn has_exit(&self) -> bool {
        self.placements.has_exit
    }

    pub(super) fn is_exit(&self, tile: Tile) -> bool {
        self.way_out_object(tile) == Some(&Object::Exit)
    }

    /// Where a tile of an open world leads, if it has a warp or an exit that is not sealed.
    pub(super) fn way_out_at(&self, tile: Tile, world: &World) -> Option<Destination> {
        let object = self.way_out_object(tile)?;
        let is_sealed = *object == Object::Exit && self.phase().seals_exits();
        world.destination_of(object, self.level()).filter(|_| !is_sealed)
    }

    /// The spawn `index`, or the first if the level has fewer.
    pub(super) fn spawn_point(&self, index: u16) -> Pos {
        let spawns = &self.placements.spawns;
        Pos::centre_of(*spawns.get(usize::from(index)).unwrap_or(&spawns[0]))
    }

    /// The spawn whose turn it is, so that players who arrive together do not stand in one place.
    pub(super) fn next_spawn(&mut self) -> Pos {
        let turn = self.take_turn(self.placements.starts.len());
        self.spawn_point(self.placements.starts[usize::from(turn)])
    }

    /// As [`Self::next_spawn`], among some of them.
    pub(super) fn next_spawn_among(&mut self, spawns: &[u16]) -> Pos {
        let turn = self.take_turn(spawns.len());
        self.spawn_point(spawns[usize::from(turn)])
    }

    fn take_turn(&mut self, spawns: usize) -> u16 {
        let turn = self.state.next_spawn % spawns as u16;
        self.state.next_spawn = turn + 1;
        turn
    }

    pub(super) fn with_occupants(mut self, occupants: Seats) -> Self {
        self.occupants = occupants;
        self.sight.size_for(occupants.len());
        self
    }

    /// Takes in a player whose position is a place here. It is not placed until its guest is ready.
    pub(super) fn add_occupant(&mut self, seat: Seat, player: &mut Player, visit: u32) {
        self.occupants.insert(seat);
        self.sight.size_for(self.occupants.len());
        player.character.level = self.level();
        player.character.instance = self.instance();
        player.visit = visit;
        player.placed = false;
        player.walking = false;
        player.steering = None;
        player.hero.end_effects();
    }

    /// Forgets a player that possesses nothing here any more, so that the seat's next holder gets
    /// no credit for its shots.
    pub(super) fn remove_occupant(&mut self, seat: Seat) {
        self.occupants.remove(seat);
        self.state.forget_in_effects(seat);
        self.sight.size_for(self.occupants.len());
        for entity in &mut self.state.entities {
            match &mut entity.body {
                Body::Monster(monster) => monster.hurt_by.remove(seat),
                Body::Projectile(projectile) if projectile.side.shooter() == Some(seat) => {
                    projectile.side = Side::Party(None);
                }
                _ => {}
            }
        }
    }
}
