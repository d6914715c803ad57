//! The tree that both of Tiled's formats are read into.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::authoring::build::Place;
use crate::authoring::files::{beside, fold};
use crate::authoring::limits::{
    MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS, MAX_FILE_ATTRIBUTES, MAX_LABEL_BYTES, MAX_MAP_OBJECTS,
    MAX_VALUE_BYTES,
};
use crate::authoring::problem::{Problem, Problems, quote};
use crate::authoring::text::Text;

/// Custom properties by their folded names.
pub type Properties = BTreeMap<String, String>;

pub struct Element {
    pub file: Rc<str>,
    pub line: u32,
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

/// Makes the elements of one file, within the limits on their number and depth.
pub struct Maker<'a> {
    pub text: &'a Text,
    file: Rc<str>,
    made: usize,
    objects: usize,
    attributes: usize,
}

impl<'a> Maker<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, file: text.path.as_str().into(), made: 0, objects: 0, attributes: 0 }
    }

    pub fn element(&mut self, tag: &str, offset: usize, depth: usize) -> Result<Element, Problem> {
        self.made += 1;
        self.objects += usize::from(tag == "object");
        for (count, limit, what) in [
            (self.objects, MAX_MAP_OBJECTS, "objects"),
            (self.made, MAX_ELEMENTS, "properties, tiles and chunks"),
            (self.attributes, MAX_FILE_ATTRIBUTES, "attributes"),
        ] {
            if count > limit {
                let message = format!("the file has too many {what}; the limit is {limit}");
                return Err(self.text.problem_at(offset, message));
            }
        }
        if depth > MAX_DEPTH {
            return Err(too_deep(self.text, offset));
        }
        Ok(Element {
            file: self.file.clone(),
            line: self.text.line_at(offset),
            tag: tag.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
        })
    }

    /// Counts the attributes of an element that has all of them.
    pub fn count_attributes(&mut self, element: &Element) {
        self.attributes += element.attributes.len();
    }
}

impl Element {
    pub fn place(&self) -> Place<'_> {
        Place { file: &self.file, line: self.line }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.place().problem(message)
    }

    pub fn set(&mut self, name: &str, value: String) -> Result<(), Problem> {
        if self.attributes.len() == MAX_ATTRIBUTES {
            return Err(self.problem(format!("an element may have {MAX_ATTRIBUTES} attributes")));
        }
        self.attributes.push((name.into(), value));
        Ok(())
    }

    /// An attribute's value. Tiled writes an empty one where it means none.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    /// An attribute that is a name, cut to a length that is safe to copy many times.
    pub fn name(&self, name: &str) -> Option<String> {
        self.get(name).map(|value| shortened(value, MAX_LABEL_BYTES))
    }

    /// Tiled 1.9 wrote `class`; the versions before and after it write `type`.
    pub fn class(&self) -> Option<String> {
        self.name("class").or_else(|| self.name("type"))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(is_true)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Problem> {
        let Some(text) = self.get(name) else { return Ok(None) };
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() < 1e15 => Ok(Some(number)),
            Ok(number) if !number.is_nan() => {
                Err(self.problem(format!("{name} is {}, which is too large", quote(text))))
            }
            _ => Err(self.problem(format!("{name} must be a number, not {}", quote(text)))),
        }
    }

    /// A number that only the picture needs, so that a faulty one is no more than a warning.
    pub fn number_or(&self, name: &str, default: f64, warnings: &mut Problems) -> f64 {
        warnings.keep(self.number(name)).flatten().unwrap_or(default)
    }

    /// Reads `#RRGGBB` or `#AARRGGBB` as red, green, blue and alpha.
    pub fn colour(&self, name: &str, warnings: &mut Problems) -> Option<[u8; 4]> {
        let text = self.get(name)?;
        let hex = text.trim_start_matches('#');
        match (hex.len(), u32::from_str_radix(hex, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, red, green, blue])) => Some([red, green, blue, u8::MAX]),
            (8, Ok([alpha, red, green, blue])) => Some([red, green, blue, alpha]),
            _ => {
                let message = format!("{name} is {}, which is not a colour", quote(text));
                warnings.push(self.problem(message));
                None
            }
        }
    }

    pub fn whole(&self, name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Problem> {
        let Some(number) = self.number(name)? else { return Ok(None) };
        let (min, max) = range.into_inner();
        if number.fract() != 0.0 || number < min.into() || number > max.into() {
            let message =
                format!("{name} is {number}; it must be a whole number from {min} to {max}");
            return Err(self.problem(message));
        }
        Ok(Some(number as u32))
    }

    pub fn required(&self, name: &str, range: RangeInclusive<u32>) -> Result<u32, Problem> {
        let missing = || self.problem(format!("the {} has no {name}", self.tag));
        self.whole(name, range)?.ok_or_else(missing)
    }

    /// Each custom property's folded name and element.
    pub fn property_elements(&self) -> impl Iterator<Item = (String, &Element)> {
        let all = self.all("properties").flat_map(|list| list.all("property"));
        all.filter_map(|property| Some((fold(&property.name("name")?), property)))
    }

    pub fn properties(&self) -> Properties {
        let read = |(name, element): (_, &Element)| property(&self.file, name, &element.value());
        self.property_elements().map(read).collect()
    }

    /// A property's value. The items of a list each take a line.
    fn value(&self) -> String {
        let items: Vec<_> = self.all("item").map(Self::value).collect();
        // XML holds a value of several lines as the element's text.
        if items.is_empty() {
            self.get("value").unwrap_or(&self.text).into()
        } else {
            items.join("\n")
        }
    }
}

/// A property as it is kept. An object may inherit one from a tileset or a template in another
/// folder, so a path is worked out here, while it is known which `file` holds it.
pub fn property(file: &str, name: String, value: &str) -> (String, String) {
    let value = shortened(value.trim(), MAX_VALUE_BYTES);
    let is_path = matches!(name.as_str(), "music" | "sprite") && !value.is_empty();
    (name, if is_path { beside(file, &value) } else { value })
}

pub fn too_deep(text: &Text, offset: usize) -> Problem {
    text.problem_at(
        offset,
        format!("groups are nested too deeply; the limit is {MAX_DEPTH} levels"),
    )
}

/// A property that is true or false. Any other value counts as none.
pub fn as_flag(text: &str) -> Option<bool> {
    let is_false = text == "0" || text.eq_ignore_ascii_case("false");
    (is_true(text) || is_false).then_some(!is_false)
}

pub fn is_true(text: &str) -> bool {
    text == "1" || text.eq_ignore_ascii_case("true")
}

fn shortened(text: &str, max_bytes: usize) -> String {
    text.char_indices().take_while(|(at, _)| *at < max_bytes).map(|(_, letter)| letter).collect()
}
