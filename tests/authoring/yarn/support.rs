//! Compiles scripts, and plays them in a game that writes down what it is told.

use torchpass::authoring::WorldError;
use torchpass::authoring::yarn::{self, CompiledStory, Signature};
use torchpass::content::story::{Story, Type, Value};
use torchpass::story::{Command, Conversation, Game, Halt, Machine, Memory, Saliency, Verdict};

const NUMBER: Option<Type> = Some(Type::Number);
const TEXT: Option<Type> = Some(Type::Text);

const fn takes(parameters: &[Option<Type>], result: Type) -> Signature<'_> {
    Signature { parameters, result }
}

/// Those that Yarn Spinner's own test cases call, and `name`.
const FUNCTIONS: [(&str, Signature); 6] = [
    ("assert", takes(&[None], Type::Bool)),
    ("add_three_operands", takes(&[NUMBER, NUMBER, NUMBER], Type::Number)),
    ("set_objective_complete", takes(&[TEXT], Type::Bool)),
    ("is_objective_active", takes(&[TEXT], Type::Bool)),
    ("get_quest_status", takes(&[TEXT], Type::Text)),
    ("name", takes(&[], Type::Text)),
];

/// A script of one node, `Start`, whose body begins on line 3.
pub fn start(body: &str) -> String {
    node("Start", body)
}

/// `title` may go on with more headers.
pub fn node(title: &str, body: &str) -> String {
    format!("title: {title}\n---\n{body}\n===\n")
}

pub fn compile(script: &str) -> Result<CompiledStory, WorldError> {
    yarn::compile(&[("story.yarn", script)], &FUNCTIONS)
}

/// Each error, as `LINE: MESSAGE`.
pub fn errors(script: &str) -> Vec<String> {
    let Err(error) = compile(script) else { panic!("this compiled:\n{script}") };
    error.problems.iter().map(|it| format!("{}: {}", it.line.unwrap_or(0), it.message)).collect()
}

/// Plays `Start`, taking these options, and gives all that was said, offered and commanded.
pub fn play(script: &str, choices: &[usize]) -> Vec<String> {
    Player::new(script).play("Start", choices)
}

/// `refuse` is refused, `wait` pauses, and any other command is written down.
#[derive(Default)]
pub struct Notebook {
    pub committed: Vec<Command>,
    pending: Vec<Command>,
}

impl Game for Notebook {
    fn call(&mut self, function: &str, arguments: &[Value]) -> Result<Value, String> {
        Ok(match (function, arguments) {
            ("assert", [Value::Bool(false)]) => return Err("an assertion failed".into()),
            ("add_three_operands", [Value::Number(a), Value::Number(b), Value::Number(c)]) => {
                Value::Number(a + b + c)
            }
            ("assert" | "dummy_bool" | "set_objective_complete" | "is_objective_active", _) => {
                Value::Bool(true)
            }
            ("dummy_number", []) => Value::Number(1.0),
            ("dummy_string", []) => Value::Text("string".into()),
            ("get_quest_status", [_]) => Value::Text("InProgress".into()),
            ("name", []) => Value::Text("[b] \"Sly\": {1}".into()),
            _ => return Err(format!("there is no {function}")),
        })
    }

    fn command(&mut self, command: &Command) -> Result<Verdict, String> {
        self.pending.push(command.clone());
        Ok(match command.name() {
            "refuse" => Verdict::Refuse("No.".into()),
            "wait" => Verdict::Pause,
            _ => Verdict::Continue,
        })
    }

    fn commit(&mut self) {
        self.committed.append(&mut self.pending);
    }

    fn discard(&mut self) {
        self.pending.clear();
    }
}

pub struct Player {
    pub story: Story,
    pub own: Memory,
    pub shared: Memory,
    pub game: Notebook,
    pub saliency: Saliency,
    pub key: [u8; 32],
}

impl Player {
    pub fn new(script: &str) -> Self {
        let story = compile(script).unwrap_or_else(|error| panic!("{error}\nin:\n{script}")).story;
        Self {
            story,
            own: Memory::default(),
            shared: Memory::default(),
            game: Notebook::default(),
            saliency: Saliency::default(),
            key: [0; 32],
        }
    }

    pub fn machine(&mut self) -> Machine<'_> {
        let Self { story, own, shared, game, saliency, .. } = self;
        Machine { saliency: *saliency, ..Machine::new(story, own, shared, game) }
    }

    pub fn start(&mut self, node: &str) -> Result<Option<Conversation>, Halt> {
        let (node, key) = (self.story.node_named(node).unwrap(), self.key);
        self.machine().start(node, key, 1)
    }

    pub fn answer(
        &mut self,
        at: &mut Conversation,
        option: Option<usize>,
    ) -> Result<Option<Conversation>, Halt> {
        let turn = at.turn();
        self.machine().answer(at, turn, option)
    }

    /// Commands come as `<<text>>`, options as `-> text` or, if unavailable, `-x text`, and a halt as `! text`.
    pub fn play(&mut self, node: &str, choices: &[usize]) -> Vec<String> {
        let mut said = Vec::new();
        let mut choices = choices.iter().copied();
        let mut next = self.start(node);
        while said.len() < 10_000 {
            said.extend(self.game.committed.drain(..).map(|it| format!("<<{}>>", it.text)));
            let mut conversation = match next {
                Ok(Some(conversation)) => conversation,
                Ok(None) => break,
                Err(halt) => return [said, vec![format!("! {halt}")]].concat(),
            };
            let prompt = conversation.prompt();
            said.extend(prompt.line.iter().map(|line| line.whole.clone()));
            for offer in &prompt.options {
                said.push(format!(
                    "-{} {}",
                    if offer.available { '>' } else { 'x' },
                    offer.line.whole
                ));
            }
            let option =
                prompt.options.first().map(|_| choices.next().expect("a choice is needed"));
            next = self.answer(&mut conversation, option);
        }
        assert_eq!(choices.next(), None, "a choice was not needed: {said:?}");
        said
    }
}
