//! What a host sees: numbers in and out, with bytes passed through an inbox and an outbox.
//!
//! [`Instance`] is the whole of it and runs on any target. The exports only hold one.

#[cfg(all(feature = "authoring", target_arch = "wasm32"))]
mod authoring;
#[cfg(all(feature = "abi", target_arch = "wasm32"))]
mod exports;
mod instance;
mod records;
mod saves;

pub use instance::Instance;

/// Changes only when a host written for the last version would break.
pub const ABI_VERSION: i32 = 1;
/// The id that says that the room has no owner.
pub const NO_OWNER: i32 = i32::MIN;
