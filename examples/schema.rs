//! Writes what `npm run typings` turns into JavaScript to a file: the JSON Schema definitions of the
//! ABI's types, and the compiler's limits that a reader of a world's art must know.

use serde_json::json;
use torchpass::authoring::limits::*;
use torchpass::limits::{MAX_LEVELS, MAX_MAP_SIDE};

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).expect("usage: schema FILE");
    let all = json!({
        "definitions": torchpass::script::schema::definitions(),
        "limits": {
            "MAX_FRAMES": MAX_FRAMES,
            "MAX_LAYERS": MAX_LAYERS,
            "MAX_LEVELS": MAX_LEVELS,
            "MAX_MAP_OBJECTS": MAX_MAP_OBJECTS,
            "MAX_MAP_SIDE": MAX_MAP_SIDE,
            "MAX_TILESETS": MAX_TILESETS,
            "MAX_TILE_PIXELS": MAX_TILE_PIXELS,
        },
    });
    std::fs::write(path, all.to_string())
}
