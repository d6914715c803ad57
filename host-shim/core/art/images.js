// Decodes the art's images in a browser. Each is shared for as long as something holds it.

/** @import { Image as ImageArt, Part } from "./types.js" */

/** A browser unpacks an image to four bytes a pixel, however small its file is. */
const MAX_PIXELS = 8192 * 8192;

/** @type {WeakMap<Uint8Array, Map<number | undefined, WeakRef<Decoded>>>} */
const known = new WeakMap();

export class Decoded {
  /** @type {ImageBitmap | undefined} Set once it is ready, unless the browser cannot decode it. */
  bitmap;

  /** @param {ImageArt} image */
  static of(image) {
    const variants = known.get(image.file) ?? new Map();
    const decoded = variants.get(image.transparentColour)?.deref() ?? new Decoded(image);
    known.set(image.file, variants.set(image.transparentColour, new WeakRef(decoded)));
    return /** @type {Decoded} */ (decoded);
  }

  /**
   * @private
   * @param {ImageArt} image
   */
  constructor(image) {
    /** Resolves to whether it could be decoded. */
    this.ready = decode(image).then(
      (bitmap) => Boolean((this.bitmap = bitmap)),
      () => false,
    );
  }
}

/** @param {ImageArt} image */
async function decode({ file, transparentColour }) {
  // With no media type, a browser takes a file only for a raster image, never for SVG.
  const blob = new Blob([file]);
  if ((await pixelsIn(blob)) > MAX_PIXELS) throw new Error("the image is too large");
  const bitmap = await createImageBitmap(blob);
  if (transparentColour === undefined) return bitmap;
  const surface = surfaceOf(bitmap, [0, 0, bitmap.width, bitmap.height]);
  const pixels = surface.getImageData(0, 0, bitmap.width, bitmap.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const colour = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
    if (colour === transparentColour) data[at + 3] = 0;
  }
  return createImageBitmap(pixels);
}

/**
 * An image element tells its size without unpacking it.
 * @param {Blob} blob
 */
async function pixelsIn(blob) {
  const [image, src] = [new Image(), URL.createObjectURL(blob)];
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
    return image.naturalWidth * image.naturalHeight;
  } finally {
    URL.revokeObjectURL(src);
  }
}

/**
 * A new canvas that holds a part of an image, as far as the image reaches.
 * @param {ImageBitmap} bitmap
 * @param {Part} part
 */
export function surfaceOf(bitmap, [left, top, width, height]) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.min(width, bitmap.width));
  canvas.height = Math.max(1, Math.min(height, bitmap.height));
  const surface = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  surface.drawImage(bitmap, -left, -top);
  return surface;
}
