//! Yarn scripts, and compiled stories.

use torchpass::authoring::yarn;
use torchpass::content::story::{NodeId, Story, Value};
use torchpass::story::{Command, Conversation, Game, Machine, Memory, Verdict};

use super::table::{Peer, Table, options};
use super::worlds;

const SCRIPTS: [&str; 2] =
    [include_str!("every-feature.yarn"), include_str!("../../tests/fixtures/stories/numbers.yarn")];
const NODES_PLAYED: usize = 6;
const STOPS_PLAYED: usize = 24;
const TICKS_PLAYED: u32 = 60;

pub fn script_seeds() -> Vec<Vec<u8>> {
    SCRIPTS.into_iter().chain([worlds::SCRIPT]).map(Vec::from).collect()
}

pub fn story_seeds() -> Vec<Vec<u8>> {
    let compile = |script| yarn::compile(&[("seed.yarn", script)], &[]).unwrap().story;
    SCRIPTS.map(|script| postcard::to_allocvec(&compile(script)).unwrap()).into()
}

/// Whatever compiles must pass the check that the module makes of it.
pub fn run_script(input: &[u8]) -> bool {
    let script = String::from_utf8_lossy(input);
    if let Ok(world) = worlds::with_script(&script) {
        play_in_a_room(&world.bytes);
    }
    let Ok(compiled) = yarn::compile(&[("fuzz.yarn", &script)], &[]) else { return false };
    assert_eq!(compiled.story.check(), Ok(()));
    play(&compiled.story);
    true
}

pub fn run_story(input: &[u8]) -> bool {
    let story = postcard::from_bytes::<Story>(input).ok().filter(|story| story.check().is_ok());
    story.inspect(play).is_some()
}

fn play_in_a_room(world: &[u8]) {
    let start = |me| {
        let mut options = options("dungeon", me, 3, 0);
        options.world = Some(world.into());
        Peer::start(options).unwrap()
    };
    let table = Table::new((1..=3).map(start).collect(), 0);
    table.play_through_a_crash(TICKS_PLAYED, 2).iter_mut().for_each(Peer::finish);
}

/// A step that fails must change nothing, and one that succeeds must leave valid state.
fn play(story: &Story) {
    let (mut own, mut shared) = (Memory::default(), Memory::default());
    for node in 0..story.nodes.len().min(NODES_PLAYED) {
        let mut conversation: Option<Conversation> = None;
        for stop in 0..STOPS_PLAYED {
            let before = (own.clone(), shared.clone());
            let game = &mut Obliging;
            let mut machine = Machine::new(story, &mut own, &mut shared, game);
            let next = match &mut conversation {
                None => machine.start(NodeId(node as u32), [stop as u8; 32], 0),
                Some(at) => {
                    let option = stop.checked_rem(at.prompt().options.len());
                    machine.answer(at, at.turn(), option)
                }
            };
            assert!(next.is_ok() || (&own, &shared) == (&before.0, &before.1));
            conversation = next.ok().flatten();
            assert!(conversation.as_ref().is_none_or(|at| at.is_valid(story)));
            assert!(own.is_valid() && shared.is_valid());
        }
    }
}

/// Gives a function's first argument back, and refuses only `take`.
struct Obliging;

impl Game for Obliging {
    fn call(&mut self, _: &str, arguments: &[Value]) -> Result<Value, String> {
        Ok(arguments.first().cloned().unwrap_or(Value::Bool(true)))
    }

    fn command(&mut self, command: &Command) -> Result<Verdict, String> {
        Ok(match command.name() {
            "take" => Verdict::Refuse(String::new()),
            "wait" => Verdict::Pause,
            _ => Verdict::Continue,
        })
    }
}
