//! Turns statements into instructions.

use super::checker::Checker;
use super::line_ids::LineIds;
use super::syntax::{self, Clause, Condition, Item, Kind, Simple, Spot, Statement};
use crate::content::story::{
    Address, Candidate, Choice, Expression, ExpressionId, Fragment, Instruction, Operator, Piece,
    Selector, Template, Type, Value, VariableId,
};
use crate::limits::MAX_OPTIONS;

pub struct Emitter<'a, 'c> {
    pub checker: &'a mut Checker<'c>,
    pub code: Vec<Instruction>,
    /// Where each instruction was written.
    pub spots: Vec<Spot>,
    pub line_ids: LineIds<'a>,
    /// The node being compiled.
    node: String,
    /// Its `once`s so far, and its lines in groups. These name their counters.
    onces: usize,
    grouped_lines: usize,
}

impl<'a, 'c> Emitter<'a, 'c> {
    pub fn new(checker: &'a mut Checker<'c>) -> Self {
        Self {
            checker,
            code: Vec::new(),
            spots: Vec::new(),
            line_ids: LineIds::default(),
            node: String::new(),
            onces: 0,
            grouped_lines: 0,
        }
    }

    /// Compiles a node's body, and gives its address.
    pub fn node(&mut self, name: &str, node: &'a syntax::Node) -> Address {
        self.node = name.into();
        self.onces = 0;
        self.grouped_lines = 0;
        let start = self.here();
        self.block(&node.body);
        self.push(Instruction::Return, node.at);
        start
    }

    /// Compiles the node that picks among a group's members, each given with its name.
    pub fn group(&mut self, members: &[(String, &syntax::Node)], at: Spot) -> Address {
        let pick = self.reserve(at);
        self.push(Instruction::Return, at);
        let mut candidates = Vec::new();
        for (name, member) in members {
            let seen = self.checker.variable(&format!("seen {name}"), member.at);
            let mut candidate =
                Candidate { condition: None, specificity: 0, seen, to: self.here() };
            for (at, when) in &member.conditions {
                let test = self.condition(when, Some(seen), *at);
                candidate.condition = self.both(candidate.condition, test, *at);
                candidate.specificity += when.specificity();
            }
            candidates.push(candidate);
            let name = self.checker.add(Expression::Constant(Value::Text(name.clone())), member.at);
            for instruction in
                [Instruction::Count(seen), Instruction::Detour(name), Instruction::Return]
            {
                self.push(instruction, member.at);
            }
        }
        self.code[pick.index()] = Instruction::Pick(candidates);
        pick
    }

    fn block(&mut self, statements: &'a [Statement]) {
        for Statement { at, kind } in statements {
            match kind {
                Kind::Line(line) => self.line(line, *at),
                Kind::Options(items) => self.options(items, *at),
                Kind::LineGroup(items) => self.line_group(items, *at),
                Kind::Clauses(clauses) => self.clauses(clauses),
                Kind::Simple(simple) => {
                    let instruction = self.simple(simple, *at);
                    self.push(instruction, *at);
                }
            }
        }
    }

    fn simple(&mut self, simple: &Simple, at: Spot) -> Instruction {
        let mut destination =
            |name| self.checker.expect_raw(Type::Text, "a node's title", name, at);
        match simple {
            Simple::Jump(name) => Instruction::Jump(destination(name)),
            Simple::Detour(name) => Instruction::Detour(destination(name)),
            Simple::Command(fragments) => Instruction::Command(self.fragments(fragments, None, at)),
            Simple::Set(name, value) => {
                let (variable, value) = self.checker.assign(name, value, at);
                Instruction::Set(variable, value)
            }
            Simple::Call(call) => Instruction::Evaluate(self.checker.compile(call, at).id),
            Simple::Return => Instruction::Return,
            Simple::Stop => Instruction::Stop,
        }
    }

    fn line(&mut self, line: &'a syntax::Line, at: Spot) {
        let counter = self.once_counter(&line.condition, Some(line), at);
        let guard = self.guard(&line.condition, counter, at);
        self.say(line, at);
        self.end_guard(guard);
    }

    fn say(&mut self, line: &'a syntax::Line, at: Spot) {
        let template = self.template(line, at);
        self.push(Instruction::Say(template), at);
    }

    fn clauses(&mut self, clauses: &'a [Clause]) {
        let mut exits = Vec::new();
        for Clause { at, condition, body } in clauses {
            let counter = self.once_counter(condition, None, *at);
            let guard = self.guard(condition, counter, *at);
            self.block(body);
            exits.push(self.reserve(*at));
            self.end_guard(guard);
        }
        self.lead_here(&exits);
    }

    fn options(&mut self, items: &'a [Item], at: Spot) {
        if let Some(extra) = items.get(MAX_OPTIONS) {
            let message = format!("a group may have at most {MAX_OPTIONS} options");
            self.checker.findings.error(extra.at, message);
        }
        let offer = self.reserve(at);
        let mut exits = vec![self.reserve(at)];
        let mut choices = Vec::new();
        for Item { at, line, body } in items {
            let counter = self.once_counter(&line.condition, Some(line), *at);
            let condition = self.condition(&line.condition, counter, *at);
            choices.push(Choice { text: self.template(line, *at), condition, to: self.here() });
            if let Some(counter) = counter {
                self.push(Instruction::Count(counter), *at);
            }
            self.block(body);
            exits.push(self.reserve(*at));
        }
        self.code[offer.index()] = Instruction::Offer(choices);
        self.lead_here(&exits);
    }

