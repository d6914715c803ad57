//! A conversation at rest, and the steps that start it and take it on.

use serde::{Deserialize, Serialize};

use super::step::{Step, Trouble};
use super::{Game, Halt, Memory, Saliency};
use crate::content::story::{Address, ExpressionId, Instruction, NodeId, Story, Value};
use crate::limits::{MAX_DETOURS, MAX_OPTIONS, MAX_PROMPT_BYTES, STORY_FUEL};
use crate::packed::at_most;

/// One player's place in a story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conversation {
    /// Keys its dice.
    key: [u8; 32],
    /// Counts its stops. An answer names the one that it is for.
    turn: u32,
    /// The open nodes, the innermost last. That one is at its options, or after its line or pause.
    #[serde(deserialize_with = "at_most::<MAX_DETOURS, _, _>")]
    frames: Vec<Frame>,
    prompt: Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub node: NodeId,
    pub next: Address,
}

/// What a player is shown at a stop. A line comes with the options that directly follow it, and a
/// pause has neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompt {
    pub line: Option<Line>,
    #[serde(deserialize_with = "at_most::<MAX_OPTIONS, _, _>")]
    pub options: Vec<Offer>,
}

/// Plain text, with its values filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// All of it, the speaker's name included.
    pub whole: String,
    /// The offset of the colon after the speaker's name.
    pub(super) colon: Option<usize>,
    /// For tools. No player is sent them, and a conversation that is restored has none.
    #[serde(skip)]
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub line: Line,
    pub available: bool,
}

impl Line {
    pub fn speaker(&self) -> Option<&str> {
        self.parts().map(|(speaker, _)| speaker.trim())
    }

    /// The line without its speaker.
    pub fn text(&self) -> &str {
        self.parts().map_or(&self.whole, |(_, text)| text.trim_start())
    }

    fn parts(&self) -> Option<(&str, &str)> {
        let (speaker, rest) = self.whole.split_at_checked(self.colon?)?;
        Some((speaker, rest.strip_prefix(':')?))
    }

    fn bytes(&self) -> usize {
        self.whole.len()
    }
}

impl Prompt {
    pub fn is_pause(&self) -> bool {
        self.line.is_none() && self.options.is_empty()
    }

    pub fn fits(&self) -> bool {
        let lines = self.line.iter().chain(self.options.iter().map(|offer| &offer.line));
        self.options.len() <= MAX_OPTIONS
            && lines.map(Line::bytes).sum::<usize>() <= MAX_PROMPT_BYTES
    }
}

impl Conversation {
    pub fn turn(&self) -> u32 {
        self.turn
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    /// Whether one from outside, as in a checkpoint, is safe to go on with in this story.
    pub fn is_valid(&self, story: &Story) -> bool {
        (1..=MAX_DETOURS).contains(&self.frames.len())
            && self.frames.iter().all(|frame| frame.node.index() < story.nodes.len())
            && self.prompt.fits()
    }
}

/// What a step works on. The story must have passed [`Story::check`].
pub struct Machine<'a> {
    pub story: &'a Story,
    /// The variables of the character who is talking.
    pub own: &'a mut Memory,
    /// The campaign's, whose names begin with `$world_`.
    pub shared: &'a mut Memory,
    pub game: &'a mut dyn Game,
    pub saliency: Saliency,
    /// What is left to spend. A step that runs out is a fault.
    pub fuel: u32,
    /// How much the two memories may grow by in one step.
    pub spare_bytes: usize,
    /// Whether a step has changed each of the memories.
    pub changed_own: bool,
    pub changed_shared: bool,
}

impl<'a> Machine<'a> {
    /// A machine with the fuel for one step.
    pub fn new(
        story: &'a Story,
        own: &'a mut Memory,
        shared: &'a mut Memory,
        game: &'a mut dyn Game,
    ) -> Self {
        Self {
            story,
            own,
            shared,
            game,
            saliency: Saliency::default(),
            fuel: STORY_FUEL,
            spare_bytes: usize::MAX,
            changed_own: false,
            changed_shared: false,
        }
    }

    /// Runs a node to its first stop, which is numbered `turn`. Gives nothing if it ends first.
    ///
    /// # Errors
    /// Why nothing happened.
    pub fn start(
        &mut self,
        node: NodeId,
        key: [u8; 32],
        turn: u32,
    ) -> Result<Option<Conversation>, Halt> {
        self.step(vec![Frame { node, next: self.story[node].start }], key, turn)
    }

    /// Takes an option of the stop `turn`, or goes on from one that has none, to the next stop.
    /// Gives nothing if the story ends first.
    ///
    /// # Errors
    /// Why nothing happened. The conversation is as it was, except that an option whose condition
    /// has stopped holding is now shown as unavailable.
    pub fn answer(
        &mut self,
        conversation: &mut Conversation,
        turn: u32,
        option: Option<usize>,
    ) -> Result<Option<Conversation>, Halt> {
        if turn != conversation.turn {
            return Err(Halt::Stale);
        }
        let mut frames = conversation.frames.clone();
        let frame = frames.last_mut().ok_or(Halt::Stale)?;
        let options = &conversation.prompt.options;
        match option {
            Some(option) => frame.next = self.choose(conversation, *frame, option)?,
            None if options.is_empty() => {}
            None if options.iter().any(|offer| offer.available) => return Err(Halt::Stale),
            // Every option has lapsed since it was shown, so the group is skipped.
            None => frame.next = frame.next.next(),
        }
        self.step(frames, conversation.key, turn.wrapping_add(1))
    }

    /// The value of an expression outside any conversation.
    ///
    /// # Errors
    /// Why it has none.
    pub fn evaluate(&mut self, expression: ExpressionId) -> Result<Value, Halt> {
        let mut step = Step::new(self, Vec::new(), [0; 32], 0);
        step.evaluate(expression).map_err(|trouble| step.halt(trouble))
    }

    /// Where an option leads, if its condition still holds.
    fn choose(
        &mut self,
        conversation: &mut Conversation,
        frame: Frame,
        option: usize,
    ) -> Result<Address, Halt> {
        let Some(Instruction::Offer(choices)) = self.story.code.get(frame.next.index()) else {
            return Err(Halt::Stale);
        };
        let offer = conversation.prompt.options.get_mut(option);
        let (choice, offer) = choices.get(option).zip(offer).ok_or(Halt::Stale)?;
        // This has the turn of the step that offered the option, so its dice fall as they did then.
        let mut check = Step::new(self, vec![frame], conversation.key, conversation.turn);
        offer.available &= check.holds(choice.condition).map_err(|trouble| check.halt(trouble))?;
        if offer.available { Ok(choice.to) } else { Err(Halt::Unavailable) }
    }

    fn step(
        &mut self,
        frames: Vec<Frame>,
        key: [u8; 32],
        turn: u32,
    ) -> Result<Option<Conversation>, Halt> {
        let mut step = Step::new(self, frames, key, turn);
        let outcome: Result<_, Trouble> = step.run().and_then(|prompt| {
            step.commit()?;
            Ok(prompt)
        });
        match outcome {
            Ok(prompt) => {
                Ok(prompt.map(|prompt| Conversation { key, turn, frames: step.frames, prompt }))
            }
            Err(trouble) => {
                let halt = step.halt(trouble);
                self.game.discard();
                Err(halt)
            }
        }
    }
}
