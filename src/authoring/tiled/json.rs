//! TMJ, TSJ and TJ files, reshaped into the elements that the same file has as XML.
//!
//! Values stay raw slices of the file until they are needed. That gives each its line, and a layer
//! of a million tiles never becomes a million JSON values.

use std::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::element::{Element, Maker, too_deep};
use crate::authoring::limits::{MAX_DEPTH, MAX_ELEMENTS};
use crate::authoring::problem::{Problem, quote};
use crate::authoring::text::Text;

/// The members of an object, or those of an array under empty names.
type Members<'a> = Vec<(String, &'a RawValue)>;

pub fn parse(maker: &mut Maker, expected: &str) -> Result<Element, Problem> {
    let text = maker.text;
    let root: &RawValue = serde_json::from_str(&text.content).map_err(|why| {
        Problem::at(&text.path, why.line() as u32, format!("this is not valid JSON: {why}"))
    })?;
    check_depth(text)?;
    let mut root = element(maker, expected, root, 0)?;
    // Files from before Tiled 1.0 do not say what they are.
    root.tag = root.name("type").unwrap_or_else(|| expected.into());
    Ok(root)
}

/// Each level of groups scans its text again, so endless nesting is refused in one pass first.
fn check_depth(text: &Text) -> Result<(), Problem> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for (offset, byte) in text.content.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'{' if !quoted && depth > MAX_DEPTH => return Err(too_deep(text, offset)),
            b'{' if !quoted => depth += 1,
            b'}' if !quoted => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

fn element(maker: &mut Maker, tag: &str, raw: &RawValue, depth: usize) -> Result<Element, Problem> {
    let mut made = maker.element(tag, offset(maker, raw), depth)?;
    if !raw.get().starts_with('{') {
        return Err(made.problem(format!("a {tag} must be a JSON object")));
    }
    for (key, value) in members(maker, raw)? {
        if value.get() != "null" {
            add_member(maker, &mut made, &key, value, depth + 1)?;
        }
    }
    maker.count_attributes(&made);
    if tag == "layer" {
        made.tag = layer_tag(&made)?.into();
    }
    Ok(made)
}

fn add_member(
    maker: &mut Maker,
    parent: &mut Element,
    key: &str,
    value: &RawValue,
    depth: usize,
) -> Result<(), Problem> {
    match key {
        "layers" | "tilesets" | "objects" | "chunks" | "tiles" | "tileproperties" => {
            add_list(maker, parent, key, value, depth)?;
        }
        "object" | "tileset" => parent.children.push(element(maker, key, value, depth)?),
        "objectgroup" | "tileoffset" | "text" if value.get().starts_with('{') => {
            parent.children.push(element(maker, key, value, depth)?);
        }
        "animation" if value.get().starts_with('[') => {
            let mut animation = maker.element(key, offset(maker, value), depth)?;
            animation.children = objects_in(maker, "frame", value, depth + 1)?;
            parent.children.push(animation);
        }
        "value" if value.get().starts_with('[') => {
            parent.children.extend(objects_in(maker, "item", value, depth)?);
        }
        "properties" => parent.children.push(properties(maker, value, depth)?),
        "polygon" | "polyline" => parent.children.push(outline(maker, key, value, depth)?),
        "ellipse" | "point" | "capsule" if value.get() == "true" => {
            parent.children.push(maker.element(key, offset(maker, value), depth)?);
        }
        "data" => {
            let cells = value.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            parent.set("form", if cells.is_some() { "csv" } else { "base64" }.into())?;
            parent.text = cells.map(String::from).or_else(|| scalar(value)).unwrap_or_default();
        }
        _ => scalar(value).map_or(Ok(()), |value| parent.set(key, value))?,
    }
    Ok(())
}

