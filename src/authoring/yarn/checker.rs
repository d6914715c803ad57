//! Compiles expressions, and checks their types.
//!
//! A variable or a function need not be declared, and its type may follow from a later line or
//! another file. So what cannot be settled at once is kept until [`Checker::settle`].

use std::collections::BTreeMap;

use super::enums::Enums;
use super::findings::Findings;
use super::signatures::{BUILT_IN, Signature};
use super::syntax::{self, Declaration, Spot};
use super::types::{Known, Slot, Types};
use super::variables::{Origin, Variables};
use crate::content::story::{
    Expression, ExpressionId, Operator, Type, Value, Variable, VariableId,
};
use crate::story::format;

/// A compiled expression and its type.
#[derive(Clone, Copy)]
pub struct Typed {
    pub id: ExpressionId,
    slot: Slot,
}

/// What is checked once every line has been seen.
enum Pending {
    /// A value goes where an enum's raw value will do too.
    Passed { value: Slot, to: Slot, what: String },
    /// `.Case`, which the enum of its slot must have.
    Case { value: Typed, name: String },
    /// The operands of `+`.
    Sum(Slot),
}

/// A function's types, as declared or as inferred from its calls.
#[derive(Clone)]
struct Function {
    parameters: Vec<Slot>,
    result: Slot,
}

pub struct Checker<'a> {
    pub findings: Findings,
    pub expressions: Vec<Expression>,
    /// Where each expression was written.
    pub spots: Vec<Spot>,
    pub variables: Variables,
    enums: Enums,
    types: Types,
    declared: &'a [(&'a str, Signature<'a>)],
    inferred: BTreeMap<String, Function>,
    pending: Vec<(Spot, Pending)>,
}

impl<'a> Checker<'a> {
    pub fn new(declared: &'a [(&'a str, Signature<'a>)], enums: Enums, findings: Findings) -> Self {
        Self {
            findings,
            expressions: Vec::new(),
            spots: Vec::new(),
            variables: Variables::default(),
            enums,
            types: Types::default(),
            declared,
            inferred: BTreeMap::new(),
            pending: Vec::new(),
        }
    }

    pub fn add(&mut self, expression: Expression, at: Spot) -> ExpressionId {
        self.expressions.push(expression);
        self.spots.push(at);
        ExpressionId(self.expressions.len() as u32 - 1)
    }

    pub fn variable(&mut self, name: &str, at: Spot) -> VariableId {
        self.variables.named(name, at, &mut self.types)
    }

    /// A declaration whose value is not a constant makes a smart variable.
    pub fn declare(&mut self, Declaration { name, value, stated_type }: &Declaration, at: Spot) {
        use syntax::Expression::{Case, Constant, Faulty};
        let id = self.variable(name, at);
        let entry = &self.variables.entries[id.index()];
        if entry.origin != Origin::Implicit {
            let message =
                format!("{name} is declared already, at {}", self.findings.describe(entry.at));
            return self.findings.error(at, message);
        }
        let slot = entry.slot;
        if let Some(stated) = stated_type {
            let known = self.enums.type_named(stated).unwrap_or_else(|| {
                let message = self.findings.unknown("type", stated, self.enums.type_names());
                self.findings.error(at, message);
                Known::Faulty
            });
            let stated = self.types.of(known);
            self.join(stated, slot, name, at);
        }
        let typed = self.compile(value, at);
        self.join(slot, typed.slot, &format!("the value of {name}"), at);
        let entry = &mut self.variables.entries[id.index()];
        entry.at = at;
        entry.origin = match value {
            Constant(_) | Case { .. } | Faulty => Origin::Initial(typed.id),
            _ => Origin::Smart(typed.id),
        };
    }

    /// Compiles `<<set>>`.
    pub fn assign(
        &mut self,
        name: &str,
        value: &syntax::Expression,
        at: Spot,
    ) -> (VariableId, ExpressionId) {
        let id = self.variable(name, at);
        let value = self.compile(value, at);
        let entry = &mut self.variables.entries[id.index()];
        entry.is_set = true;
        if matches!(entry.origin, Origin::Smart(_)) {
            let message =
                format!("{name} is a smart variable, declared with a formula, and cannot be set");
            self.findings.error(at, message);
        }
        self.join(
            self.variables.entries[id.index()].slot,
            value.slot,
            &format!("the value of {name}"),
            at,
        );
        (id, value.id)
    }

    /// Compiles an expression that must have one type. `what` names it in a message.
    pub fn expect(
        &mut self,
        wanted: Type,
        what: &str,
        written: &syntax::Expression,
        at: Spot,
    ) -> ExpressionId {
        let value = self.compile(written, at);
        let wanted = self.types.plain(wanted);
        self.join(wanted, value.slot, what, at);
        value.id
    }

