//! The conditions that maps hold: `when` and `open_when`.

use crate::content::story::{ConditionKey, Story, Value};

use crate::story::{Command, Game, Machine, Memory, Verdict};

/// Those that hold, in order. They follow from the campaign's variables alone.
#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct Conditions(Vec<ConditionKey>);

impl Conditions {
    /// One that faults does not hold. The compiler sees that the fuel is enough for them all.
    pub fn of(story: &Story, shared: &mut Memory) -> Self {
        let (own, game) = (&mut Memory::default(), &mut NoPlayer);
        let mut machine = Machine::new(story, own, shared, game);
        let mut holding = Vec::new();
        for &(key, condition) in &story.conditions {
            if matches!(machine.evaluate(condition), Ok(Value::Bool(true))) {
                holding.push(key);
            }
        }
        Self(holding)
    }

    /// Having no condition counts as one that holds.
    pub fn hold(&self, key: Option<ConditionKey>) -> bool {
        key.is_none_or(|key| self.0.binary_search(&key).is_ok())
    }
}

/// A map is the same for everyone, so its conditions can ask nothing about a player.
struct NoPlayer;

impl Game for NoPlayer {
    fn call(&mut self, _: &str, _: &[Value]) -> Result<Value, String> {
        Err(String::new())
    }

    fn command(&mut self, _: &Command) -> Result<Verdict, String> {
        Err(String::new())
    }
}
