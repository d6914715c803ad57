//! A teammate's priorities: stay alive, help the fallen, fight, loot, and keep with the party.
//!
//! The first person in the party leads. Bots stay with them, and leave them the exit and the first
//! pick of the loot. With no person, the first member leads: the others follow it while it is on the
//! move, explore by themselves when it is not, and take the exit if it seems to have stopped playing.
//! In an open world they leave a level only to follow it.

use super::chart::{Chart, Route, Tile, tile_of};
use super::errands::{Errands, full_slots};
use super::moment::{ARM_TILES, Moment};
use super::places::{Point, distance, nearest, place, towards};
use super::ways::Ways;
use super::{abilities, evasion, fight};
use crate::content::{LevelId, Mode, World};
use crate::script::{
    Action, EntityType, EntityView, ItemClass, MatchPhase, MatchView, NetId, PartyRow, TileChanges,
    View,
};

const STILL: Point = [0.0; 2];
const DRINK_BELOW_PERCENT: u32 = 45;
/// With more health than this, the bot takes a blow to reach a fallen friend.
const DODGE_BELOW_PERCENT: u32 = 30;
const REST_BELOW_PERCENT: u32 = 80;
/// How long after a fight the bot first tries to rest.
const CALM_MS: u64 = 3200;
/// The time between two requests, which lets the first be answered.
const REQUEST_MS: u64 = 600;
/// How long the bot waits for its items to change before it asks again. A slow line needs this long.
const CONFIRM_MS: u64 = 3000;
const STUCK_MS: u64 = 1500;
const LEADER_IDLE_MS: u64 = 8000;
/// A person may stand this long, to read or to sort a bag, before the bots look around.
const PERSON_IDLE_MS: u64 = 30_000;
/// How long a leader waits for those it has lost sight of; less than they take to give it up.
const STRAGGLER_MS: u64 = 6000;
const LEADER_AWAY_MS: u64 = 45_000;
/// After this long on a level, a known exit comes before the rest of it.
const LONGEST_STAY_MS: u64 = 150_000;
/// The bot explores until a wave is this near.
const REGROUP_S: u32 = 20;
/// A way out this near to where the leader was last seen is taken to be the one that it used.
const TAKEN_WAY_TILES: i32 = 2;
const MAX_LOCKS: usize = 64;

/// The leader's level, if that is not this player's.
fn other_level_of(leader: Option<&PartyRow>, game: &MatchView, world: &World) -> Option<LevelId> {
    let name = leader?.level_name.as_ref().filter(|&name| *name != game.level_name)?;
    let index = world.levels.iter().position(|level| level.name == *name)?;
    (world.mode == Mode::Open).then_some(LevelId::at(index))
}

/// A bot hears out what a script says to it, and makes no choice for its character.
fn reply_to(view: &View) -> Option<Action> {
    match &view.dialogue {
        Some(dialogue) if dialogue.options.is_none() => Some(Action::Choose { option: None }),
        Some(_) => Some(Action::EndTalk),
        None => view.shop.as_ref().map(|_| Action::EndTalk),
    }
}

#[derive(Debug, Default)]
pub(super) struct Teammate {
    me: NetId,
    chart: Chart,
    /// Empty in a run.
    ways: Ways,
    /// The level that the leader is on, if that is another.
    leader_level: Option<LevelId>,
    errands: Errands,
    entered_ms: u64,
    /// Where the bot came in or stopped exploring. It meets waves there, unless it has a leader.
    post: Tile,
    /// Its place among the followers, from 0.
    rank: usize,
    sees_leader: bool,
    follows_a_person: bool,
    /// A run's exit, once it has been seen.
    exit: Option<Tile>,
    /// Locked doors, with how many keys the bot had when it last failed to open each.
    locks: Vec<(Tile, usize)>,
    /// Where the leader was last seen, and when it was last seen to move.
    leader: Option<Tile>,
    leader_moved_ms: u64,
    /// Set while the leader has too few of the party in sight: when it stops waiting for them.
    waits_until_ms: Option<u64>,
    request_at_ms: u64,
    /// The slots that were full at the last request about items, and when it counts as lost.
    unconfirmed: (u32, u64),
    fought_ms: u64,
    moved: (Point, u64),
}

