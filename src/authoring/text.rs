//! A file as text, with line numbers.

use super::files::File;
use super::problem::Problem;

pub(super) struct Text {
    pub path: String,
    pub content: String,
    /// How many lines end before each block. An entry for each line would outweigh a file that
    /// holds one tile a line.
    lines_before_block: Vec<u32>,
}

const BLOCK_BYTES: usize = 256;

impl Text {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, which Windows tools write.
    pub fn decode(File { path, bytes }: File) -> Result<Self, Problem> {
        let content = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => utf16(&path, rest, u16::from_le_bytes)?,
            [0xFE, 0xFF, rest @ ..] => utf16(&path, rest, u16::from_be_bytes)?,
            _ => utf8(&path, bytes)?,
        };
        let mut lines = 0;
        let blocks = content.as_bytes().chunks(BLOCK_BYTES);
        let mut lines_before_block = vec![0];
        for block in blocks {
            lines += count_lines(block);
            lines_before_block.push(lines);
        }
        Ok(Self { path, content, lines_before_block })
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        let offset = offset.min(self.content.len());
        let block = offset / BLOCK_BYTES;
        let rest = &self.content.as_bytes()[block * BLOCK_BYTES..offset];
        1 + self.lines_before_block[block] + count_lines(rest)
    }

    pub fn problem_at(&self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::at(&self.path, self.line_at(offset), message)
    }
}

fn count_lines(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte == b'\n')).sum()
}

fn utf8(path: &str, bytes: Vec<u8>) -> Result<String, Problem> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let line = 1 + count_lines(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        Problem::at(path, line, "this is not UTF-8 text; save the file as UTF-8")
    })?;
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    Ok(text)
}

fn utf16(path: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Problem> {
    let units = bytes.as_chunks::<2>().0.iter().copied().map(unit);
    let text: Result<String, _> = char::decode_utf16(units).collect();
    text.map_err(|_| Problem::in_file(path, "this is damaged UTF-16 text; save the file as UTF-8"))
}
