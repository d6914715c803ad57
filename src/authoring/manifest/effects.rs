//! An attack's `shots`, `spread` and `effect`, and what a monster is `immune` to.

use super::table::{Table, Value};
use crate::authoring::numbers::Unit;
use crate::content::ranges::{EFFECT_MS, HP, PUSH, SLOW_PERCENT, SPREAD_DEGREES};
use crate::content::{Attack, Effect, EffectKind, TILE};
use crate::limits::{MAX_LIST, MAX_SHOTS};

const DEFAULT_GAP_DEGREES: u16 = 15;
const KINDS: [(&str, EffectKind); 5] = [
    ("slow", EffectKind::Slow),
    ("stun", EffectKind::Stun),
    ("burn", EffectKind::Burn),
    ("push", EffectKind::Push),
    ("taunt", EffectKind::Taunt),
];
/// Only an ability taunts.
const KINDS_OF_ATTACKS: &[(&str, EffectKind)] = KINDS.split_at(4).0;

pub fn read_pattern(table: &mut Table, attack: &mut Attack) {
    let shots = table.get("shots").map(|value| value.number(Unit::Whole, 1..=MAX_SHOTS));
    if let Some(Some(shots)) = shots {
        attack.extra_shots = shots - 1;
    }
    if let Some(value) = table.get("spread") {
        attack.spread_degrees = value.number(Unit::Whole, SPREAD_DEGREES).unwrap_or(0);
        if attack.extra_shots == 0 && shots != Some(None) {
            value.fail("spread does nothing unless shots is 2 or more");
        }
    } else if shots.is_some() && attack.spread_degrees == 0 {
        attack.spread_degrees = DEFAULT_GAP_DEGREES * u16::from(attack.extra_shots);
    }
}

/// Reads `{ kind = "slow", amount = 30, duration_s = 2 }`, or `"slow"` for the usual one.
pub fn effect(value: Value) -> Option<Effect> {
    if !value.is_table() {
        return value.choice(KINDS_OF_ATTACKS).map(usual);
    }
    let mut table = value.table()?;
    let (kind, amount) = (table.get("kind"), table.get("amount"));
    let duration_ms = table.get("duration_s").and_then(|it| it.number(Unit::Seconds, EFFECT_MS));
    if table.finish() && kind.is_none() {
        value.fail("the effect needs kind: \"slow\", \"stun\", \"burn\" or \"push\"");
    }
    let usual = usual(kind?.choice(KINDS_OF_ATTACKS)?);
    let amount = amount.and_then(|amount| match usual.kind {
        EffectKind::Slow => amount.number(Unit::Whole, SLOW_PERCENT),
        EffectKind::Burn => amount.number(Unit::Whole, HP),
        EffectKind::Push => amount.number(Unit::Tiles, PUSH),
        _ => {
            amount.fail("a stun has no amount; duration_s says how long it lasts");
            None
        }
    });
    Some(Effect {
        kind: usual.kind,
        amount: amount.unwrap_or(usual.amount),
        duration_ms: duration_ms.unwrap_or(usual.duration_ms),
    })
}

fn usual(kind: EffectKind) -> Effect {
    let (amount, duration_ms) = match kind {
        EffectKind::Slow => (50, 2000),
        EffectKind::Burn => (5, 3000),
        EffectKind::Push => (2 * TILE as u16, 250),
        _ => (0, 1000),
    };
    Effect { kind, amount, duration_ms }
}

pub fn immunities(list: Value) -> u8 {
    let kinds = list.list(MAX_LIST).into_iter().filter_map(|value| value.choice(&KINDS));
    kinds.fold(0, |bits, kind| bits | kind.bit())
}