fn add_list(
    maker: &mut Maker,
    parent: &mut Element,
    key: &str,
    list: &RawValue,
    depth: usize,
) -> Result<(), Problem> {
    for (id, value) in members(maker, list)? {
        let mut child = if key == "tileproperties" {
            let mut tile = maker.element("tile", offset(maker, value), depth)?;
            tile.children.push(properties(maker, value, depth)?);
            tile
        } else {
            element(maker, key.trim_end_matches('s'), value, depth)?
        };
        // Before Tiled 1.2, tiles were keyed by their ids.
        if !id.is_empty() {
            child.set("id", id)?;
        }
        parent.children.push(child);
    }
    Ok(())
}

/// An element for each entry of a list. A plain value becomes its element's text.
fn objects_in(
    maker: &mut Maker,
    tag: &str,
    list: &RawValue,
    depth: usize,
) -> Result<Vec<Element>, Problem> {
    let mut made = Vec::new();
    for (_, value) in members(maker, list)? {
        made.push(if value.get().starts_with('{') {
            element(maker, tag, value, depth)?
        } else {
            let text = scalar(value).unwrap_or_default();
            Element { text, ..maker.element(tag, offset(maker, value), depth)? }
        });
    }
    Ok(made)
}

fn properties(maker: &mut Maker, list: &RawValue, depth: usize) -> Result<Element, Problem> {
    let mut made = maker.element("properties", offset(maker, list), depth)?;
    for (name, value) in members(maker, list)? {
        // Before Tiled 1.2, properties were an object of plain values.
        made.children.push(if list.get().starts_with('{') {
            let mut property = maker.element("property", offset(maker, value), depth)?;
            property.set("name", name)?;
            property.text = scalar(value).unwrap_or_default();
            property
        } else {
            element(maker, "property", value, depth + 1)?
        });
    }
    Ok(made)
}

fn outline(
    maker: &mut Maker,
    tag: &str,
    list: &RawValue,
    depth: usize,
) -> Result<Element, Problem> {
    let mut made = maker.element(tag, offset(maker, list), depth)?;
    let mut points = String::new();
    for (_, point) in members(maker, list)? {
        let point = element(maker, "point", point, depth + 1)?;
        points += &format!("{},{} ", point.get("x").unwrap_or("0"), point.get("y").unwrap_or("0"));
    }
    made.set("points", points)?;
    Ok(made)
}

fn layer_tag(layer: &Element) -> Result<&'static str, Problem> {
    match layer.get("type").unwrap_or("tilelayer") {
        "tilelayer" => Ok("layer"),
        "objectgroup" => Ok("objectgroup"),
        "imagelayer" => Ok("imagelayer"),
        "group" => Ok("group"),
        other => Err(layer.problem(format!("unknown layer type {}", quote(other)))),
    }
}

fn scalar(value: &RawValue) -> Option<String> {
    match value.get().as_bytes().first()? {
        b'"' => serde_json::from_str(value.get()).ok(),
        b'{' | b'[' => None,
        _ => Some(value.get().into()),
    }
}

fn offset(maker: &Maker, value: &RawValue) -> usize {
    value.get().as_ptr().addr() - maker.text.content.as_ptr().addr()
}

fn members<'a>(maker: &Maker, value: &'a RawValue) -> Result<Members<'a>, Problem> {
    value.deserialize_any(MemberVisitor).map_err(|why| {
        // The position that serde adds counts from the value, not from the start of the file.
        let why = why.to_string();
        let cause = why.rsplit_once(" at line ").map_or(why.as_str(), |(cause, _)| cause);
        maker.text.problem_at(offset(maker, value), cause)
    })
}

struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        bounded(|| Ok(list.next_element()?.map(|value| (String::new(), value))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        bounded(|| object.next_entry())
    }
}

fn bounded<T, E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut all = Vec::new();
    while let Some(member) = next()? {
        if all.len() == MAX_ELEMENTS {
            return Err(E::custom(format!("a list may hold at most {MAX_ELEMENTS} entries")));
        }
        all.push(member);
    }
    Ok(all)
}
