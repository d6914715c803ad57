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
        let (content, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        if is_damaged {
            let readable = content.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = 1 + count_lines(readable.as_bytes());
            let message = format!("this is not {} text; save the file as UTF-8", encoding.name());
            return Err(Problem::at(&path, line, message));
        }
        let content = content.into_owned();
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
