//! Plays a story's conversations with no world around them, for `torchpass talk`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::build::Build;
use super::entry;
use super::files::{Files, extension, fold, join};
use super::limits::MAX_SEARCHED_FOLDERS;
use super::problem::{Problem, WorldError, unknown};
use super::story::FUNCTIONS;
use super::text::Text;
use super::yarn;
use crate::content::story::{Source, Story, Type, Value};

use crate::content::story::number;
use crate::story::{Command, Conversation, Game, Halt, Machine, Memory, Saliency, Verdict};

/// How things stand before the first conversation.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Variables, each with its value as a person types it.
    pub set: Vec<(String, String)>,
    /// An item for each entry.
    pub give: Vec<String>,
    pub seed: u32,
    pub saliency: Saliency,
}

/// What one step showed and did.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Turn {
    pub commands: Vec<String>,
    pub line: Option<String>,
    /// Each with whether it is available.
    pub options: Vec<(String, bool)>,
    /// Why the step did nothing, when that is not the script's fault.
    pub refusal: Option<String>,
    pub ended: bool,
}

/// A story, and one character's way through it.
pub struct Talk {
    story: Story,
    pub warnings: Vec<Problem>,
    own: Memory,
    shared: Memory,
    player: StandIn,
    saliency: Saliency,
    key: [u8; 32],
    conversation: Option<Conversation>,
    turns: u32,
}

impl Talk {
    /// Compiles the script at `path`, or all those in that folder.
    ///
    /// # Errors
    /// Every error in the scripts.
    pub fn open(files: &dyn Files, path: &str) -> Result<Self, WorldError> {
        let alone = |problem| WorldError { problems: vec![problem], warnings: Vec::new() };
        let texts = read_scripts(&mut Build::new(files), &join("", path)).map_err(alone)?;
        let sources: Vec<_> = texts.iter().map(|text| (&*text.path, &*text.content)).collect();
        let yarn::CompiledStory { story, warnings } = yarn::compile(&sources, &FUNCTIONS)?;
        Ok(Self {
            story,
            warnings,
            own: Memory::default(),
            shared: Memory::default(),
            player: StandIn::default(),
            saliency: Saliency::default(),
            key: [0; 32],
            conversation: None,
            turns: 0,
        })
    }

    /// # Errors
    /// Names a variable that the story lacks, or that cannot hold its value.
    pub fn set_up(&mut self, setup: &Setup) -> Result<(), String> {
        self.saliency = setup.saliency;
        self.key[..4].copy_from_slice(&setup.seed.to_le_bytes());
        for item in &setup.give {
            *self.player.draft.entry(fold(item)).or_default() += 1;
        }
        self.player.commit();
        setup.set.iter().try_for_each(|(name, value)| self.set(name, value))
    }

    fn set(&mut self, name: &str, typed: &str) -> Result<(), String> {
        let name = format!("${}", name.trim().trim_start_matches('$'));
        let variables = self.story.variables.iter().filter(|it| it.name.starts_with('$'));
        let variable = variables.clone().find(|variable| variable.name == name);
        let variable =
            variable.ok_or_else(|| unknown("variable", &name, variables.map(|it| &*it.name)))?;
        let Source::Stored(initial) = &variable.source else {
            return Err(format!("{name} is a smart variable, and cannot be set"));
        };
        let value = match initial.r#type() {
            Type::Number => number::read(typed).map(Value::Number),
            Type::Bool => typed.trim().to_lowercase().parse().ok().map(Value::Bool),
            Type::Text => Some(Value::Text(typed.into())),
        };
        let value = value.ok_or_else(|| format!("{name} must be {}", initial.r#type()))?;
        let memory = if variable.is_shared() { &mut self.shared } else { &mut self.own };
        memory.set(&name, value);
        Ok(())
    }

    /// Begins a conversation. Variables and items are as the last one left them.
    ///
    /// # Errors
    /// There is no such node, or the script is at fault.
    pub fn start(&mut self, node: &str) -> Result<Turn, String> {
        let titles = self.story.nodes.iter().map(|node| node.name.as_str());
        let node = self.story.node_named(node).ok_or_else(|| unknown("node", node, titles))?;
        self.conversation = None;
        let (key, turn) = (self.key, self.turns.wrapping_add(1));
        let next = self.machine().start(node, key, turn);
        self.turns = turn;
        self.report(next)
    }

    /// Takes an option, or goes on from a line.
    ///
    /// # Errors
    /// No conversation is under way, or the script is at fault.
    pub fn answer(&mut self, option: Option<usize>) -> Result<Turn, String> {
        let mut conversation = self.conversation.take().ok_or("the conversation is over")?;
        let turn = conversation.turn();
        let next = self.machine().answer(&mut conversation, turn, option);
        self.turns = turn.wrapping_add(1);
        if matches!(next, Err(Halt::Stale | Halt::Unavailable)) {
            self.conversation = Some(conversation);
        }
        self.report(next)
    }

    fn machine(&mut self) -> Machine<'_> {
        let machine = Machine::new(&self.story, &mut self.own, &mut self.shared, &mut self.player);
        Machine { saliency: self.saliency, ..machine }
    }

