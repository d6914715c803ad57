//! Checks a story from outside, so that the machine can follow its indices without looking.
//!
//! Types, loops and depth need no check here: the machine meets a wrong type, a loop without end
//! and a nest without bottom as faults.

use super::{
    Address, Expression, ExpressionId, Fragment, Instruction, Piece, Source, Story, Template,
    VariableId,
};
use crate::limits::{MAX_NODES, MAX_OPTIONS, MAX_STORY_NAME_BYTES, MAX_VARIABLES};

impl Story {
    /// # Errors
    /// Names the part that is not valid.
    pub fn check(&self) -> Result<(), &'static str> {
        let require = |holds: bool, part| if holds { Ok(()) } else { Err(part) };
        require(self.has_valid_nodes(), "a story's nodes")?;
        require(self.has_valid_variables(), "a story's variables")?;
        require(
            self.conditions.iter().all(|&(_, test)| self.has_expression(test)),
            "a story's conditions",
        )?;
        let mut expressions = self.expressions.iter();
        require(expressions.all(|it| self.is_valid_expression(it)), "a story's expressions")?;
        require(self.code.iter().all(|it| self.is_valid_instruction(it)), "a story's instructions")
    }

    fn has_valid_nodes(&self) -> bool {
        self.nodes.len() <= MAX_NODES
            && self.nodes.is_sorted_by(|a, b| a.name < b.name)
            && self.nodes.iter().all(|node| {
                node.name.len() <= MAX_STORY_NAME_BYTES
                    && self.has_address(node.start)
                    && node.visits.is_none_or(|visits| self.is_stored(visits))
            })
    }

    fn has_valid_variables(&self) -> bool {
        self.variables.len() <= MAX_VARIABLES
            && self.variables.iter().all(|variable| {
                variable.name.len() <= MAX_STORY_NAME_BYTES
                    && match &variable.source {
                        Source::Stored(initial) => initial.is_valid(),
                        Source::Smart(expression) => self.has_expression(*expression),
                    }
            })
    }

    fn is_valid_expression(&self, expression: &Expression) -> bool {
        expression.operands().into_iter().all(|operand| self.has_expression(operand))
            && match expression {
                Expression::Constant(value) => value.is_valid(),
                Expression::Variable(id) => id.index() < self.variables.len(),
                Expression::Call(name, _) => name.len() <= MAX_STORY_NAME_BYTES,
                _ => true,
            }
    }

    fn is_valid_instruction(&self, instruction: &Instruction) -> bool {
        let is_valid_branch = |condition: Option<ExpressionId>, to| {
            condition.is_none_or(|condition| self.has_expression(condition)) && self.has_address(to)
        };
        match instruction {
            Instruction::Say(line) => self.is_valid_template(line),
            Instruction::Offer(choices) => {
                choices.len() <= MAX_OPTIONS
                    && choices.iter().all(|choice| {
                        self.is_valid_template(&choice.text)
                            && is_valid_branch(choice.condition, choice.to)
                    })
            }
            Instruction::Pick(candidates) => candidates.iter().all(|candidate| {
                self.is_stored(candidate.seen) && is_valid_branch(candidate.condition, candidate.to)
            }),
            Instruction::Command(fragments) => self.are_valid_fragments(fragments),
            Instruction::Set(variable, value) => {
                self.is_stored(*variable) && self.has_expression(*value)
            }
            Instruction::Count(counter) => self.is_stored(*counter),
            Instruction::Evaluate(expression)
            | Instruction::Jump(expression)
            | Instruction::Detour(expression) => self.has_expression(*expression),
            Instruction::Goto(to) => self.has_address(*to),
            Instruction::GotoUnless(condition, to) => is_valid_branch(Some(*condition), *to),
            Instruction::Return | Instruction::Stop => true,
        }
    }

    fn is_valid_template(&self, template: &Template) -> bool {
        template.pieces.iter().all(|piece| match piece {
            Piece::Plain(fragment) => self.are_valid_fragments(std::slice::from_ref(fragment)),
            Piece::Colon => true,
            Piece::Select { value, cases, .. } => {
                self.has_expression(*value)
                    && cases.iter().all(|(_, fragments)| self.are_valid_fragments(fragments))
            }
        })
    }

    fn are_valid_fragments(&self, fragments: &[Fragment]) -> bool {
        fragments.iter().all(|fragment| match fragment {
            Fragment::Text(_) => true,
            Fragment::Value(expression) => self.has_expression(*expression),
        })
    }

    fn has_expression(&self, id: ExpressionId) -> bool {
        id.index() < self.expressions.len()
    }

    fn has_address(&self, address: Address) -> bool {
        address.index() < self.code.len()
    }

    fn is_stored(&self, id: VariableId) -> bool {
        self.variables.get(id.index()).is_some_and(|it| matches!(it.source, Source::Stored(_)))
    }
}
