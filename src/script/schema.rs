//! A JSON Schema of what crosses the ABI, from which `tools/typings.js` writes the TypeScript
//! declarations.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::{Action, Event, StartOptions, TileChanges, View};

/// The definitions of the ABI's types, by name: inputs as they are read, outputs as written.
pub fn definitions() -> Value {
    let mut inputs = SchemaSettings::default().for_deserialize().into_generator();
    inputs.subschema_for::<Action>();
    inputs.subschema_for::<StartOptions>();
    let mut outputs = SchemaSettings::default().for_serialize().into_generator();
    outputs.subschema_for::<View>();
    outputs.subschema_for::<TileChanges>();
    outputs.subschema_for::<Event>();
    let mut definitions = inputs.take_definitions(true);
    definitions.append(&mut outputs.take_definitions(true));
    definitions.into()
}
