//! A script as it was written: nodes, statements and expressions.

use crate::content::story::{Operator, Selector, Value};

/// Where something was written: a file of the compilation, and a line from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub file: usize,
    pub line: u32,
}

pub struct Node {
    pub at: Spot,
    pub title: String,
    pub subtitle: Option<String>,
    /// What a `tracking` header says about counting visits.
    pub is_tracked: Option<bool>,
    /// Its `when` headers. A node with any is a member of a group.
    pub conditions: Vec<(Spot, Condition)>,
    pub body: Vec<Statement>,
}

pub struct Statement {
    pub at: Spot,
    pub kind: Kind,
}

pub enum Kind {
    Line(Line),
    Options(Vec<Item>),
    LineGroup(Vec<Item>),
    /// An `if` or a `once`. The first clause whose condition holds runs, and an `else` has none.
    Clauses(Vec<Clause>),
    Simple(Simple),
}

/// A statement that is one `<<command>>` and holds no others.
pub enum Simple {
    Command(Vec<Fragment>),
    Set(String, Expression),
    Call(Expression),
    Jump(Expression),
    Detour(Expression),
    Return,
    Stop,
}

/// An option or a line of a group, with the statements under it.
pub struct Item {
    pub at: Spot,
    pub line: Line,
    pub body: Vec<Statement>,
}

pub struct Clause {
    pub at: Spot,
    pub condition: Condition,
    pub body: Vec<Statement>,
}

/// `if TEST`, `once`, `once if TEST`, or by default nothing.
#[derive(Default)]
pub struct Condition {
    pub once: bool,
    pub test: Option<Expression>,
}

#[derive(Default)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub condition: Condition,
    pub tags: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Piece {
    Plain(Fragment),
    Colon,
    Select { by: Selector, value: Expression, cases: Vec<(String, Vec<Fragment>)> },
}

#[derive(Clone, PartialEq)]
pub enum Fragment {
    Text(String),
    Value(Expression),
    /// `%` in a marker's case: the value that picked it.
    Selected,
}

#[derive(Clone, PartialEq)]
pub enum Expression {
    Constant(Value),
    Variable(String),
    /// `Enum.Case`, or `.Case`.
    Case {
        of: Option<String>,
        name: String,
    },
    Not(Box<Self>),
    Negate(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    Call(String, Vec<Self>),
    /// Stands for one whose error has been reported, so that no others follow from it.
    Faulty,
}

/// `<<declare>>`, which holds for the whole story wherever it is written.
pub struct Declaration {
    pub name: String,
    pub value: Expression,
    /// The name after `as`.
    pub stated_type: Option<String>,
}

/// `<<enum>>`, which also holds for the whole story.
pub struct Enum {
    pub at: Spot,
    pub name: String,
    pub cases: Vec<(Spot, Case)>,
}

pub struct Case {
    pub name: String,
    pub raw: Option<Expression>,
}

/// All that the files of a story hold.
#[derive(Default)]
pub struct Scripts {
    pub nodes: Vec<Node>,
    pub declarations: Vec<(Spot, Declaration)>,
    pub enums: Vec<Enum>,
}

impl Condition {
    pub fn when(test: Expression) -> Self {
        Self { once: false, test: Some(test) }
    }

    /// Yarn Spinner's complexity score: one for `once`, and one for each side of `and`, `or` or `xor`.
    pub fn specificity(&self) -> u32 {
        u32::from(self.once) + self.test.as_ref().map_or(0, |test| 1 + test.connectives())
    }
}

impl Line {
    /// What follows `#name:` in each such tag.
    pub fn tagged<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.tags.iter().filter_map(move |tag| tag.strip_prefix(name)?.strip_prefix(':'))
    }
}

impl Expression {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Constant(Value::Text(text.into()))
    }

    fn connectives(&self) -> u32 {
        match self {
            Self::Not(operand) | Self::Negate(operand) => operand.connectives(),
            Self::Binary(operator, left, right) => {
                let joins = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
                u32::from(joins) + left.connectives() + right.connectives()
            }
            Self::Call(_, arguments) => arguments.iter().map(Self::connectives).sum(),
            Self::Constant(_) | Self::Variable(_) | Self::Case { .. } | Self::Faulty => 0,
        }
    }
}
