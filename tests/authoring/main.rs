//! The world compiler, from a creator's files to a compiled world.
#![cfg(feature = "authoring")]

mod art;
mod class_defaults;
mod collision_shapes;
mod compiled_file;
mod conventions;
mod damaged_input;
mod encodings;
mod heroes;
mod infinite_maps;
mod limits;
mod looks;
mod manual;
mod messages;
mod open_worlds;
mod paths;
mod rule_errors;
mod rules;
mod shapes;
mod sprites;
mod support;
mod templates;
mod unused;
mod yarn;
