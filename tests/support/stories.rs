//! Worlds with scripts, built by the real compiler from a few lines of text.

use serde_json::{Value, json};
use torchpass::authoring::{Compiled, WorldError, compile_files};
use torchpass::content::World;
use torchpass::formats::world as file;

const TILE_PX: f64 = 16.0;
const MAP_SIZE: [u32; 2] = [40, 9];

/// A map with no walls. Each line is an object: its class, any name, its tile as `x,y` or its area
/// as `x,y,width,height`, and then `| property = value` for each property.
pub fn tiled_map(objects: &str) -> String {
    let lines = objects.lines().map(str::trim).filter(|line| !line.is_empty());
    let layer = json!({ "type": "objectgroup", "objects": lines.map(object).collect::<Value>() });
    let [width, height] = MAP_SIZE;
    let map = json!({
        "type": "map", "orientation": "orthogonal", "width": width, "height": height,
        "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": [layer],
    });
    map.to_string()
}

fn object(line: &str) -> Value {
    let mut parts = line.split(" | ");
    let words: Vec<&str> = parts.next().unwrap().split_whitespace().collect();
    let [class, name @ .., place] = &words[..] else { panic!("{line} has no place") };
    let property = |part: &str| {
        let (name, value) = part.split_once(" = ").unwrap();
        json!({ "name": name, "type": "string", "value": value })
    };
    let pixels = place.split(',').map(|tiles| tiles.parse::<f64>().unwrap() * TILE_PX);
    let mut object = match pixels.collect::<Vec<_>>()[..] {
        [x, y] => json!({ "x": x + TILE_PX / 2.0, "y": y + TILE_PX / 2.0, "point": true }),
        [x, y, width, height] => json!({ "x": x, "y": y, "width": width, "height": height }),
        _ => panic!("{place} is no place"),
    };
    object["type"] = json!(class);
    object["name"] = json!(name.join(" "));
    object["properties"] = parts.map(property).collect();
    object
}

/// Yarn from nodes that each begin with a line `# Title`.
pub fn yarn(nodes: &str) -> String {
    let node = |text: &str| {
        let (title, body) = text.split_once('\n').unwrap_or((text, ""));
        format!("title: {title}\n---\n{}\n===\n", body.trim_end())
    };
    format!("\n{nodes}").split("\n# ").skip(1).map(node).collect()
}

/// The source of a world whose script is `story.yarn`, and whose levels are `One`, `Two` and `Three`.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    /// All of `world.toml` but its scripts and levels. It may end with keys of the first level,
    /// after a line `[[levels]]`.
    pub toml: &'a str,
    /// As [`yarn`] takes them.
    pub nodes: &'a str,
    /// As [`tiled_map`] takes each.
    pub maps: &'a [&'a str],
}

impl Source<'_> {
    pub fn build(self) -> Result<Compiled, WorldError> {
        let (rules, first_level) = self.toml.split_once("[[levels]]").unwrap_or((self.toml, ""));
        let mut toml = format!("name = \"Tale\"\nscripts = [\"story.yarn\"]\n{rules}\n");
        let mut files = vec![("story.yarn".to_owned(), yarn(self.nodes))];
        for (name, objects) in ["One", "Two", "Three"].into_iter().zip(self.maps) {
            let own = if name == "One" { first_level } else { "" };
            toml += &format!("[[levels]]\nname = \"{name}\"\nmap = \"{name}.tmj\"\n{own}\n");
            files.push((format!("{name}.tmj"), tiled_map(objects)));
        }
        files.push(("world.toml".into(), toml));
        compile_files(files)
    }

    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        self.build().unwrap_or_else(|error| panic!("{error}")).bytes
    }

    #[track_caller]
    pub fn world(self) -> World {
        file::decode(&self.bytes()).unwrap().world
    }
}
