//! How a layer is drawn and what it means, with what it inherits from its groups.

use super::element::{Element, Properties, as_flag};
use crate::authoring::files::fold;
use crate::authoring::problem::{Problem, Problems, unknown};

/// Tiled's blend modes.
const BLEND_MODES: [&str; 13] = [
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
];

/// First words of the names that games give to layers over their characters.
const ABOVE_WORDS: [&str; 9] = [
    "above",
    "aboveplayer",
    "alwaysfront",
    "canopy",
    "foreground",
    "front",
    "over",
    "overhead",
    "treetops",
];
/// These mean the same anywhere in a name.
const ROOF_WORDS: [&str; 4] = ["roof", "roofs", "rooftop", "rooftops"];
const FLOOR_WORDS: [&str; 4] = ["floor", "floors", "ground", "terrain"];

#[derive(Clone, Copy)]
pub struct Style {
    pub offset_pixels: (f64, f64),
    pub opacity: f64,
    pub visible: bool,
    pub parallax: (f64, f64),
    /// What red, green, blue and alpha are multiplied by.
    pub tint: [f64; 4],
    pub blend: &'static str,
    /// Whether the layer, or a group around it, is named for collision.
    pub collision: bool,
    /// Whether it is drawn over characters or under them, if it or its name says.
    pub above: Option<bool>,
    /// Whether it is named as a floor, on which a large tile is not likely to be a tree.
    pub floor: bool,
    pub blocks_sight: Option<bool>,
}

impl Style {
    /// What a layer that is in no group starts from.
    pub const TOP: Self = Self {
        offset_pixels: (0.0, 0.0),
        opacity: 1.0,
        visible: true,
        parallax: (1.0, 1.0),
        tint: [1.0; 4],
        blend: "normal",
        collision: false,
        above: None,
        floor: false,
        blocks_sight: None,
    };

    /// The style of `layer`, which is in a group of this style.
    pub fn inherit(
        self,
        layer: &Element,
        properties: &Properties,
        warnings: &mut Problems,
    ) -> Result<Self, Problem> {
        let name = layer.name("name").unwrap_or_default();
        let words = words(&name);
        let has_word = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        let named_above = has_word(&ROOF_WORDS)
            || words.first().is_some_and(|first| ABOVE_WORDS.contains(&first.as_str()));
        let flag = |name: &str| properties.get(name).and_then(|value| as_flag(value));
        let tint = layer.colour("tintcolor", warnings).unwrap_or([u8::MAX; 4]);
        Ok(Self {
            offset_pixels: (
                self.offset_pixels.0 + layer.number("offsetx")?.unwrap_or(0.0),
                self.offset_pixels.1 + layer.number("offsety")?.unwrap_or(0.0),
            ),
            opacity: self.opacity * layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            visible: self.visible && layer.flag("visible").unwrap_or(true),
            parallax: (
                self.parallax.0 * layer.number_or("parallaxx", 1.0, warnings),
                self.parallax.1 * layer.number_or("parallaxy", 1.0, warnings),
            ),
            tint: std::array::from_fn(|at| self.tint[at] * f64::from(tint[at]) / 255.0),
            blend: blend_mode(layer, warnings).unwrap_or(self.blend),
            collision: self.collision || matches!(fold(&name).as_str(), "collision" | "collisions"),
            above: flag("above").or(self.above).or(named_above.then_some(true)),
            floor: self.floor || has_word(&FLOOR_WORDS),
            blocks_sight: flag("blocks_sight").or(self.blocks_sight),
        })
    }
}

fn blend_mode(layer: &Element, warnings: &mut Problems) -> Option<&'static str> {
    let mode = layer.get("mode").filter(|mode| *mode != "normal")?;
    let known = BLEND_MODES.into_iter().find(|known| *known == mode);
    if known.is_none() {
        warnings.push(layer.problem(unknown("blend mode", mode, BLEND_MODES)));
    }
    known
}

/// The words of a name such as `Above Player`, `over_2` or `abovePlayer`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for letter in name.chars() {
        if after_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower_case = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let mut words: Vec<_> = spaced.split_whitespace().map(str::to_lowercase).collect();
    // "AlwaysFront" is "Front".
    words.retain(|word| word != "always");
    words
}
