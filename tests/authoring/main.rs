//! The world compiler, from a creator's files to a compiled world.
#![cfg(feature = "authoring")]

mod art;
mod compiled_file;
mod conventions;
mod damaged_input;
mod encodings;
mod infinite_maps;
mod limits;
mod manual;
mod paths;
mod rule_errors;
mod rules;
mod shapes;
mod support;
mod templates;
