//! A compiled story: the instructions and expressions that the machine in `crate::story` runs.
//!
//! Parts refer to each other by index and never by nesting, so reading one takes no recursion.

mod check;
pub mod number;
mod value;

use std::ops::Index;

use serde::{Deserialize, Serialize};

pub use value::{BuiltIn, Operator, Type, Value};

/// How the name of a variable that belongs to the campaign begins.
pub const SHARED_PREFIX: &str = "$world_";

/// Every node of a world's scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    /// In order of name.
    pub nodes: Vec<Node>,
    pub variables: Vec<Variable>,
    pub expressions: Vec<Expression>,
    /// The instructions of all nodes, end to end.
    pub code: Vec<Instruction>,
    /// The conditions that maps hold, in order of key.
    pub conditions: Vec<(ConditionKey, ExpressionId)>,
}

/// Names a map's condition by its text. An index would change with every edit to the scripts, and a
/// save would then take the level for an edited one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ConditionKey(pub u32);

impl ConditionKey {
    pub fn of(text: &str) -> Self {
        Self(crate::script::envelope::checksum(text.as_bytes()))
    }
}

/// Declares an index into one of a story's lists.
macro_rules! index {
    ($(#[$doc:meta])* $name:ident, $list:ident: $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for Story {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self.$list[id.index()]
            }
        }
    };
}

index!(NodeId, nodes: Node);
index!(VariableId, variables: Variable);
index!(ExpressionId, expressions: Expression);
index!(
    /// The place of an instruction.
    Address, code: Instruction
);

impl Address {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// What a conversation can start at, jump to or detour into.
///
/// A node group is a node that picks one of its members and detours into it. Each member is a node
/// too, named `Group.Subtitle`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    pub start: Address,
    /// Its first instruction is then the [`Instruction::Pick`] of a member.
    pub is_group: bool,
    /// Counts the times that it was left, if any script asks.
    pub visits: Option<VariableId>,
}

/// A script's `$variable`, or a counter that the compiler keeps for visits, `once` and groups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    /// What it is saved under. A counter's has no `$`.
    pub name: String,
    pub source: Source,
}

impl Variable {
    /// Whether it belongs to the campaign, and not to one character.
    pub fn is_shared(&self) -> bool {
        self.name.starts_with(SHARED_PREFIX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// It has this value until it is set.
    Stored(Value),
    /// A smart variable, worked out whenever it is read.
    Smart(ExpressionId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expression {
    Constant(Value),
    Variable(VariableId),
    Not(ExpressionId),
    Negate(ExpressionId),
    Binary(Operator, ExpressionId, ExpressionId),
    BuiltIn(BuiltIn, Vec<ExpressionId>),
    /// A function of the game's.
    Call(String, Vec<ExpressionId>),
}

impl Expression {
    /// The expressions that it is made of.
    pub fn operands(&self) -> Vec<ExpressionId> {
        match self {
            Self::Constant(_) | Self::Variable(_) => Vec::new(),
            Self::Not(operand) | Self::Negate(operand) => vec![*operand],
            Self::Binary(_, left, right) => vec![*left, *right],
            Self::BuiltIn(_, arguments) | Self::Call(_, arguments) => arguments.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Instruction {
    /// Shows a line, and stops.
    Say(Template),
    /// Shows options, and stops. Goes on to the next instruction if none is available.
    Offer(Vec<Choice>),
    /// Goes to the most salient candidate, or to the next instruction if none fits.
    Pick(Vec<Candidate>),
    Command(Vec<Fragment>),
    Set(VariableId, ExpressionId),
    /// Adds one to a counter.
    Count(VariableId),
    /// Works out an expression, and drops its value.
    Evaluate(ExpressionId),
    Goto(Address),
    GotoUnless(ExpressionId, Address),
    /// Leaves every open node for the one that the expression names.
    Jump(ExpressionId),
    /// Runs the node that the expression names, and comes back.
    Detour(ExpressionId),
    Return,
    Stop,
}

/// One option of an [`Instruction::Offer`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub text: Template,
    pub condition: Option<ExpressionId>,
    pub to: Address,
}

/// One line of a line group, or one node of a node group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub condition: Option<ExpressionId>,
    /// How many things its conditions ask for.
    pub specificity: u32,
    /// Counts the times that it ran.
    pub seen: VariableId,
    pub to: Address,
}

/// A line or an option, with its markup already taken out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template {
    pub pieces: Vec<Piece>,
    /// Its hashtags, without the `#`.
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Plain(Fragment),
    /// The colon after a speaker's name.
    Colon,
    /// `[select]`, `[plural]` or `[ordinal]`: the case that the value calls for.
    Select {
        by: Selector,
        value: ExpressionId,
        cases: Vec<(String, Vec<Fragment>)>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fragment {
    Text(String),
    Value(ExpressionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selector {
    Text,
    Plural,
    Ordinal,
}

impl Story {
    /// Whether the world has no story.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.conditions.is_empty()
    }

    pub fn condition(&self, key: ConditionKey) -> Option<ExpressionId> {
        let found = self.conditions.binary_search_by_key(&key, |&(other, _)| other);
        found.ok().map(|index| self.conditions[index].1)
    }

    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        let found = self.nodes.binary_search_by(|node| node.name.as_str().cmp(name));
        found.ok().map(|index| NodeId(index as u32))
    }
}
