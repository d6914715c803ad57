//! The part of the map that a player has explored. `docs/abi.md` lists each field.
#![allow(missing_docs, reason = "a field has a comment only where its name is not enough")]

use serde::Serialize;

use super::json;

/// The explored chunks that changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TileChanges {
    /// Pass it to the next call.
    pub revision: u32,
    /// Forget all earlier chunks.
    pub reset: bool,
    /// Call again at once: an answer holds a bounded number of chunks.
    pub more: bool,
    pub level: u8,
    /// The same whenever this copy of the level is played again, for a host that keeps maps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    pub width: u16,
    pub height: u16,
    pub(crate) chunk_size: ChunkSize,
    pub chunks: Vec<Chunk>,
}

/// A square of 16 by 16 tiles, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Chunk {
    /// Its top-left tile.
    pub x: u16,
    pub y: u16,
    /// 0 unexplored, 1 room, 2 corridor.
    pub floor: Vec<u8>,
    /// 0 none, 1 wall, 2 closed door, 3 open door.
    pub wall: Vec<u8>,
}

impl Chunk {
    /// Tiles along a side.
    pub const SIDE: u16 = 16;
}

/// Tiles along the side of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct ChunkSize(u16);

impl Default for ChunkSize {
    fn default() -> Self {
        Self(Chunk::SIDE)
    }
}

impl TileChanges {
    /// The changes as the module's `tiles` export gives them.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}