    fn line_group(&mut self, items: &'a [Item], at: Spot) {
        let pick = self.reserve(at);
        let mut exits = vec![self.reserve(at)];
        let mut candidates = Vec::new();
        for Item { at, line, body } in items {
            let seen = self.once_counter(&line.condition, Some(line), *at).unwrap_or_else(|| {
                self.grouped_lines += 1;
                self.checker.variable(&format!("seen {} {}", self.node, self.grouped_lines), *at)
            });
            let condition = self.condition(&line.condition, Some(seen), *at);
            let specificity = line.condition.specificity();
            candidates.push(Candidate { condition, specificity, seen, to: self.here() });
            self.push(Instruction::Count(seen), *at);
            self.say(line, *at);
            self.block(body);
            exits.push(self.reserve(*at));
        }
        self.code[pick.index()] = Instruction::Pick(candidates);
        self.lead_here(&exits);
    }

    /// The counter of a `once`. It is saved under the id of its line, or else under its node and its
    /// place among that node's, so that rewording the text does not make it new.
    fn once_counter(
        &mut self,
        condition: &Condition,
        line: Option<&syntax::Line>,
        at: Spot,
    ) -> Option<VariableId> {
        if !condition.once {
            return None;
        }
        self.onces += 1;
        let name = match line.and_then(|line| line.tagged("line").next()) {
            Some(id) => format!("once line:{id}"),
            None => format!("once {} {}", self.node, self.onces),
        };
        Some(self.checker.variable(&name, at))
    }

    /// All that a condition asks: its test, and for `once` that `counter` is still zero.
    fn condition(
        &mut self,
        condition: &Condition,
        counter: Option<VariableId>,
        at: Spot,
    ) -> Option<ExpressionId> {
        let is_unseen = counter.filter(|_| condition.once).map(|counter| {
            let count = self.checker.add(Expression::Variable(counter), at);
            let zero = self.checker.add(Expression::Constant(Value::Number(0.0)), at);
            self.checker.add(Expression::Binary(Operator::Equal, count, zero), at)
        });
        let test = condition.test.as_ref();
        let test = test.map(|test| self.checker.expect(Type::Bool, "a condition", test, at));
        self.both(is_unseen, test, at)
    }

    fn both(
        &mut self,
        first: Option<ExpressionId>,
        second: Option<ExpressionId>,
        at: Spot,
    ) -> Option<ExpressionId> {
        match (first, second) {
            (Some(first), Some(second)) => {
                Some(self.checker.add(Expression::Binary(Operator::And, first, second), at))
            }
            _ => first.or(second),
        }
    }

    /// Begins instructions that run only if a condition holds. [`Self::end_guard`] ends them.
    fn guard(
        &mut self,
        condition: &Condition,
        counter: Option<VariableId>,
        at: Spot,
    ) -> Option<(Address, ExpressionId)> {
        let test = self.condition(condition, counter, at)?;
        let branch = self.reserve(at);
        if let Some(counter) = counter {
            self.push(Instruction::Count(counter), at);
        }
        Some((branch, test))
    }

    fn end_guard(&mut self, guard: Option<(Address, ExpressionId)>) {
        if let Some((branch, test)) = guard {
            self.code[branch.index()] = Instruction::GotoUnless(test, self.here());
        }
    }

    fn template(&mut self, line: &'a syntax::Line, at: Spot) -> Template {
        self.line_ids.add(line, at, &mut self.checker.findings);
        let piece = |piece: &syntax::Piece| match piece {
            syntax::Piece::Plain(fragment) => Piece::Plain(self.fragment(fragment, None, at)),
            syntax::Piece::Colon => Piece::Colon,
            syntax::Piece::Select { by, value, cases } => {
                let value = match by {
                    Selector::Text => self.checker.compile(value, at).id,
                    _ => self.checker.expect_raw(Type::Number, "this marker's value", value, at),
                };
                let cases = cases
                    .iter()
                    .map(|(name, text)| (name.clone(), self.fragments(text, Some(value), at)));
                Piece::Select { by: *by, value, cases: cases.collect() }
            }
        };
        Template { pieces: line.pieces.iter().map(piece).collect(), tags: line.tags.clone() }
    }

    fn fragments(
        &mut self,
        written: &[syntax::Fragment],
        selected: Option<ExpressionId>,
        at: Spot,
    ) -> Vec<Fragment> {
        written.iter().map(|fragment| self.fragment(fragment, selected, at)).collect()
    }

    /// `selected` is the value of the marker that the fragment is in.
    fn fragment(
        &mut self,
        written: &syntax::Fragment,
        selected: Option<ExpressionId>,
        at: Spot,
    ) -> Fragment {
        match written {
            syntax::Fragment::Text(text) => Fragment::Text(text.clone()),
            syntax::Fragment::Value(value) => Fragment::Value(self.checker.compile(value, at).id),
            syntax::Fragment::Selected => {
                selected.map_or(Fragment::Text("%".into()), Fragment::Value)
            }
        }
    }

    fn here(&self) -> Address {
        Address(self.code.len() as u32)
    }

    fn push(&mut self, instruction: Instruction, at: Spot) {
        self.code.push(instruction);
        self.spots.push(at);
    }

    /// Keeps a place for an instruction whose destination is not known yet.
    fn reserve(&mut self, at: Spot) -> Address {
        let place = self.here();
        self.push(Instruction::Stop, at);
        place
    }

    fn lead_here(&mut self, reserved: &[Address]) {
        for place in reserved {
            self.code[place.index()] = Instruction::Goto(self.here());
        }
    }
}
