//! What a guest is told of its own class, abilities and effects.

use super::bits::{BitReader, BitWriter};
use super::row::read_id;
use crate::content::{ClassId, EffectKind, Rules};
use crate::limits::MAX_ABILITIES;
use crate::rules::{Game, Player, Seat, Status, Who, Zone};

/// None of it counts down, so it is sent only when something happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MyHero {
    pub class: Option<ClassId>,
    /// Its own, or that of the thing that it steers.
    pub status: Status,
    /// The damage that its shield will absorb.
    pub shield: u16,
    /// The steps of a dash that the owner has allowed and not yet taken.
    pub dash_steps: u8,
    /// The tick from which each ability can be used again.
    pub ready_at: [u32; MAX_ABILITIES],
    pub is_in_safe_place: bool,
}

impl MyHero {
    #[inline(always)]
    pub fn of(seat: Seat, player: &Player, zone: &Zone, game: &Game) -> Self {
        let status = zone.status_of(player);
        let shield = if status.has(EffectKind::Shield) {
            zone.state.effect_on(Who::Player(seat), EffectKind::Shield).map_or(0, |it| it.amount)
        } else {
            0
        };
        Self {
            class: player.class(),
            status,
            shield,
            dash_steps: player.hero.dash.steps,
            ready_at: player.hero.ready_at,
            is_in_safe_place: player.class().is_some()
                && player.is_in_safe_place(&game.world, game.tick()),
        }
    }

    pub(super) fn write(&self, base: &Self, writer: &mut BitWriter) {
        writer.number(self.class.map_or(0, |class| u32::from(class.0) + 1), 1);
        writer.flag(self.is_in_safe_place);
        writer.number(self.status.kinds.into(), 0);
        writer.number(self.status.slow_percent.into(), 0);
        writer.number(self.shield.into(), 0);
        writer.number(self.dash_steps.into(), 0);
        for (before, now) in base.ready_at.into_iter().zip(self.ready_at) {
            writer.change(before, now, 8);
        }
    }

    pub(super) fn read(&mut self, rules: &Rules, reader: &mut BitReader) -> Option<()> {
        self.class = read_id(reader, 1, rules.classes.len() + 1)?.checked_sub(1).map(ClassId);
        self.is_in_safe_place = reader.flag()?;
        self.status.kinds = read_id(reader, 0, 1 << EffectKind::COUNT)?;
        self.status.slow_percent = read_id(reader, 0, 101)?;
        self.shield = reader.number(0)?.try_into().ok()?;
        self.dash_steps = read_id(reader, 0, 256)?;
        for tick in &mut self.ready_at {
            *tick = reader.change(*tick, 8)?;
        }
        Some(())
    }
}
