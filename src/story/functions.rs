//! Yarn's built-in functions.

use super::format;
use super::step::{Step, Trouble, as_number, as_text};
use crate::content::story::{BuiltIn, ExpressionId, Instruction, Value, number};

/// The most decimals that `round_places` keeps, as in Yarn Spinner.
const MAX_PLACES: f32 = 15.0;
/// The bits of a throw that a number holds exactly.
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS;

impl Step<'_, '_> {
    /// `call` is the expression that makes the call, which keys its dice.
    pub fn call_built_in(
        &mut self,
        function: BuiltIn,
        arguments: &[Value],
        call: ExpressionId,
    ) -> Result<Value, Trouble> {
        let argument = |index: usize| arguments.get(index).ok_or("a function lacks an argument");
        let number = |index| as_number(argument(index)?);
        let text = |index| as_text(argument(index)?);
        Ok(match function {
            BuiltIn::Visited => Value::Bool(self.visits(text(0)?)? > 0.0),
            BuiltIn::VisitedCount => Value::Number(self.visits(text(0)?)?),
            BuiltIn::HasAnyContent => Value::Bool(self.has_content(text(0)?)?),
            BuiltIn::Random => Value::Number(self.fraction(call)?),
            BuiltIn::RandomRange => {
                Value::Number(self.whole_between(number(0)?, number(1)?, call)?)
            }
            BuiltIn::RandomRangeFloat => {
                let (low, high) = (number(0)?, number(1)?);
                Value::Number(low + (high - low) * self.fraction(call)?)
            }
            BuiltIn::Dice => Value::Number(self.whole_between(1.0, number(0)?, call)?),
            BuiltIn::Min | BuiltIn::Max => {
                // `f32::min` may give either of 0 and -0, by target.
                let (first, second) = (number(0)?, number(1)?);
                let takes_first = (first < second) == (function == BuiltIn::Min);
                Value::Number(if takes_first { first } else { second })
            }
            BuiltIn::Round => Value::Number(number(0)?.round_ties_even()),
            BuiltIn::RoundPlaces => Value::Number(round_places(number(0)?, number(1)?)?),
            BuiltIn::Floor => Value::Number(number(0)?.floor()),
            BuiltIn::Ceil => Value::Number(number(0)?.ceil()),
            BuiltIn::Inc => Value::Number(number(0)?.floor() + 1.0),
            BuiltIn::Dec => Value::Number(number(0)?.ceil() - 1.0),
            BuiltIn::Decimal => Value::Number(number(0)?.fract()),
            BuiltIn::Int => Value::Number(number(0)?.trunc()),
            BuiltIn::String | BuiltIn::FormatInvariant => Value::Text(argument(0)?.to_string()),
            BuiltIn::Number => Value::Number(to_number(argument(0)?)?),
            BuiltIn::Bool => Value::Bool(to_bool(argument(0)?)?),
            BuiltIn::Format => Value::Text(format::apply(text(0)?, argument(1)?)?),
        })
    }

    fn visits(&mut self, node: &str) -> Result<f32, Trouble> {
        let story = self.machine.story;
        let counter = story.node_named(node).and_then(|node| story[node].visits);
        counter.map_or(Ok(0.0), |counter| self.read_counter(counter))
    }

    fn has_content(&mut self, node: &str) -> Result<bool, Trouble> {
        let story = self.machine.story;
        let Some(node) = story.node_named(node).map(|node| &story[node]) else { return Ok(false) };
        let (true, Instruction::Pick(members)) = (node.is_group, &story[node.start]) else {
            return Ok(true);
        };
        for member in members {
            if self.holds(member.condition)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// From 0 up to, but not including, 1.
    fn fraction(&mut self, call: ExpressionId) -> Result<f32, Trouble> {
        let bits = self.throw(call)? >> (u32::BITS - FRACTION_BITS);
        Ok(bits as f32 / (1 << FRACTION_BITS) as f32)
    }

    /// Both ends are included.
    fn whole_between(&mut self, low: f32, high: f32, call: ExpressionId) -> Result<f32, Trouble> {
        let (first, last) = (i64::from(low.ceil() as i32), i64::from(high.floor() as i32));
        if first > last {
            let [low, high] = [low, high].map(Value::Number);
            return Err(format!("there is no whole number from {low} to {high}").into());
        }
        let offset = (u64::from(self.throw(call)?) * (last - first + 1) as u64) >> u32::BITS;
        Ok((first + offset as i64) as f32)
    }
}

fn round_places(number: f32, places: f32) -> Result<f32, Trouble> {
    if !(0.0..=MAX_PLACES).contains(&places) {
        let [most, places] = [MAX_PLACES, places].map(Value::Number);
        return Err(format!("round_places takes 0 to {most} places, not {places}").into());
    }
    let scale = 10_u64.pow(places as u32) as f64;
    Ok(((f64::from(number) * scale).round_ties_even() / scale) as f32)
}

fn to_number(value: &Value) -> Result<f32, Trouble> {
    match value {
        Value::Number(number) => Ok(*number),
        Value::Bool(holds) => Ok(f32::from(*holds)),
        Value::Text(text) => {
            number::read(text).ok_or_else(|| format!("\"{text}\" is not a number").into())
        }
    }
}

fn to_bool(value: &Value) -> Result<bool, Trouble> {
    match value {
        Value::Bool(holds) => Ok(*holds),
        Value::Number(number) => Ok(*number != 0.0),
        Value::Text(text) if text.trim().eq_ignore_ascii_case("true") => Ok(true),
        Value::Text(text) if text.trim().eq_ignore_ascii_case("false") => Ok(false),
        Value::Text(text) => Err(format!("\"{text}\" is neither true nor false").into()),
    }
}
