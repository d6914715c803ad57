//! Image files. They go into the world as they are, for the host to decode.

use crate::authoring::build::Build;
use crate::authoring::limits::MAX_IMAGE_PIXELS;
use crate::authoring::problem::{Problem, quote_path};
use crate::authoring::tiled::Image;

/// An image's width in pixels, or why browsers cannot show it. This also keeps a map from
/// smuggling some other file off its builder's disk and into a world that is shared.
pub fn measure(bytes: &[u8]) -> Result<u32, String> {
    let size =
        imagesize::blob_size(bytes).map_err(|_| "is not a PNG, JPEG, GIF, WebP or BMP file")?;
    if size.width.saturating_mul(size.height) > MAX_IMAGE_PIXELS {
        let (width, height, side) = (size.width, size.height, MAX_IMAGE_PIXELS.isqrt());
        return Err(format!("has {width}×{height} pixels, and the limit is {side}×{side}"));
    }
    Ok(size.width as u32)
}

/// An image's bytes and width. One that cannot be used is only a warning: the game plays without.
pub fn load(build: &mut Build, image: &Image) -> Option<(Vec<u8>, u32)> {
    let named = |why: String| format!("the image {} {why}", quote_path(&image.path));
    let why = match build.files.open(&image.path) {
        Ok(Some(file)) => match measure(&file.bytes) {
            Ok(width) => return Some((file.bytes, width)),
            Err(why) => named(why),
        },
        Ok(None) => build.files.missing("the image", &image.path),
        Err(problem) => named(format!("is left out: {}", problem.message)),
    };
    build.warnings.push(Problem::at(&image.file, image.line, why));
    None
}
