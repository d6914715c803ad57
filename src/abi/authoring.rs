//! The exports of the authoring module, behind wasm-bindgen's ordinary glue.

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::authoring::{self, Files, MAX_FILE_BYTES, WorldError, inspect, talk};

#[wasm_bindgen]
extern "C" {
    /// The host's files. An exception that crossed Rust's frames would leak what they hold.
    pub type HostFiles;

    /// Gives up to `max_bytes` of a file, or throws the reason why not as a string.
    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_up_to(
        this: &HostFiles,
        path: &str,
        max_bytes: usize,
    ) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = list)]
    fn names_in(this: &HostFiles, folder: &str) -> Result<Vec<String>, JsValue>;
}

impl Files for HostFiles {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        // One byte over the limit is enough for the file to be refused.
        let read = self.read_up_to(path, MAX_FILE_BYTES + 1);
        read.map_err(|thrown| thrown.as_string().unwrap_or_else(|| "the host failed".into()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.names_in(folder).unwrap_or_default()
    }
}

/// JSON, and the bytes that go with it.
#[wasm_bindgen]
pub struct Output {
    json: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Output {
    /// The JSON.
    pub fn json(&self) -> String {
        self.json.clone()
    }

    /// The bytes. This frees the output.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Gives the report with the compiled world, or `{problems, warnings}` with no bytes.
#[wasm_bindgen]
pub fn compile(files: &HostFiles, path: &str) -> Output {
    match authoring::compile(files, path) {
        Ok(world) => Output { json: to_json(&world.report), bytes: world.bytes },
        Err(error) => Output { json: describe(&error), bytes: Vec::new() },
    }
}

fn describe(error: &WorldError) -> String {
    let warnings: Vec<_> = error.warnings.iter().map(ToString::to_string).collect();
    json!({ "problems": error.problems, "warnings": warnings }).to_string()
}

/// A story being played by `torchpass talk`. Each step gives JSON, or throws the script's fault.
#[wasm_bindgen]
pub struct Talk(talk::Talk);

#[wasm_bindgen]
impl Talk {
    /// Compiles the scripts at `path`, or throws `{problems, warnings}` as JSON.
    pub fn open(files: &HostFiles, path: &str) -> Result<Talk, String> {
        talk::Talk::open(files, path).map(Self).map_err(|error| describe(&error))
    }

    /// What the compiler warned of.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(ToString::to_string).collect()
    }

    /// Takes a `Setup` as JSON.
    #[wasm_bindgen(js_name = setUp)]
    pub fn set_up(&mut self, setup: &str) -> Result<(), JsError> {
        self.0.set_up(&serde_json::from_str(setup)?).map_err(|why| JsError::new(&why))
    }

    /// Begins a conversation.
    pub fn start(&mut self, node: &str) -> Result<String, JsError> {
        self.0.start(node).map(|turn| to_json(&turn)).map_err(|why| JsError::new(&why))
    }

    /// Takes an option, or goes on from a line.
    pub fn answer(&mut self, option: Option<usize>) -> Result<String, JsError> {
        self.0.answer(option).map(|turn| to_json(&turn)).map_err(|why| JsError::new(&why))
    }
}

/// Describes a packet as JSON.
#[wasm_bindgen(js_name = inspectPacket)]
pub fn inspect_packet(behaviour: &str, bytes: &[u8]) -> String {
    inspect::packet(behaviour, bytes)
}

/// Describes a peer's state as JSON.
#[wasm_bindgen(js_name = inspectState)]
pub fn inspect_state(bytes: &[u8]) -> String {
    inspect::state(bytes)
}
