//! The party game's and the ABI's tests again, compiled to WebAssembly and run in a browser, where
//! `usize` has 32 bits and there is no operating system.
#![cfg(target_arch = "wasm32")]

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

#[path = "abi/calls.rs"]
mod calls;
#[path = "party/handover.rs"]
mod handover;
#[path = "party/support.rs"]
#[allow(dead_code, reason = "the native tests use the rest")]
mod support;
#[path = "party/traces.rs"]
mod traces;