impl Teammate {
    pub fn new(me: NetId, now_ms: u64) -> Self {
        Self { me, entered_ms: now_ms, leader_moved_ms: now_ms, ..Self::default() }
    }

    /// `random_dir` is where it goes if it is stuck.
    pub fn think(
        &mut self,
        view: &View,
        world: &World,
        tiles: &dyn Fn(u32) -> TileChanges,
        random_dir: Point,
        now_ms: u64,
    ) -> Vec<Action> {
        let (Some(me), Some(entities), Some(game)) = (&view.me, &view.entities, &view.r#match)
        else {
            return Vec::new();
        };
        if self.chart.update(tiles) {
            let (chart, ways) = (std::mem::take(&mut self.chart), std::mem::take(&mut self.ways));
            *self = Self { chart, ways, ..Self::new(self.me, now_ms) };
            if world.mode == Mode::Open {
                self.ways.enter(LevelId(game.level), world);
            }
            self.post = tile_of([me.x, me.y]);
        }
        let mut moment =
            Moment { me, world, here: [me.x, me.y], entities, now_ms, actions: Vec::new() };
        let person = view.party.iter().find(|row| !row.autopilot && row.net_id != self.me);
        self.follows_a_person = person.is_some();
        let leader_row = person.or(view.party.first());
        let leader = leader_row.map(|row| row.net_id).filter(|&first| first != self.me);
        let mut followers = view.party.iter().filter(|row| Some(row.net_id) != leader);
        self.rank = leader.and(followers.position(|row| row.net_id == self.me)).unwrap_or(0);
        self.take_note(&moment, leader);
        self.leader_level = other_level_of(leader_row, game, world).filter(|_| !self.sees_leader);
        if let Some(net_id) = leader.filter(|_| me.can_join_friend && self.leader_level.is_some()) {
            self.request(&mut moment, Action::JoinFriend { net_id });
        }
        let company = entities.iter().filter(|it| it.r#type == EntityType::Player).count();
        self.waits_until_ms = (leader.is_none() && company < view.party.len().min(4) / 2)
            .then(|| self.waits_until_ms.unwrap_or(now_ms + STRAGGLER_MS));
        let is_able =
            view.ready && !me.down && !matches!(game.phase, MatchPhase::Victory | MatchPhase::Wipe);
        if let Some(reply) = reply_to(view).filter(|_| is_able) {
            self.request(&mut moment, reply);
        }
        let dir = if is_able { self.decide(&mut moment, game, leader.is_some()) } else { None };
        if dir.is_none() || distance(self.moved.0, moment.here) > 0.5 {
            self.moved = (moment.here, now_ms);
        }
        let is_stuck = now_ms > self.moved.1 + STUCK_MS && me.speed > 0.0;
        let mut dir = if is_stuck { random_dir } else { dir.unwrap_or(STILL) };
        if is_able && evasion::is_needed(&world.rules) {
            dir = evasion::steer(dir, &mut moment, &self.chart, &self.ways_out());
        }
        moment.actions.push(Action::Move { dir });
        moment.actions
    }

    fn take_note(&mut self, moment: &Moment, leader: Option<NetId>) {
        self.errands.take_note(moment, leader.filter(|_| self.follows_a_person));
        self.sees_leader = false;
        for entity in moment.entities {
            if entity.r#type == EntityType::Exit && moment.world.mode == Mode::Open {
                self.ways.see_exit(tile_of(place(entity)), moment.world);
            } else if entity.r#type == EntityType::Exit {
                self.exit = Some(tile_of(place(entity)));
            } else if entity.open == Some(true) {
                self.locks.retain(|lock| lock.0 != tile_of(place(entity)));
            } else if entity.gate {
                // No number of keys opens it.
                let lock = (tile_of(place(entity)), usize::MAX);
                if self.locks.len() < MAX_LOCKS && !self.locks.contains(&lock) {
                    self.locks.push(lock);
                }
            } else if leader.is_some() && (entity.net_id == leader || entity.possessor == leader) {
                self.leader = Some(tile_of(place(entity)));
                self.sees_leader = true;
                if entity.moving {
                    self.leader_moved_ms = moment.now_ms;
                }
            }
        }
    }

