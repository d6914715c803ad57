//! Working out expressions.

use super::step::{CALL_FUEL, Step, Trouble, as_bool, as_number};
use crate::content::story::{Expression, ExpressionId, Operator, Value};
use crate::limits::{MAX_EXPRESSION_DEPTH, MAX_LINE_BYTES};

impl Step<'_, '_> {
    /// Whether a condition holds. An absent one does.
    pub fn holds(&mut self, condition: Option<ExpressionId>) -> Result<bool, Trouble> {
        match condition {
            Some(condition) => as_bool(&self.evaluate(condition)?),
            None => self.spend(1).map(|()| true),
        }
    }

    pub fn evaluate(&mut self, id: ExpressionId) -> Result<Value, Trouble> {
        self.spend(1)?;
        if self.depth >= MAX_EXPRESSION_DEPTH {
            return Err(format!("an expression is more than {MAX_EXPRESSION_DEPTH} deep").into());
        }
        self.depth += 1;
        let value = self.evaluate_unchecked(id)?;
        self.depth -= 1;
        match &value {
            Value::Number(number) if !number.is_finite() => Err("a number is too large".into()),
            Value::Text(text) if text.len() > MAX_LINE_BYTES => {
                Err(format!("a string is longer than {MAX_LINE_BYTES} bytes").into())
            }
            Value::Text(text) => self.spend_on_text(text).map(|()| value),
            _ => Ok(value),
        }
    }

    fn evaluate_unchecked(&mut self, id: ExpressionId) -> Result<Value, Trouble> {
        match &self.machine.story[id] {
            Expression::Constant(value) => Ok(value.clone()),
            Expression::Variable(variable) => self.read(*variable),
            Expression::Not(operand) => Ok(Value::Bool(!self.holds(Some(*operand))?)),
            Expression::Negate(operand) => {
                Ok(Value::Number(-as_number(&self.evaluate(*operand)?)?))
            }
            Expression::Binary(operator, left, right) => {
                let left = self.evaluate(*left)?;
                match (operator, &left) {
                    (Operator::And, Value::Bool(false)) | (Operator::Or, Value::Bool(true)) => {
                        Ok(left)
                    }
                    _ => apply(*operator, &left, &self.evaluate(*right)?),
                }
            }
            Expression::BuiltIn(function, arguments) => {
                let arguments = self.evaluate_all(arguments)?;
                self.call_built_in(*function, &arguments, id)
            }
            Expression::Call(function, arguments) => {
                let arguments = self.evaluate_all(arguments)?;
                Ok(self.machine.game.call(function, &arguments)?)
            }
        }
    }

    /// The arguments of a call, which is paid for here.
    fn evaluate_all(&mut self, expressions: &[ExpressionId]) -> Result<Vec<Value>, Trouble> {
        self.spend(CALL_FUEL)?;
        expressions.iter().map(|&expression| self.evaluate(expression)).collect()
    }
}

fn apply(operator: Operator, left: &Value, right: &Value) -> Result<Value, Trouble> {
    let numbers = || Ok::<_, Trouble>((as_number(left)?, as_number(right)?));
    let bools = || Ok::<_, Trouble>((as_bool(left)?, as_bool(right)?));
    match operator {
        Operator::Add => match (left, right) {
            (Value::Text(left), Value::Text(right)) => Ok(Value::Text(format!("{left}{right}"))),
            _ => numbers().map(|(a, b)| Value::Number(a + b)),
        },
        Operator::Subtract => numbers().map(|(a, b)| Value::Number(a - b)),
        Operator::Multiply => numbers().map(|(a, b)| Value::Number(a * b)),
        Operator::Divide | Operator::Remainder if *right == Value::Number(0.0) => {
            Err("it divides by zero".into())
        }
        Operator::Divide => numbers().map(|(a, b)| Value::Number(a / b)),
        Operator::Remainder => numbers().map(|(a, b)| Value::Number(a % b)),
        Operator::Less => numbers().map(|(a, b)| Value::Bool(a < b)),
        Operator::LessOrEqual => numbers().map(|(a, b)| Value::Bool(a <= b)),
        Operator::Greater => numbers().map(|(a, b)| Value::Bool(a > b)),
        Operator::GreaterOrEqual => numbers().map(|(a, b)| Value::Bool(a >= b)),
        Operator::Equal => Ok(Value::Bool(left == right)),
        Operator::NotEqual => Ok(Value::Bool(left != right)),
        Operator::And => bools().map(|(a, b)| Value::Bool(a && b)),
        Operator::Or => bools().map(|(a, b)| Value::Bool(a || b)),
        Operator::Xor => bools().map(|(a, b)| Value::Bool(a != b)),
    }
}