    /// Like [`Self::expect`], but an enum with raw values of that type will do too.
    pub fn expect_raw(
        &mut self,
        wanted: Type,
        what: &str,
        written: &syntax::Expression,
        at: Spot,
    ) -> ExpressionId {
        let value = self.compile(written, at);
        let to = self.types.plain(wanted);
        self.pending.push((at, Pending::Passed { value: value.slot, to, what: what.into() }));
        value.id
    }

    pub fn compile(&mut self, written: &syntax::Expression, at: Spot) -> Typed {
        let (expression, slot) = match written {
            syntax::Expression::Constant(value) => {
                (Expression::Constant(value.clone()), self.types.plain(value.r#type()))
            }
            syntax::Expression::Variable(name) => {
                let id = self.variable(name, at);
                (Expression::Variable(id), self.variables.entries[id.index()].slot)
            }
            syntax::Expression::Case { of, name } => return self.case(of.as_deref(), name, at),
            syntax::Expression::Not(operand) => {
                let operand = self.expect(Type::Bool, "what follows \"not\"", operand, at);
                (Expression::Not(operand), self.types.plain(Type::Bool))
            }
            syntax::Expression::Negate(operand) => {
                let operand = self.expect(Type::Number, "what follows \"-\"", operand, at);
                (Expression::Negate(operand), self.types.plain(Type::Number))
            }
            syntax::Expression::Binary(operator, left, right) => {
                self.binary(*operator, left, right, at)
            }
            syntax::Expression::Call(name, arguments) => self.call(name, arguments, at),
            syntax::Expression::Faulty => (PLACEHOLDER, self.types.of(Known::Faulty)),
        };
        Typed { id: self.add(expression, at), slot }
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &syntax::Expression,
        right: &syntax::Expression,
        at: Spot,
    ) -> (Expression, Slot) {
        use Operator::*;
        let (what, operands, result) = match operator {
            Subtract | Multiply | Divide | Remainder => {
                ("each side of - * / or %", Type::Number, Type::Number)
            }
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                ("each side of < <= > or >=", Type::Number, Type::Bool)
            }
            And | Or | Xor => ("each side of \"and\", \"or\" or \"xor\"", Type::Bool, Type::Bool),
            Add | Equal | NotEqual => {
                let (left, right) = (self.compile(left, at), self.compile(right, at));
                let slot = if operator == Add {
                    self.join(left.slot, right.slot, "the right side of this sum", at);
                    self.pending.push((at, Pending::Sum(left.slot)));
                    left.slot
                } else {
                    self.join(left.slot, right.slot, "the right side of this comparison", at);
                    self.types.plain(Type::Bool)
                };
                return (Expression::Binary(operator, left.id, right.id), slot);
            }
        };
        let left = self.expect(operands, what, left, at);
        let right = self.expect(operands, what, right, at);
        (Expression::Binary(operator, left, right), self.types.plain(result))
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[syntax::Expression],
        at: Spot,
    ) -> (Expression, Slot) {
        let built_in = BUILT_IN.iter().find(|(function, _)| function.name() == name);
        let declared = self.declared.iter().find(|(function, _)| *function == name);
        let function = match built_in.map(|it| it.1).or(declared.map(|it| it.1)) {
            Some(signature) => self.instantiate(signature),
            None => self.infer(name, arguments.len()),
        };
        if function.parameters.len() != arguments.len() {
            let (wanted, given) = (function.parameters.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            self.findings
                .error(at, format!("{name}() takes {wanted} argument{plural}, not {given}"));
        }
        if let ("format", [syntax::Expression::Constant(Value::Text(pattern)), _]) =
            (name, arguments)
        {
            self.findings.keep(at, format::apply(pattern, &Value::Number(0.0)));
        }
        let mut ids = Vec::new();
        for (index, (argument, to)) in arguments.iter().zip(function.parameters).enumerate() {
            let value = self.compile(argument, at);
            let what = format!("argument {} of {name}()", index + 1);
            self.pending.push((at, Pending::Passed { value: value.slot, to, what }));
            ids.push(value.id);
        }
        let call = match built_in {
            Some((function, _)) => Expression::BuiltIn(*function, ids),
            None => Expression::Call(name.into(), ids),
        };
        (call, function.result)
    }

    fn instantiate(&mut self, signature: Signature) -> Function {
        let slot = |parameter: &Option<Type>| match parameter {
            Some(plain) => self.types.plain(*plain),
            None => self.types.unknown(),
        };
        let parameters = signature.parameters.iter().map(slot).collect();
        Function { parameters, result: self.types.plain(signature.result) }
    }

    /// A function that nobody declared takes as many arguments as its first call gives it.
    fn infer(&mut self, name: &str, arity: usize) -> Function {
        let function = self.inferred.entry(name.into()).or_insert_with(|| Function {
            parameters: (0..arity).map(|_| self.types.unknown()).collect(),
            result: self.types.unknown(),
        });
        function.clone()
    }

    fn case(&mut self, of: Option<&str>, name: &str, at: Spot) -> Typed {
        let owners: Vec<usize> = match of {
            Some(of) => Vec::from_iter(self.enums.named(of)),
            None => self.enums.with_case(name).to_vec(),
        };
        let slot = match owners[..] {
            [] => {
                let message = match of {
                    Some(of) => self.findings.unknown("enum", of, self.enums.names()),
                    None => self.findings.unknown("case", name, self.enums.case_names()),
                };
                self.findings.error(at, message);
                return self.compile(&syntax::Expression::Faulty, at);
            }
            [only] => self.types.of(Known::Enum(only)),
            _ => self.types.unknown(),
        };
        let value = Typed { id: self.add(PLACEHOLDER, at), slot };
        self.pending.push((at, Pending::Case { value, name: name.into() }));
        value
    }

    fn join(&mut self, wanted: Slot, found: Slot, what: &str, at: Spot) {
        if let Err(types) = self.types.join(wanted, found) {
            let [wanted, found] = types.map(|known| self.enums.describe(known));
            self.findings.error(at, format!("{what} must be {wanted}, not {found}"));
        }
    }

    /// Checks what was pending, now that every line has been seen.
    pub fn settle(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        // Arguments of known type go first, since they may be all that types a parameter.
        let mut untyped = Vec::new();
        for (at, check) in &pending {
            if let Pending::Passed { value, to, what } = check {
                match self.types.get(*value) {
                    Some(_) => self.pass(*value, *to, what, *at),
                    None => untyped.push((*value, *to, what, *at)),
                }
            }
        }
        for (value, to, what, at) in untyped {
            self.pass(value, to, what, at);
        }
        for (at, check) in &pending {
            let checked = match check {
                Pending::Case { value, name } => self.fill_in_case(*value, name),
                Pending::Sum(operands) => self.check_sum(*operands),
                Pending::Passed { .. } => Ok(()),
            };
            self.findings.keep(*at, checked);
        }
    }

    /// The story's variables, once their types are settled.
    pub fn finish(&mut self) -> Vec<Variable> {
        self.variables.finish(&self.expressions, &mut self.types, &self.enums, &mut self.findings)
    }

    fn pass(&mut self, mut value: Slot, to: Slot, what: &str, at: Spot) {
        if let Some(Known::Enum(index)) = self.types.get(value) {
            let raw = self.enums.raw_type(index);
            let takes_raw = match self.types.get(to) {
                Some(parameter) => parameter == Known::Plain(raw),
                // A function that is given the strings of one enum may be given those of another.
                None => raw == Type::Text,
            };
            if takes_raw {
                value = self.types.plain(raw);
            }
        }
        self.join(to, value, what, at);
    }

    fn fill_in_case(&mut self, value: Typed, name: &str) -> Result<(), String> {
        let owner = match self.types.get(value.slot) {
            Some(Known::Enum(index)) => &self.enums.all[index],
            Some(Known::Faulty) => return Ok(()),
            Some(Known::Plain(plain)) => {
                return Err(format!("expected {plain}, not the case .{name}"));
            }
            None => {
                let faulty = self.types.of(Known::Faulty);
                self.types.join(value.slot, faulty).ok();
                return Err(format!(
                    "several enums have a case {name}; write the enum's name before it"
                ));
            }
        };
        let cases = owner.cases.iter().map(|case| case.0.as_str());
        let raw = owner.case(name).ok_or_else(|| self.findings.unknown("case", name, cases))?;
        self.expressions[value.id.index()] = Expression::Constant(raw.clone());
        Ok(())
    }

    fn check_sum(&mut self, operands: Slot) -> Result<(), String> {
        match self.types.get(operands) {
            Some(known @ (Known::Plain(Type::Bool) | Known::Enum(_))) => {
                Err(format!("+ takes numbers or strings, not {}", self.enums.describe(known)))
            }
            _ => Ok(()),
        }
    }
}

/// Holds the place of an enum's case until it is known, or of a faulty expression.
const PLACEHOLDER: Expression = Expression::Constant(Value::Bool(false));