    /// Makes a request, unless the last one is still fresh. True if it did.
    fn request(&mut self, moment: &mut Moment, action: Action) -> bool {
        let moves_items = !matches!(
            action,
            Action::Choose { .. }
                | Action::EndTalk
                | Action::Open { .. }
                | Action::Revive { .. }
                | Action::Rest
                | Action::JoinFriend { .. }
        );
        let slots = full_slots(moment.me);
        let is_waiting = slots == self.unconfirmed.0 && moment.now_ms < self.unconfirmed.1;
        let is_due = moment.now_ms >= self.request_at_ms && !(moves_items && is_waiting);
        if is_due {
            if moves_items {
                self.unconfirmed = (slots, moment.now_ms + CONFIRM_MS);
            }
            self.request_at_ms = moment.now_ms + REQUEST_MS;
            moment.actions.push(action);
        }
        is_due
    }

    /// Adds this thought's requests, and returns the way to walk.
    fn decide(&mut self, moment: &mut Moment, game: &MatchView, follows: bool) -> Option<Point> {
        let (me, here) = (moment.me, moment.here);
        let health_percent = me.hp * 100 / me.max_hp.max(1);
        let potion = me.items.iter().find(|item| item.class == ItemClass::Potion && !item.quest);
        if let Some(potion) = potion.filter(|_| health_percent < DRINK_BELOW_PERCENT) {
            self.request(moment, Action::Use { slot: potion.slot });
        }
        let person = self.leader.filter(|_| self.is_escort(moment));
        let person = person.map(|(x, y)| [f64::from(x) + 0.5, f64::from(y) + 0.5]);
        let foe = fight::choose_foe(moment, game.phase == MatchPhase::Fighting, person);
        abilities::use_one(moment, foe);
        if let Some(foe) = foe {
            fight::attack(moment, foe);
        }
        let sidesteps = !evasion::is_needed(&moment.world.rules);
        let dodge = if sidesteps { fight::dodge(moment, &self.chart) } else { None };
        if let Some(fallen) = nearest(moment.entities, here, &|it| it.down) {
            if distance(here, place(fallen)) <= ARM_TILES {
                self.request(moment, Action::Revive { entity: fallen.id });
            } else if dodge.is_none() || health_percent >= DODGE_BELOW_PERCENT {
                return self.approach(moment, fallen);
            }
        }
        if dodge.is_some() {
            return dodge;
        }
        // It fights on its way after the leader, but stays only for a wave that seals an exit.
        if let Some(level) = self.leader_level
            && let Some(dir) = self.follow_leader_to(level, moment, game)
        {
            return Some(dir);
        }
        if let Some(friend) = abilities::patient(moment) {
            return self.approach(moment, friend);
        }
        if let Some(foe) = foe {
            self.fought_ms = moment.now_ms;
            let is_far = distance(here, place(foe)) > me.attack.range * 0.8;
            return if is_far {
                self.approach(moment, foe)
            } else {
                fight::keep_away(moment, foe, &self.chart)
            };
        }
        let is_calm = moment.now_ms >= self.fought_ms + CALM_MS;
        if me.resting || (is_calm && health_percent < REST_BELOW_PERCENT) {
            if !me.resting {
                self.request(moment, Action::Rest);
            }
            return None;
        }
        self.run_errand(moment).unwrap_or_else(|| self.travel(moment, game, follows))
    }

