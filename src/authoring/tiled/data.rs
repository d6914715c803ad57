//! The cells of a tile layer, in each encoding that Tiled offers.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::element::Element;
use crate::authoring::problem::quote;

/// Decodes exactly `count` gids from `cells`, a whole layer or one chunk. `format` is the element
/// that names the encoding. Nothing is unpacked beyond the size that `count` allows.
pub fn decode(format: &Element, cells: &Element, count: usize) -> Result<Vec<u32>, String> {
    let gids = match cells.get("form").or(format.get("encoding")).unwrap_or("csv") {
        "csv" => csv(&cells.text, count)?,
        "base64" => binary(&cells.text, format.get("compression"), count)?,
        other => return Err(format!("has the unknown encoding {}", quote(other))),
    };
    match gids.len() {
        found if found > count => Err(format!("holds more than the {count} tiles of its size")),
        found if found < count => Err(format!("holds {found} tiles, but its size needs {count}")),
        _ => Ok(gids),
    }
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let cells = text.split(|letter: char| letter == ',' || letter.is_ascii_whitespace());
    cells.filter(|cell| !cell.is_empty()).take(count + 1).map(gid).collect()
}

fn gid(cell: &str) -> Result<u32, String> {
    // Scripts that rewrite a map sometimes leave `7.0`.
    let whole = || cell.parse::<f64>().ok().filter(|&number| f64::from(number as u32) == number);
    let gid = cell.parse().ok().or_else(|| whole().map(|number| number as u32));
    gid.ok_or_else(|| match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) => format!("holds the text {}; write tile numbers without quotes", quote(text)),
        None => format!("holds {}, which is not a tile number", quote(cell)),
    })
}

fn binary(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> =
        text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed =
        STANDARD_NO_PAD.decode(letters).map_err(|why| format!("is not valid base64: {why}"))?;
    // One cell more than fits is enough to tell that there are too many.
    let limit = (count + 1) * 4;
    let bytes = match compression {
        None => Ok(packed),
        Some("zlib") => inflate(ZlibDecoder::new(packed.as_slice()), limit),
        Some("gzip") => inflate(GzDecoder::new(packed.as_slice()), limit),
        Some("zstd") => unzstd(&packed, limit),
        Some(other) => return Err(format!("has the unknown compression {}", quote(other))),
    };
    let bytes =
        bytes.map_err(|why| format!("has damaged {} data: {why}", compression.unwrap_or("")))?;
    let (cells, rest) = bytes[..bytes.len().min(limit)].as_chunks::<4>();
    if !rest.is_empty() {
        return Err("ends in the middle of a tile".into());
    }
    Ok(cells.iter().copied().map(u32::from_le_bytes).collect())
}

fn inflate(reader: impl Read, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|why| why.to_string())?;
    Ok(bytes)
}

/// The streaming decoder would fill the window that the data asks for before it yields a byte, so
/// blocks are counted here instead.
fn unzstd(mut packed: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(|why| why.to_string())?;
    let finished = decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(limit));
    if finished.map_err(|why| why.to_string())? {
        Ok(decoder.collect().unwrap_or_default())
    } else {
        Err(format!("it unpacks to more than the {} tiles of its size", limit / 4 - 1))
    }
}
