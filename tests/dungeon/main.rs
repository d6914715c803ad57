//! The dungeon as its players meet it: levels, movement, sight, items, combat and the match.

#[path = "../support/mod.rs"]
mod support;

mod moves;
mod table;

mod access;
mod areas;
mod blast_warnings;
mod bots;
mod built_in_numbers;
mod chat;
mod convergence;
mod crowds;
mod damaged_packets;
mod fences;
mod generated_levels;
mod heroes;
mod hit_markers;
mod interest;
mod item_races;
mod items;
mod late_joiners;
mod level_changes;
mod matches;
mod mismatch;
mod module_order;
mod monsters;
mod next_room;
mod open_world;
mod packet_limits;
mod pause;
mod possession;
mod prediction;
mod projectiles;
mod recovery;
mod reported_movement;
mod rewards;
mod rewind;
mod secrecy;
mod shipped_world;
mod shots;
mod sight;
mod slow_guests;
mod spectator_owner;
mod speed_limit;
mod stories;
mod tiles;
mod wall_corners;