    /// In an open world there is always more to find, so a bot with a person in sight neither
    /// wanders off nor picks fights of its own.
    fn is_escort(&self, moment: &Moment) -> bool {
        self.follows_a_person && self.sees_leader && moment.world.mode == Mode::Open
    }

    /// The way to walk for the nearest errand, if there is one.
    fn run_errand(&mut self, moment: &mut Moment) -> Option<Option<Point>> {
        let (spot, action) = self.errands.next(moment)?;
        let dir = action.is_none().then(|| self.walk_to(moment, tile_of(spot))).flatten();
        if dir.is_none() && action.is_none_or(|action| self.request(moment, action)) {
            self.errands.count_attempt(spot);
        }
        Some(dir)
    }

    fn travel(&mut self, moment: &mut Moment, game: &MatchView, follows: bool) -> Option<Point> {
        let leader_idle_ms = moment.now_ms - self.leader_moved_ms;
        let is_calm = game.phase == MatchPhase::Exploring
            || (game.phase == MatchPhase::Waiting && game.seconds_left > REGROUP_S);
        if is_calm {
            self.post = tile_of(moment.here);
        }
        // A person who stands still is waited for, and one who has been lost is looked for.
        let is_beside_a_person = self.follows_a_person && self.sees_leader;
        let is_led = self.is_escort(moment)
            || leader_idle_ms < if is_beside_a_person { PERSON_IDLE_MS } else { LEADER_IDLE_MS };
        let leader = self.leader.filter(|_| follows && (is_led || !is_calm));
        if leader.is_some() || !is_calm {
            let goal = match leader {
                Some(leader) if self.sees_leader => {
                    self.chart.place_beside(leader, self.rank, &self.ways_out())
                }
                _ => leader.unwrap_or(self.post),
            };
            return if tile_of(moment.here) == goal { None } else { self.walk_to(moment, goal) };
        }
        if self.waits_until_ms.is_some_and(|until_ms| moment.now_ms < until_ms) {
            return None;
        }
        if moment.world.mode == Mode::Open {
            return self.roam(moment, follows);
        }
        let exit = self
            .exit
            .filter(|_| !follows || (!self.follows_a_person && leader_idle_ms > LEADER_AWAY_MS));
        let is_late = exit.is_some() && moment.now_ms > self.entered_ms + LONGEST_STAY_MS;
        let leave = |bot: &mut Self, moment: &mut Moment| bot.walk_to(moment, exit?);
        // An exit that was glimpsed through a gap may have no known way to it yet.
        if is_late && let Some(dir) = leave(self, moment) {
            return Some(dir);
        }
        self.explore(moment).or_else(|| leave(self, moment))
    }

    /// Explores a level of an open world. A leader then goes on to another.
    fn roam(&mut self, moment: &mut Moment, follows: bool) -> Option<Point> {
        let onward = if follows { Vec::new() } else { self.ways.onward() };
        if moment.now_ms > self.entered_ms + LONGEST_STAY_MS
            && let Some(dir) = self.leave_by(&onward, moment)
        {
            return Some(dir);
        }
        self.explore(moment).or_else(|| self.leave_by(&onward, moment))
    }

    /// The way to walk after a leader who is on another level.
    fn follow_leader_to(
        &mut self,
        level: LevelId,
        moment: &mut Moment,
        game: &MatchView,
    ) -> Option<Point> {
        let is_sealed =
            |tile: &Tile| moment.entities.iter().any(|it| it.locked && tile_of(place(it)) == *tile);
        let mut ways = self.ways.towards(level, moment.world);
        ways.retain(|tile| !is_sealed(tile));
        if ways.is_empty() {
            return if game.phase == MatchPhase::Exploring { self.explore(moment) } else { None };
        }
        // Two ways to one level may end far apart, so it takes the one that the leader took.
        let is_by_leader = |&(x, y): &Tile| {
            self.leader
                .is_some_and(|seen| (seen.0 - x).abs().max((seen.1 - y).abs()) <= TAKEN_WAY_TILES)
        };
        let taken: Vec<Tile> = ways.iter().copied().filter(is_by_leader).collect();
        self.leave_by(&taken, moment).or_else(|| self.leave_by(&ways, moment))
    }

