//! A file in either of Tiled's formats.

use super::element::{Element, Maker};
use super::{json, xml};
use crate::authoring::problem::{Problem, quote};
use crate::authoring::text::Text;

/// Parses a file whose root should be `tag`. The content decides the format, since `.json`, `.xml`
/// and renamed files are all in use.
pub fn parse(text: &Text, tag: &str) -> Result<Element, Problem> {
    let mut maker = Maker::new(text);
    let root = match text.content.trim_start().chars().next() {
        Some('<') => xml::parse(&mut maker)?,
        Some('{') => json::parse(&mut maker, tag)?,
        Some(_) => {
            let message = format!("this is not a Tiled {tag}: it is neither XML nor a JSON object");
            return Err(Problem::in_file(&text.path, message));
        }
        None => return Err(Problem::in_file(&text.path, "the file is empty")),
    };
    if root.tag != tag {
        return Err(
            root.problem(format!("this is not a Tiled {tag}: it holds a {}", quote(&root.tag)))
        );
    }
    Ok(root)
}
