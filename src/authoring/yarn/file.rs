//! Splits a file into nodes, and reads their headers.

use unicode_normalization::UnicodeNormalization;

use super::expression::Parser;
use super::findings::Findings;
use super::layout::Layout;
use super::syntax::{Condition, Expression, Node, Scripts, Spot};
use super::tokens::{self, Token};
use super::{blocks, command};
use crate::authoring::limits::MAX_SOURCE_LINE_BYTES;
use crate::authoring::problem::quote;

/// A node as far as it has been read.
struct Draft {
    node: Node,
    has_title: bool,
    /// Set after its `---`.
    body: Option<Layout>,
}

/// Adds the nodes of the file that begins at `start`.
pub fn read(content: &str, start: Spot, scripts: &mut Scripts, findings: &mut Findings) {
    // Variables are saved by name, so the way that an editor encodes accents must not change one.
    let content: String = content.replace("\r\n", "\n").nfc().collect();
    let mut draft: Option<Draft> = None;
    let mut at = start;
    for (line, text) in (1..).zip(content.split(['\n', '\r'])) {
        at.line = line;
        if text.len() > MAX_SOURCE_LINE_BYTES {
            findings.error(at, format!("a line may be at most {MAX_SOURCE_LINE_BYTES} bytes"));
            continue;
        }
        let content = text.trim();
        match draft.as_mut().and_then(|draft| draft.body.as_mut()) {
            Some(_) if is_delimiter(content, "===") => finish(draft.take(), at, scripts, findings),
            Some(_) if is_delimiter(content, "---") => {
                findings.error(at, "--- begins a node's body; end the node above with ===");
            }
            Some(body) => body.add_line(text, at, findings),
            // A tag here is the file's, and is for other tools.
            None if content.is_empty() || content.starts_with("//") || content.starts_with('#') => {
            }
            None => {
                let read = draft.get_or_insert_with(|| Draft::new(at)).header(content, at);
                findings.keep(at, read);
            }
        }
    }
    if let Some(Draft { node, body, .. }) = &draft {
        let lacks = if body.is_some() { "=== at its end" } else { "--- after its headers" };
        findings.error(node.at, format!("this node has no {lacks}"));
    }
    finish(draft, at, scripts, findings);
}

/// Whether the line is a run of three or more of the delimiter's mark, and perhaps a comment.
fn is_delimiter(content: &str, delimiter: &str) -> bool {
    content.starts_with(delimiter) && uncommented(content).trim_matches(['=', '-']).is_empty()
}

fn uncommented(text: &str) -> &str {
    text.split("//").next().unwrap_or_default().trim()
}

fn finish(draft: Option<Draft>, end: Spot, scripts: &mut Scripts, findings: &mut Findings) {
    let Some(Draft { mut node, has_title, body }) = draft else { return };
    if !has_title && body.is_some() {
        findings.error(node.at, "this node has no title; add a line such as title: Start");
    }
    node.body = blocks::nest(body.unwrap_or_default().finish(end), scripts, findings);
    if !node.title.is_empty() {
        scripts.nodes.push(node);
    }
}

impl Draft {
    fn new(at: Spot) -> Self {
        let node = Node {
            at,
            title: String::new(),
            subtitle: None,
            is_tracked: None,
            conditions: Vec::new(),
            body: Vec::new(),
        };
        Self { node, has_title: false, body: None }
    }

    fn header(&mut self, content: &str, at: Spot) -> Result<(), String> {
        if is_delimiter(content, "---") {
            self.body = Some(Layout::default());
            return Ok(());
        }
        let (key, value) = content.split_once(':').ok_or_else(|| {
            format!("expected a header such as title: Start, or ---, not {}", quote(content))
        })?;
        let node = &mut self.node;
        match tokens::whole_name("a header's name", key.trim())? {
            "title" if self.has_title => return Err("this node has a title already".into()),
            "title" => {
                self.has_title = true;
                node.at = at;
                node.title = uncommented(value).into();
                tokens::whole_name("a title", &node.title)?;
            }
            "subtitle" => {
                node.subtitle = Some(tokens::whole_name("a subtitle", uncommented(value))?.into());
            }
            "tracking" => match uncommented(value) {
                "always" => node.is_tracked = Some(true),
                "never" => node.is_tracked = Some(false),
                other => return Err(format!("tracking is always or never, not {}", quote(other))),
            },
            "when" => match when(value) {
                Ok(condition) => node.conditions.push((at, condition)),
                Err(message) => {
                    node.conditions.push((at, Condition::when(Expression::Faulty)));
                    return Err(message);
                }
            },
            // Any other, such as `position` or `tags`, is for the editor.
            _ => {}
        }
        Ok(())
    }
}

fn when(text: &str) -> Result<Condition, String> {
    let mut parser = Parser::new(text);
    let condition = if parser.accept(&Token::Name("always"))? {
        Condition::default()
    } else if parser.accept(&Token::Name("once"))? {
        command::once(&mut parser)?
    } else {
        Condition::when(parser.expression()?)
    };
    parser.require_end()?;
    Ok(condition)
}