    /// Makes for the nearest of some ways out. One that it stands on it must first step off.
    fn leave_by(&mut self, ways: &[Tile], moment: &mut Moment) -> Option<Point> {
        if ways.is_empty() {
            return None;
        }
        let mut avoided = self.ways_out();
        if ways.contains(&tile_of(moment.here)) {
            if moment.entities.iter().all(|it| it.r#type != EntityType::Exit) {
                self.ways.miss_exit(moment.world);
            }
            let has_arrived_on_it = moment.now_ms < self.entered_ms + STUCK_MS;
            if !has_arrived_on_it && moment.now_ms < self.moved.1 + STUCK_MS {
                // The owner is about to take it through.
                return Some(STILL);
            }
            let route = Route { avoided: Vec::new(), crosses_unexplored: false };
            return self.walk(moment, route, &|_, tile| !avoided.contains(&tile));
        }
        avoided.retain(|tile| !ways.contains(tile));
        let route = Route { avoided, crosses_unexplored: true };
        self.walk(moment, route, &|_, tile| ways.contains(&tile))
    }

    fn explore(&mut self, moment: &mut Moment) -> Option<Point> {
        let route = Route { avoided: self.ways_out(), crosses_unexplored: false };
        self.walk(moment, route, &Chart::borders_unexplored)
    }

    /// The tiles that would take it off this level.
    fn ways_out(&self) -> Vec<Tile> {
        self.ways.tiles().chain(self.exit).collect()
    }

    /// Goes to someone in sight, straight at it if the chart has no way there.
    fn approach(&mut self, moment: &mut Moment, entity: &EntityView) -> Option<Point> {
        self.walk_to(moment, tile_of(place(entity))).or(Some(towards(moment.here, place(entity))))
    }

    fn walk_to(&mut self, moment: &mut Moment, goal: Tile) -> Option<Point> {
        let mut avoided = self.ways_out();
        // In an open world the leader's place or a foe's is no reason to leave the level.
        if moment.world.mode == Mode::Run {
            avoided.retain(|&tile| tile != goal);
        }
        self.walk(moment, Route { avoided, crosses_unexplored: false }, &|_, tile| tile == goal)
    }

    /// Finds the way to a goal, and opens any door that is in it.
    fn walk(
        &mut self,
        moment: &mut Moment,
        mut route: Route,
        is_goal: &dyn Fn(&Chart, Tile) -> bool,
    ) -> Option<Point> {
        let keys = moment.me.items.iter().filter(|item| item.class == ItemClass::Key).count();
        self.locks.retain(|lock| lock.1 >= keys);
        route.avoided.extend(self.locks.iter().map(|lock| lock.0));
        let dir = self.chart.direction(moment.here, &route, is_goal)?;
        let ahead = tile_of([moment.here[0] + dir[0], moment.here[1] + dir[1]]);
        let is_in_the_way = |it: &EntityView| {
            it.r#type == EntityType::Door && it.open == Some(false) && tile_of(place(it)) == ahead
        };
        if let Some(door) = nearest(moment.entities, moment.here, &is_in_the_way)
            && distance(moment.here, place(door)) < ARM_TILES
            && self.request(moment, Action::Open { entity: door.id })
            && door.locked
            && self.locks.len() < MAX_LOCKS
        {
            self.locks.push((ahead, keys));
        }
        Some(dir)
    }
}
