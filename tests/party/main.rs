//! The party game, through its public interface.

mod bad_packets;
mod chat;
mod full_party;
mod handover;
mod joining;
mod results;
mod saves;
mod support;
mod traces;
mod traffic;
