//! One step in progress: its fuel, its dice, and the changes that it has yet to commit.

use std::mem;

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::conversation::Frame;
use super::{Halt, Machine, Memory};
use crate::content::story::{ExpressionId, Source, Type, Value, VariableId};
use crate::limits::MAX_MEMORY_BYTES;

/// Keying the generator is about as much work as this many instructions.
const THROW_FUEL: u32 = 20;
/// Writing a number, calling a function or reading a command is about this many instructions' work.
pub const CALL_FUEL: u32 = 30;
/// Text costs a unit of fuel for each so many bytes that are copied.
pub const TEXT_BYTES_PER_FUEL: usize = 32;

/// Why a step cannot be finished.
pub(super) enum Trouble {
    Refused(String),
    Fault(String),
}

impl<Cause: Into<String>> From<Cause> for Trouble {
    fn from(cause: Cause) -> Self {
        Self::Fault(cause.into())
    }
}

pub(super) struct Step<'m, 'a> {
    pub machine: &'m mut Machine<'a>,
    pub frames: Vec<Frame>,
    /// How many expressions are being worked out, one inside another.
    pub depth: usize,
    own_changes: Memory,
    shared_changes: Memory,
    key: [u8; 32],
    turn: u32,
    /// The expressions that have thrown dice, once for each throw.
    throws: Vec<ExpressionId>,
}

impl<'m, 'a> Step<'m, 'a> {
    pub fn new(machine: &'m mut Machine<'a>, frames: Vec<Frame>, key: [u8; 32], turn: u32) -> Self {
        Self {
            machine,
            frames,
            depth: 0,
            own_changes: Memory::default(),
            shared_changes: Memory::default(),
            key,
            turn,
            throws: Vec::new(),
        }
    }

    pub fn spend(&mut self, fuel: u32) -> Result<(), Trouble> {
        let left = self.machine.fuel.checked_sub(fuel);
        self.machine.fuel = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| "it runs too long without a line, options or a wait".into())
    }

    pub fn spend_on_text(&mut self, text: &str) -> Result<(), Trouble> {
        self.spend((text.len() / TEXT_BYTES_PER_FUEL) as u32)
    }

    /// 32 random bits. They depend on which expression throws and not on the throws of others, so
    /// a condition that is checked again comes out the same.
    pub fn throw(&mut self, thrower: ExpressionId) -> Result<u32, Trouble> {
        self.spend(THROW_FUEL)?;
        let earlier = self.throws.iter().filter(|&&other| other == thrower).count();
        self.throws.push(thrower);
        let mut dice = ChaCha8Rng::from_seed(self.key);
        dice.set_stream(u64::from(self.turn) << 32 | u64::from(thrower.0));
        dice.set_word_pos(earlier as u128);
        Ok(dice.next_u32())
    }

    pub fn read(&mut self, id: VariableId) -> Result<Value, Trouble> {
        let variable = &self.machine.story[id];
        let (changes, memory) = if variable.is_shared() {
            (&self.shared_changes, &*self.machine.shared)
        } else {
            (&self.own_changes, &*self.machine.own)
        };
        match &variable.source {
            Source::Smart(expression) => self.evaluate(*expression),
            Source::Stored(initial) => {
                let set = changes.value_of(variable).or_else(|| memory.value_of(variable));
                Ok(set.unwrap_or(initial).clone())
            }
        }
    }

    pub fn write(&mut self, id: VariableId, value: Value) -> Result<(), Trouble> {
        let variable = &self.machine.story[id];
        if let Source::Stored(initial) = &variable.source
            && initial.r#type() != value.r#type()
        {
            return Err(wrong_type(initial.r#type(), &value));
        }
        let changes =
            if variable.is_shared() { &mut self.shared_changes } else { &mut self.own_changes };
        changes.set(&variable.name, value);
        Ok(())
    }

    pub fn read_counter(&mut self, counter: VariableId) -> Result<f32, Trouble> {
        as_number(&self.read(counter)?)
    }

    pub fn count(&mut self, counter: VariableId) -> Result<(), Trouble> {
        let count = self.read_counter(counter)?;
        self.write(counter, Value::Number(count + 1.0))
    }

    /// Makes everything that the step did take effect, or else nothing.
    pub fn commit(&mut self) -> Result<(), Trouble> {
        let Machine { own, shared, game, spare_bytes, changed_own, changed_shared, .. } =
            &mut *self.machine;
        let changed = [!own.holds(&self.own_changes), !shared.holds(&self.shared_changes)];
        if changed.contains(&true) {
            let sizes =
                [own.bytes_with(&self.own_changes), shared.bytes_with(&self.shared_changes)];
            if sizes.iter().any(|&bytes| bytes > MAX_MEMORY_BYTES) {
                let limit = MAX_MEMORY_BYTES >> 10;
                return Err(format!("its variables would take more than {limit} KiB").into());
            }
            if (sizes[0] + sizes[1]).saturating_sub(own.bytes() + shared.bytes()) > *spare_bytes {
                return Err("the campaign has no room for more variables".into());
            }
            own.apply(mem::take(&mut self.own_changes));
            shared.apply(mem::take(&mut self.shared_changes));
            *changed_own |= changed[0];
            *changed_shared |= changed[1];
        }
        game.commit();
        Ok(())
    }

    pub fn halt(&self, trouble: Trouble) -> Halt {
        match trouble {
            Trouble::Refused(reason) => Halt::Refused(reason),
            Trouble::Fault(cause) => {
                let node = self.frames.last().map(|frame| &self.machine.story[frame.node].name);
                Halt::Fault { node: node.cloned().unwrap_or_default(), cause }
            }
        }
    }
}

pub(super) fn as_number(value: &Value) -> Result<f32, Trouble> {
    match value {
        Value::Number(number) => Ok(*number),
        other => Err(wrong_type(Type::Number, other)),
    }
}

pub(super) fn as_text(value: &Value) -> Result<&str, Trouble> {
    match value {
        Value::Text(text) => Ok(text),
        other => Err(wrong_type(Type::Text, other)),
    }
}

pub(super) fn as_bool(value: &Value) -> Result<bool, Trouble> {
    match value {
        Value::Bool(holds) => Ok(*holds),
        other => Err(wrong_type(Type::Bool, other)),
    }
}

/// A compiled script is well typed, so this is for a damaged one, or a game's wrong answer.
fn wrong_type(expected: Type, found: &Value) -> Trouble {
    format!("it needs {expected} and has {}", found.r#type()).into()
}
