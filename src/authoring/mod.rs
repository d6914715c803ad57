//! The world compiler: Tiled maps and `world.toml` in, one compiled file out.
//!
//! ```
//! let toml = "[[levels]]\ngenerate = { monsters = { rat = 20 } }";
//! let world = torchpass::authoring::compile_files([("world.toml", toml)]).unwrap();
//! assert_eq!(world.report.levels.len(), 1);
//! ```
//!
//! None of this is in the behaviour module.

pub mod art;
mod build;
mod compile;
mod entry;
mod files;
#[doc(hidden)]
pub mod inspect;
mod level;
#[doc(hidden)]
pub mod limits;
mod links;
mod manifest;
mod names;
mod numbers;
mod problem;
mod report;
mod sprite_plan;
mod story;
#[doc(hidden)]
pub mod talk;
mod text;
mod tiled;
#[doc(hidden)]
pub mod yarn;

pub use compile::{Compiled, compile, compile_files};
pub use files::Files;
pub use limits::MAX_FILE_BYTES;
pub use problem::{Problem, WorldError};
pub use report::{LayerReport, LevelReport, ObjectReport, Report};