    fn report(&mut self, next: Result<Option<Conversation>, Halt>) -> Result<Turn, String> {
        let mut turn =
            Turn { commands: std::mem::take(&mut self.player.commands), ..Turn::default() };
        match next {
            Ok(conversation) => self.conversation = conversation,
            Err(fault @ Halt::Fault { .. }) => return Err(fault.to_string()),
            Err(halt) => turn.refusal = Some(halt.to_string()),
        }
        let Some(prompt) = self.conversation.as_ref().map(Conversation::prompt) else {
            return Ok(Turn { ended: true, ..turn });
        };
        turn.line = prompt.line.as_ref().map(|line| line.whole.clone());
        turn.options =
            prompt.options.iter().map(|it| (it.line.whole.clone(), it.available)).collect();
        Ok(turn)
    }
}

fn read_scripts(build: &mut Build, path: &str) -> Result<Vec<Text>, Problem> {
    if let Some(file) = build.files.open(path)? {
        return Ok(vec![Text::decode(file)?]);
    }
    let mut texts = Vec::new();
    let mut folders = vec![path.to_string()];
    let mut searched = 0;
    while !folders.is_empty() {
        searched += folders.len();
        if searched > MAX_SEARCHED_FOLDERS {
            let message =
                format!("this has over {MAX_SEARCHED_FOLDERS} folders; name the scripts' own");
            return Err(Problem::in_file(path, message));
        }
        let (inner, paths) = entry::contents(&build.files, &folders);
        for script in paths.iter().filter(|path| extension(path) == "yarn") {
            texts.extend(build.files.open(script)?.map(Text::decode).transpose()?);
        }
        folders = inner;
    }
    if texts.is_empty() {
        return Err(Problem::in_file(path, build.files.missing("a .yarn script at", path)));
    }
    Ok(texts)
}

/// A new character, alone, whose bag holds any number of anything. Other commands are only listed.
#[derive(Default)]
struct StandIn {
    bag: BTreeMap<String, u32>,
    /// The bag as this step has left it so far.
    draft: BTreeMap<String, u32>,
    commands: Vec<String>,
}

impl Game for StandIn {
    fn call(&mut self, function: &str, arguments: &[Value]) -> Result<Value, String> {
        let item = arguments.first().map(|item| fold(&item.to_string())).unwrap_or_default();
        let count = self.draft.get(&item).copied().unwrap_or(0);
        Ok(match function {
            "has" => Value::Bool(count > 0),
            "count" => Value::Number(count as f32),
            "kills" => Value::Number(0.0),
            "level" | "party_size" => Value::Number(1.0),
            "class" => Value::Text(String::new()),
            "name" => Value::Text("Player".into()),
            _ => return Err(unknown("function", function, FUNCTIONS.iter().map(|it| it.0))),
        })
    }

    fn command(&mut self, command: &Command) -> Result<Verdict, String> {
        self.commands.push(command.text.clone());
        let (name @ ("give" | "take"), [item, rest @ ..]) = (command.name(), command.arguments())
        else {
            return Ok(if matches!(command.name(), "wait" | "shop") {
                Verdict::Pause
            } else {
                Verdict::Continue
            });
        };
        let amount = rest.first().map_or(Ok(1), |word| word.text.parse::<u32>());
        let amount = amount.map_err(|_| format!("{name} takes an item and a whole number"))?;
        let held = self.draft.entry(fold(&item.text)).or_default();
        if name == "give" {
            *held = held.saturating_add(amount);
        } else if *held >= amount {
            *held -= amount;
        } else {
            return Ok(Verdict::Refuse(format!("You do not have {amount} {}.", item.text)));
        }
        Ok(Verdict::Continue)
    }

    fn commit(&mut self) {
        self.bag = self.draft.clone();
    }

    fn discard(&mut self) {
        self.draft = self.bag.clone();
        self.commands.clear();
    }
}
