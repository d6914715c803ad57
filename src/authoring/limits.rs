//! Bounds on what the compiler reads. Those on a compiled world are in `crate::limits`.

/// A map of the largest size with a dozen layers of CSV stays under this.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// Bounds the time of a build, however often its files refer to each other.
pub const MAX_READ_BYTES: usize = 256 << 20;
/// Room for a collection tileset with an image for each tile.
pub const MAX_FILES: usize = 8192;
/// `world.toml` is parsed into a tree many times its size.
pub const MAX_TOML_BYTES: usize = 1 << 20;
/// Cells of all tile layers of all maps, empty ones too: 128 layers of 512×512.
pub const MAX_LAYER_CELLS: u64 = 32 << 20;
/// Tile, object, image and group layers in one map.
pub const MAX_LAYERS: usize = 256;
/// Tilesets in one map.
pub const MAX_TILESETS: usize = 256;
/// Objects of any class in one map.
pub const MAX_MAP_OBJECTS: usize = 50_000;
/// Objects, properties, tiles and chunks in one file; each costs a few hundred bytes once parsed.
pub const MAX_ELEMENTS: usize = 400_000;
/// Attributes on one element. Tiled writes about twenty on the map.
pub const MAX_ATTRIBUTES: usize = 64;
/// Attributes in one file: room for the most objects, each with a few properties.
pub const MAX_FILE_ATTRIBUTES: usize = 1_500_000;
/// Nesting in a Tiled file, which the readers follow by recursion.
pub const MAX_DEPTH: usize = 24;
/// Templates that build on each other. Tiled itself writes only one step.
pub const MAX_TEMPLATE_DEPTH: usize = 8;
/// A name that a template or a tile hands down is copied to each of its objects.
pub const MAX_LABEL_BYTES: usize = 1024;
/// Twice the longest value that the game reads, a chest's full list of items.
pub const MAX_VALUE_BYTES: usize = 8192;
/// A tile's side in pixels.
pub const MAX_TILE_PIXELS: u32 = 4096;
/// A browser unpacks an image to four bytes a pixel, however small its file is.
pub const MAX_IMAGE_PIXELS: usize = 8192 * 8192;
/// Frames of a tile's animation, or in a row of a sprite sheet.
pub const MAX_FRAMES: usize = 256;
/// Rows that one sprite sheet names.
pub const MAX_SHEET_ROWS: usize = 64;
/// A sound effect is unpacked whole before it plays. Music is streamed, and may be larger.
pub const MAX_SOUND_BYTES: usize = 2 << 20;
/// As many different tiles as the largest image holds at 8×8 pixels.
pub const MAX_DISTINCT_TILES: usize = 1 << 20;
/// Tiled's project file, which is parsed into a tree many times its size.
pub const MAX_PROJECT_BYTES: usize = 1 << 20;
/// Folders above a map's that are searched for Tiled's project file.
pub const MAX_PROJECT_DEPTH: usize = 3;
/// Edge crossings and tiles visited while filling one map's collision shapes.
pub const MAX_SHAPE_STEPS: usize = 32 << 20;
/// Folders searched for a world when the path names none.
pub const MAX_SEARCHED_FOLDERS: usize = 64;
/// Missing files for which a folder is searched for a similar name.
pub const MAX_FILE_HINTS: usize = 32;
/// Errors, or warnings, listed by one run.
pub const MAX_PROBLEMS: usize = 1000;
/// How much of a creator's text a message repeats.
pub const MAX_QUOTED_CHARS: usize = 200;
/// The walls and objects of all levels, which the module's memory must hold.
pub const MAX_LEVEL_BYTES: usize = 1 << 20;
/// All the scripts of a story: about 20,000 lines.
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// One line of a script as it is written, with its expressions, tags and comment.
pub const MAX_SOURCE_LINE_BYTES: usize = 4096;
/// Nesting of a script's blocks, and of an expression's brackets, which are followed by recursion.
pub const MAX_SCRIPT_DEPTH: usize = 32;
/// Values, operators and brackets in one expression. A long chain of operators is a deep tree.
pub const MAX_EXPRESSION_TOKENS: usize = 256;
/// Enums in a story. A case that does not name its enum is looked for in all of them.
pub const MAX_ENUMS: usize = 256;
/// Cases of one enum.
pub const MAX_ENUM_CASES: usize = 256;
/// Unknown names in scripts for which the nearest is looked for, which is slow among thousands.
pub const MAX_SCRIPT_HINTS: usize = 50;
/// Scripts that a world lists.
pub const MAX_SCRIPTS: usize = 256;
/// Instructions and expressions of a world's story, which the module's memory must hold.
pub const MAX_STORY_PARTS: usize = 60_000;
