//! Checks `#line:` and `#shadow:` tags.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::syntax::{Fragment, Line, Piece, Spot};
use crate::limits::MAX_NAME_BYTES;

#[derive(Default)]
pub struct LineIds<'a> {
    sources: BTreeMap<&'a str, (Spot, &'a Line)>,
    shadows: Vec<(&'a str, Spot, &'a Line)>,
}

impl<'a> LineIds<'a> {
    pub fn add(&mut self, line: &'a Line, at: Spot, findings: &mut Findings) {
        if line.tagged("line").chain(line.tagged("shadow")).count() > 1 {
            return findings.error(at, "a line may have one #line: or #shadow: tag");
        }
        self.shadows.extend(line.tagged("shadow").map(|id| (id, at, line)));
        let Some(id) = line.tagged("line").next() else { return };
        if id.len() > MAX_NAME_BYTES {
            findings.error(at, format!("a line's id may be at most {MAX_NAME_BYTES} bytes"));
        } else if let Some((first, _)) = self.sources.insert(id, (at, line)) {
            findings.error(at, format!("the line at {} has this id too", findings.describe(first)));
        }
    }

    /// A shadow is another use of a line, so it must say the same.
    pub fn finish(self, findings: &mut Findings) {
        for (id, at, shadow) in self.shadows {
            let message = match self.sources.get(id) {
                None => findings.unknown("line id", id, self.sources.keys().copied()),
                Some((_, source)) if source.pieces.iter().any(has_value) => {
                    "a line with an expression in it cannot be shadowed".into()
                }
                Some((first, source)) if source.pieces != shadow.pieces => {
                    format!(
                        "a shadow must have the text of its line, at {}",
                        findings.describe(*first)
                    )
                }
                Some(_) => continue,
            };
            findings.error(at, message);
        }
    }
}

fn has_value(piece: &Piece) -> bool {
    matches!(piece, Piece::Plain(Fragment::Value(_)) | Piece::Select { .. })
}
