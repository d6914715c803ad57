//! Image and sound files. They go into the world as they are, for the host to decode.
//!
//! Each is known by its content. That keeps out formats that can hold script, such as SVG, and
//! keeps a map from smuggling some other file off its builder's disk into a world that is shared.

use crate::authoring::build::Build;
use crate::authoring::limits::MAX_IMAGE_PIXELS;
use crate::authoring::problem::quote_path;

type Matcher = fn(&[u8]) -> bool;

/// The sound formats that browsers play, by media type.
const SOUND_FORMATS: [(&str, Matcher); 6] = [
    ("audio/ogg", infer::audio::is_ogg),
    ("audio/mpeg", is_mp3),
    ("audio/wav", infer::audio::is_wav),
    ("audio/flac", infer::audio::is_flac),
    ("audio/mp4", infer::audio::is_m4a),
    ("audio/mp4", infer::video::is_mp4),
];

/// `infer` knows the first frame only at 32 kHz and above, and sound effects are often below that.
fn is_mp3(bytes: &[u8]) -> bool {
    const SYNC_AND_LAYER_BITS: u8 = 0b1110_0110;
    const LAYER_3: u8 = 0b1110_0010;
    infer::audio::is_mp3(bytes)
        || matches!(bytes, [0xFF, second, ..] if second & SYNC_AND_LAYER_BITS == LAYER_3)
}

/// An image's width and height in pixels, or why browsers cannot show it.
pub fn measure(bytes: &[u8]) -> Result<(u32, u32), String> {
    let size =
        imagesize::blob_size(bytes).map_err(|_| "is not a PNG, JPEG, GIF, WebP or BMP file")?;
    if size.width.saturating_mul(size.height) > MAX_IMAGE_PIXELS {
        let (width, height, side) = (size.width, size.height, MAX_IMAGE_PIXELS.isqrt());
        return Err(format!("has {width}×{height} pixels, and the limit is {side}×{side}"));
    }
    Ok((size.width as u32, size.height as u32))
}

/// An image's bytes and size, or the message that says why it cannot be used.
pub fn load_image(build: &mut Build, path: &str) -> Result<(Vec<u8>, (u32, u32)), String> {
    load(build, "the image", path, measure)
}

/// A sound's bytes and media type, or the message that says why it cannot be used.
pub fn load_sound(
    build: &mut Build,
    what: &str,
    path: &str,
    max_bytes: usize,
) -> Result<(Vec<u8>, &'static str), String> {
    load(build, what, path, |bytes| {
        if bytes.len() > max_bytes {
            let (size, room) = (bytes.len().div_ceil(1024), max_bytes / 1024);
            return Err(format!("takes {size} KiB, and there is room for {room} KiB"));
        }
        let format = SOUND_FORMATS.iter().find(|(_, matches)| matches(bytes));
        Ok(format.ok_or("is not an Ogg, MP3, WAV, FLAC or M4A file")?.0)
    })
}

fn load<T>(
    build: &mut Build,
    what: &str,
    path: &str,
    check: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<(Vec<u8>, T), String> {
    let named = |why: String| format!("{what} {} {why}", quote_path(path));
    match build.files.open(path) {
        Ok(Some(file)) => check(&file.bytes).map(|found| (file.bytes, found)).map_err(named),
        Ok(None) => Err(build.files.missing(what, path)),
        Err(problem) => Err(named(format!("is left out: {}", problem.message))),
    }
}
