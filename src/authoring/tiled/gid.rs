//! The bits of a gid, which is a tile's number in a map.

/// Clears the four high bits of a gid, which flip and turn the tile.
pub const GID_MASK: u32 = 0x0FFF_FFFF;
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
