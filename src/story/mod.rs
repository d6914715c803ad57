//! The machine that runs a compiled Yarn story.
//!
//! A [`Conversation`] is plain data, and always rests at a stop: a line, some options or a pause.
//! A step takes it to the next stop, and happens whole or not at all. While it runs, its changes to
//! variables are held aside and the [`Game`] holds its own; a step that fails drops both.
//!
//! A step is a function of the story, the conversation, the variables and the game's answers. Its
//! dice are keyed, its work is paid for in fuel, and its numbers use only the operations that IEEE
//! 754 defines exactly. So it comes out the same on every target, and in a replay.

mod conversation;
mod evaluate;
mod flow;
pub mod format;
mod functions;
mod memory;
mod step;
mod text;

use std::fmt;

pub use conversation::{Conversation, Line, Machine, Offer, Prompt};
pub use memory::Memory;
pub use step::TEXT_BYTES_PER_FUEL;
pub use text::{Command, Word};

use crate::content::story::Value;

/// What a story is played in. It holds back what its commands do until [`Game::commit`], or
/// else serves one step and is dropped if that fails.
pub trait Game {
    /// Answers a function that is not Yarn's own, as things stand after this step's commands so far.
    ///
    /// # Errors
    /// Why the script is at fault, such as an unknown name.
    fn call(&mut self, function: &str, arguments: &[Value]) -> Result<Value, String>;

    /// Takes a command as part of this step.
    ///
    /// # Errors
    /// Why the script is at fault, such as an unknown name.
    fn command(&mut self, command: &Command) -> Result<Verdict, String>;

    /// The step reached a stop: its commands take effect.
    fn commit(&mut self) {}

    /// The step failed: its commands never happened.
    fn discard(&mut self) {}
}

/// What a game makes of a well-formed command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Continue,
    /// The step ends here, and the game says when the story goes on.
    Pause,
    /// It cannot be done now, as when the player lacks what is to be taken. The text says why.
    Refuse(String),
}

/// Why a step changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The answer is to an earlier stop, or names no option of this one.
    Stale,
    /// The option's condition does not hold, or no longer does.
    Unavailable,
    /// The game refused a command.
    Refused(String),
    /// The script cannot go on.
    Fault { node: String, cause: String },
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale => f.write_str("That is not one of the choices now."),
            Self::Unavailable => f.write_str("That choice is not available."),
            Self::Refused(reason) => f.write_str(reason),
            Self::Fault { node, cause } => write!(f, "The script {node} was ended: {cause}"),
        }
    }
}

/// How a group picks among the lines or nodes whose conditions hold. Ties go to the first written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Saliency {
    /// The most specific, and of those the least seen.
    #[default]
    MostSpecific,
    /// Yarn Spinner's "first".
    First,
    /// Yarn Spinner's "best": the most specific.
    Best,
    /// Yarn Spinner's "best least recently seen": the least seen, and of those the most specific.
    BestLeastRecentlySeen,
}
