//! The ABI's bytes, natively.

mod calls;
mod json;
