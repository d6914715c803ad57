//! A game, and the order in which things happen in one of its ticks.

use std::cell::Cell;
use std::rc::Rc;

use super::story::Conditions;
use super::{
    Campaign, Event, Input, Party, Zones, combat, effects, invariants, monsters, open, players,
    requests, run, seating, spare_keys, story,
};
use crate::content::{Destination, LevelId, Mode, Rules, World};
use crate::limits::MAX_CAMPAIGN_STORY_BYTES;

#[derive(Clone, Debug)]
pub struct Game {
    pub world: Rc<World>,
    pub campaign: Campaign,
    pub party: Party,
    pub zones: Zones,
    events: Vec<Event>,
    /// As the campaign's variables have them.
    pub(super) conditions: Conditions,
}

/// The tick that is being run: its number, the world that it runs in, and its events so far.
pub(super) struct Tick<'a> {
    pub number: u32,
    pub world: &'a World,
    pub rules: &'a Rules,
    pub events: &'a mut Vec<Event>,
    /// The campaign's sum, for the rules that change it.
    pub story_bytes: u32,
    /// Where a script has sent the party of a run.
    pub party_warp: Option<Destination>,
    gave_reward: Cell<bool>,
}

impl Tick<'_> {
    /// Every rule that gives a player something to miss must call this, or a save that lacks it
    /// could replace one that has it.
    pub fn note_reward(&self) {
        self.gave_reward.set(true);
    }

    pub fn has_room_for_story(&self) -> bool {
        (self.story_bytes as usize) < MAX_CAMPAIGN_STORY_BYTES
    }

    /// Notes that something of the story has gone from one size to another.
    pub fn count_story_bytes(&mut self, before: usize, after: usize) {
        self.story_bytes =
            self.story_bytes.saturating_add(after as u32).saturating_sub(before as u32);
    }
}

impl Game {
    /// A new campaign, on the world's first level.
    pub fn new(world: Rc<World>, id: u64, secret: [u8; 16]) -> Self {
        Self::starting_on(world, Campaign::new(id, secret), Party::default(), LevelId::FIRST)
    }

    /// A game in which no level has been played yet. A run takes its party to `level`.
    pub fn starting_on(world: Rc<World>, campaign: Campaign, party: Party, level: LevelId) -> Self {
        let mut game = Self::of_parts(world, campaign, party, Zones::default());
        let Self { world, campaign, party, zones, conditions, .. } = &mut game;
        if world.mode == Mode::Run {
            run::enter_level(level, campaign, party, zones, world);
            zones.only_mut().follow(conditions, party);
        }
        game
    }

    pub(super) fn of_parts(
        world: Rc<World>,
        mut campaign: Campaign,
        party: Party,
        zones: Zones,
    ) -> Self {
        let conditions = Conditions::of(&world.story, &mut campaign.memory);
        Self { world, campaign, party, zones, events: Vec::new(), conditions }
    }

    /// The number of the latest tick.
    pub fn tick(&self) -> u32 {
        self.campaign.tick
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the latest tick built a level, which is as much work as one call should do.
    pub fn built_a_level(&self) -> bool {
        self.zones.built_at() == Some(self.tick())
    }

    /// A rough measure of what a tick costs now, in entities.
    pub fn last_tick_work(&self) -> usize {
        let entities: usize = self.zones.iter().map(|zone| zone.entities().len()).sum();
        entities + 4 * self.party.players.len()
    }

    /// Runs one tick. Inputs that make no sense are ignored, so a journal needs no checking.
    pub fn advance(&mut self, inputs: &[Input]) {
        debug_assert!(self.zones.are_built(), "a restored game is built before it is run");
        let Self { world, campaign, party, zones, events, conditions } = self;
        events.clear();
        campaign.tick += 1;
        let tick = &mut Tick {
            number: campaign.tick,
            world,
            rules: &world.rules,
            events,
            story_bytes: campaign.story_bytes,
            party_warp: None,
            gave_reward: Cell::new(false),
        };

        zones.share_capacity();
        for zone in zones.iter_mut().filter(|zone| !zone.state.effects.is_empty()) {
            if !zone.phase().is_over() {
                effects::run(zone, party, tick);
            }
        }
        for input in inputs {
            apply(input, campaign, party, zones, tick);
        }
        for zone in zones.iter_mut().filter(|zone| !zone.phase().is_over()) {
            players::run(zone, party, tick);
            monsters::run(zone, party, tick);
            combat::run_projectiles(zone, party, tick);
            spare_keys::run(zone, party, tick.number);
            zone.run_respawns(tick.rules, tick.number);
        }
        if !world.story.is_empty() {
            story::run(campaign, party, zones, conditions, tick);
        }
        seating::expire_absences(party, zones, tick);
        for zone in zones.iter_mut() {
            zone.remove_gone();
        }
        match world.mode {
            Mode::Run => run::advance(campaign, party, zones, tick),
            Mode::Open => open::advance(campaign, party, zones, tick),
        }
        for zone in zones.iter_mut() {
            zone.follow(conditions, party);
        }
        campaign.story_bytes = tick.story_bytes;
        campaign.lineage.end_tick(tick.number, tick.gave_reward.get());

        debug_assert_eq!(invariants::check(party, zones), Ok(()));
    }
}

fn apply(
    input: &Input,
    campaign: &mut Campaign,
    party: &mut Party,
    zones: &mut Zones,
    tick: &mut Tick,
) {
    match *input {
        Input::Walk(seat, heading) => party.set_course(seat, Some(heading)),
        Input::Stop(seat) => party.set_course(seat, None),
        Input::Gait(seat, gait) => {
            if let Some(player) = party.player_mut(seat) {
                player.hero.gait = gait;
            }
        }
        Input::CatchUp(seat, heading) => {
            if let (Some(player), Some(zone)) = (party.player_mut(seat), zones.of(seat)) {
                players::walk(player, heading, zone, tick.rules);
            }
        }
        Input::Report(seat, pos) => {
            if let (Some(player), Some(zone)) = (party.player_mut(seat), zones.of(seat))
                && players::report(player, pos, zone).is_err()
            {
                tick.events.push(Event::Misplaced { seat });
            }
        }
        Input::Request { seat, number, visit, request } => {
            requests::answer(seat, number, visit, request, party, zones, tick);
        }
        Input::Join(ref arrival) => seating::join(arrival, party, zones, tick),
        Input::Branch(branch) => campaign.lineage.begin_branch(branch),
        Input::Recall(ref absent) => party.recall(absent, tick.world),
        Input::Reunite(ref character) => party.reunite(character, tick.world),
        Input::Access(ref change) => campaign.access.apply(change, tick),
        Input::Place(seat) => party.place(seat),
        Input::Leave(seat) => seating::leave(seat, party, zones, tick),
        Input::NewMatch => {
            if tick.world.mode == Mode::Run {
                run::give_up(zones.only_mut(), tick.number);
            }
        }
    }
}
