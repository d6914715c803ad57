//! Running instructions, from one stop to the next.

use super::conversation::Frame;
use super::step::{Step, Trouble, as_text};
use super::{Line, Offer, Prompt, Saliency, Verdict};
use crate::content::story::{Address, Candidate, Choice, ExpressionId, Instruction, NodeId};
use crate::limits::{MAX_DETOURS, MAX_PROMPT_BYTES};

impl<'a> Step<'_, 'a> {
    /// Runs to the next stop, or to the end of the story.
    pub fn run(&mut self) -> Result<Option<Prompt>, Trouble> {
        while let Some(&Frame { next: address, .. }) = self.frames.last() {
            let instruction = self.fetch(address)?;
            self.go_to(address.next());
            if let Some(prompt) = self.execute(instruction, address)? {
                if !prompt.fits() {
                    let limit = MAX_PROMPT_BYTES;
                    return Err(format!("a line and its options are over {limit} bytes").into());
                }
                return Ok(Some(prompt));
            }
        }
        Ok(None)
    }

    fn fetch(&mut self, address: Address) -> Result<&'a Instruction, Trouble> {
        self.spend(1)?;
        self.machine.story.code.get(address.index()).ok_or_else(|| "it is damaged".into())
    }

    fn go_to(&mut self, address: Address) {
        if let Some(frame) = self.frames.last_mut() {
            frame.next = address;
        }
    }

    /// Gives a prompt if the instruction is a stop.
    fn execute(
        &mut self,
        instruction: &Instruction,
        address: Address,
    ) -> Result<Option<Prompt>, Trouble> {
        match instruction {
            Instruction::Say(template) => {
                let line = self.line(template)?;
                return self.with_following_options(line, address.next()).map(Some);
            }
            Instruction::Offer(choices) => {
                let options = self.offer(choices, address)?;
                return Ok((!options.is_empty()).then_some(Prompt { line: None, options }));
            }
            Instruction::Pick(candidates) => {
                if let Some(candidate) = self.pick(candidates)? {
                    self.go_to(candidate.to);
                }
            }
            Instruction::Command(fragments) => {
                let command = self.command(fragments)?;
                match self.machine.game.command(&command)? {
                    Verdict::Continue => {}
                    Verdict::Pause => return Ok(Some(Prompt::default())),
                    Verdict::Refuse(reason) => return Err(Trouble::Refused(reason)),
                }
            }
            Instruction::Set(variable, value) => {
                let value = self.evaluate(*value)?;
                self.write(*variable, value)?;
            }
            Instruction::Count(counter) => self.count(*counter)?,
            Instruction::Evaluate(expression) => drop(self.evaluate(*expression)?),
            Instruction::Goto(to) => self.go_to(*to),
            Instruction::GotoUnless(condition, to) => {
                if !self.holds(Some(*condition))? {
                    self.go_to(*to);
                }
            }
            Instruction::Jump(name) => {
                let node = self.destination(*name)?;
                self.leave_all()?;
                self.enter(node)?;
            }
            Instruction::Detour(name) => {
                let node = self.destination(*name)?;
                self.enter(node)?;
            }
            Instruction::Return => self.leave()?,
            Instruction::Stop => self.leave_all()?,
        }
        Ok(None)
    }

    /// A question is shown with its answers, unless something would have to happen between them.
    fn with_following_options(&mut self, line: Line, mut at: Address) -> Result<Prompt, Trouble> {
        let options = loop {
            match self.fetch(at)? {
                Instruction::Goto(to) => at = *to,
                Instruction::Offer(choices) => break self.offer(choices, at)?,
                _ => break Vec::new(),
            }
        };
        Ok(Prompt { line: Some(line), options })
    }

    /// Rests at the options of the instruction at `address`, unless none of them is available.
    fn offer(&mut self, choices: &[Choice], address: Address) -> Result<Vec<Offer>, Trouble> {
        let mut options = Vec::new();
        for choice in choices {
            let available = self.holds(choice.condition)?;
            options.push(Offer { line: self.line(&choice.text)?, available });
        }
        if !options.iter().any(|offer| offer.available) {
            return Ok(Vec::new());
        }
        self.go_to(address);
        Ok(options)
    }

    fn pick<'c>(&mut self, candidates: &'c [Candidate]) -> Result<Option<&'c Candidate>, Trouble> {
        let mut best = None;
        for candidate in candidates {
            if !self.holds(candidate.condition)? {
                continue;
            }
            let specificity = i64::from(candidate.specificity);
            let freshness = -i64::from(self.read_counter(candidate.seen)? as u32);
            let rank = match self.machine.saliency {
                Saliency::MostSpecific => (specificity, freshness),
                Saliency::First => (0, 0),
                Saliency::Best => (specificity, 0),
                Saliency::BestLeastRecentlySeen => (freshness, specificity),
            };
            if best.is_none_or(|(best_rank, _)| rank > best_rank) {
                best = Some((rank, candidate));
            }
        }
        Ok(best.map(|(_, candidate)| candidate))
    }

    fn destination(&mut self, name: ExpressionId) -> Result<NodeId, Trouble> {
        let name = self.evaluate(name)?;
        let name = as_text(&name)?;
        let node = self.machine.story.node_named(name);
        node.ok_or_else(|| format!("there is no node \"{name}\"").into())
    }

    fn enter(&mut self, node: NodeId) -> Result<(), Trouble> {
        if self.frames.len() >= MAX_DETOURS {
            return Err(format!("its detours go more than {MAX_DETOURS} nodes deep").into());
        }
        self.frames.push(Frame { node, next: self.machine.story[node].start });
        Ok(())
    }

    /// A visit counts when the node is left, however that happens.
    fn leave(&mut self) -> Result<(), Trouble> {
        let left = self.frames.last().map(|frame| &self.machine.story[frame.node]);
        if let Some(visits) = left.and_then(|node| node.visits) {
            self.count(visits)?;
        }
        self.frames.pop();
        Ok(())
    }

    fn leave_all(&mut self) -> Result<(), Trouble> {
        while !self.frames.is_empty() {
            self.leave()?;
        }
        Ok(())
    }
}
