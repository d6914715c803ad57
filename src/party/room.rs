//! What a player holds whether it is the owner or a guest.

use std::mem;
use std::ops::RangeInclusive;

use rand::Rng;

use super::campaign::Campaign;
use super::member::{Character, Member};
use crate::limits::MAX_PARTY;
use crate::script::mutes::Mutes;
use crate::script::{
    ChatScope, Effects, Error, Event, NetId, PartyRow, StartOptions, roster::Roster,
};

pub(super) const ATTACK_XP: RangeInclusive<u32> = 10..=25;

pub(super) struct Room {
    pub roster: Roster,
    /// The party itself on the owner, and its last STATE on a guest.
    pub members: Vec<Member>,
    /// The last thing that happened, for the status label.
    pub status: String,
    pub campaign: Option<Campaign>,
    /// The xp of this player's saved character, until an owner has given it a row.
    brought_xp: u64,
    pub muted: Mutes,
    /// Draws the xp for an attack.
    pub roll: Box<dyn FnMut() -> u32 + Send>,
}

impl Room {
    pub fn open(options: &StartOptions, out: &mut Effects) -> Result<Self, Error> {
        let mut rng = options.rng();
        let campaign_id = rng.next_u64();
        let campaign =
            options.persist.then(|| Campaign::open(options.save.as_deref(), campaign_id));
        let campaign = campaign.transpose()?;
        let roster = Roster::new(options);
        if options.persist && roster.get(options.me).is_some_and(|me| me.user_id.is_none()) {
            let text = "You have no userId, so your character lasts only while you are connected.";
            out.event(Event::Warning { code: "noUserId", text });
        }
        // Sixteen values divide a `u32` evenly, so the remainder is unbiased.
        let (least, most) = ATTACK_XP.into_inner();
        let roll = Box::new(move || least + rng.next_u32() % (most - least + 1));
        let mut room = Self {
            roster,
            members: Vec::new(),
            status: String::new(),
            campaign,
            brought_xp: 0,
            muted: Mutes::default(),
            roll,
        };
        if !room.roster.i_am_owner() {
            room.brought_xp = room.saved_character(options.me).total_xp();
        }
        Ok(room)
    }

    /// Tells a guest, once, if the owner gave it less than the character in its own save.
    pub fn check_restored(&mut self, out: &mut Effects) {
        let Some(given) = self.character(self.roster.me) else { return };
        if given.total_xp() < mem::take(&mut self.brought_xp) {
            let text = "This owner could not restore your character. Your own save still has it.";
            out.event(Event::Warning { code: "notRestored", text });
        }
    }

    pub fn character(&self, net_id: NetId) -> Option<Character> {
        self.members.iter().find(|member| member.net_id == net_id).map(|member| member.character)
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= MAX_PARTY
    }

    pub fn is_spectator(&self, net_id: NetId) -> bool {
        self.roster.get(net_id).is_some_and(|player| player.spectator)
    }

    /// A STATE can name a member before the host has announced that player.
    pub fn name(&self, net_id: NetId) -> String {
        self.roster.get(net_id).map_or_else(|| format!("#{net_id}"), |player| player.name.clone())
    }

    /// Whether two connections would play the same saved character.
    pub fn is_same_user(&self, one: NetId, other: NetId) -> bool {
        let user_id = |net_id| self.roster.get(net_id)?.user_id.as_ref();
        self.campaign.is_some() && user_id(one).is_some_and(|id| user_id(other) == Some(id))
    }

    /// Whether the same user has connected again since. Its character goes to the latest.
    pub fn is_superseded(&self, net_id: NetId) -> bool {
        let mut later = self.roster.players().iter().rev().take_while(|it| it.net_id != net_id);
        later.any(|player| !player.spectator && self.is_same_user(net_id, player.net_id))
    }

    /// The character that a player begins with.
    pub fn saved_character(&self, net_id: NetId) -> Character {
        let saved =
            || self.campaign.as_ref()?.saved_character(self.roster.get(net_id)?.user_id.as_ref()?);
        saved().unwrap_or(Character::NEW)
    }

    /// Copies a member's character into the campaign, if there is one and it has a `userId`.
    pub fn remember(&mut self, net_id: NetId, out: &mut Effects) {
        let user_id = self.roster.get(net_id).and_then(|player| player.user_id.as_ref());
        if let (Some(character), Some(user_id), Some(campaign)) =
            (self.character(net_id), user_id, &mut self.campaign)
        {
            campaign.remember(user_id, character, out);
        }
    }

    pub fn save(&mut self, out: &mut Effects) {
        for index in 0..self.members.len() {
            self.remember(self.members[index].net_id, out);
        }
        if let Some(campaign) = &mut self.campaign {
            campaign.save(out);
        }
    }

    pub fn show_gain(&mut self, net_id: NetId, xp: u64) {
        self.status = format!("{} +{xp} xp", self.name(net_id));
    }

    pub fn show_rest(&mut self, net_id: NetId) {
        self.status = format!("{} rested", self.name(net_id));
    }

    pub fn show_chat(&self, from: NetId, text: &str, out: &mut Effects) {
        if !self.muted.has(from, &self.roster) {
            let name = &self.name(from);
            out.event(Event::Chat { from, name, text, scope: ChatScope::Party });
        }
    }

    pub fn rows(&self) -> Vec<PartyRow> {
        let row = |&Member { net_id, character }: &Member| PartyRow {
            net_id,
            name: self.name(net_id),
            hp: character.hp,
            max_hp: character.max_hp,
            level: character.level,
            xp: character.xp,
            xp_next: character.xp_to_next(),
            score: 0,
            level_name: None,
            class: None,
            autopilot: false,
            muted: self.muted.has(net_id, &self.roster),
        };
        self.members.iter().map(row).collect()
    }
}

/// Tells the local player if a member rose from `before` to `after`.
pub(super) fn announce_level(before: Character, after: &Member, out: &mut Effects) {
    if after.character.level > before.level {
        out.event(Event::LevelUp { net_id: after.net_id, level: after.character.level });
    }
}

/// Tells the local player why its action came to nothing.
pub(super) fn refuse(action: &str, (reason, text): (&str, &str), out: &mut Effects) {
    out.event(Event::Refused { action, reason, text });
}
