//! TMX, TSX and TX files. The parser streams and expands no entities of the file's own, so neither
//! deep nesting nor a DTD can exhaust it.

use std::fmt::Display;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::{Element, Maker};
use crate::authoring::problem::{Problem, quote};

pub fn parse(maker: &mut Maker) -> Result<Element, Problem> {
    let text = maker.text;
    let mut reader = Reader::from_str(&text.content);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let invalid = |why: &dyn Display| text.problem_at(offset, not_xml(why));
        match (reader.read_event().map_err(|why| invalid(&why))?, open.last_mut()) {
            // The oldest encoding has an element for each tile; as CSV they take little room.
            (Event::Start(tile), Some(data)) if is_cell(&tile, data) => {
                let gid = tile.try_get_attribute("gid").map_err(|why| invalid(&why))?;
                data.text += gid.as_ref().map_or("0", |gid| &gid.value);
                data.text.push(',');
                reader.read_to_end(tile.name()).map_err(|why| invalid(&why))?;
            }
            (Event::Start(start), _) => {
                let mut element = maker.element(start.name().0, offset, open.len())?;
                read_attributes(&start, &mut element)?;
                maker.count_attributes(&element);
                open.push(element);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.children.push(child),
                (Some(root), None) => return Ok(root),
                (None, _) => return Err(invalid(&"a tag is closed that was never opened")),
            },
            (Event::Text(part), Some(parent)) if !part.trim().is_empty() => parent.text += &part,
            (Event::CData(part), Some(parent)) => parent.text += &part,
            (Event::GeneralRef(name), Some(parent)) => {
                parent.text += &unescape(&format!("&{};", &*name)).map_err(|why| invalid(&why))?;
            }
            (Event::Eof, Some(parent)) => {
                return Err(invalid(&format!("the file ends inside {}", quote(&parent.tag))));
            }
            (Event::Eof, None) => return Err(invalid(&"there is no element in it")),
            _ => {}
        }
    }
}

fn is_cell(start: &BytesStart, parent: &Element) -> bool {
    start.name().0 == "tile" && matches!(parent.tag.as_str(), "data" | "chunk")
}

fn read_attributes(start: &BytesStart, element: &mut Element) -> Result<(), Problem> {
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|why| element.problem(not_xml(&why)))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|why| element.problem(not_xml(&why)))?;
        element.set(attribute.key.0, value.into_owned())?;
    }
    Ok(())
}

fn not_xml(why: &dyn Display) -> String {
    format!("this is not valid XML: {why}")
}
