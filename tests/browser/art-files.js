// Makes the images, sounds and maps that the tests of a world's art need.

import { deflateSync } from "node:zlib";
import { compileWorld } from "torchpass/authoring";
import { crc32 } from "../../host-shim/core/recording/crc32.js";

/** A PNG whose pixels are `colourAt(x, y)`: red, green, blue and, unless it is opaque, alpha. */
export function png(width, height, colourAt) {
  const rows = Buffer.alloc(height * (1 + width * 4));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [red, green, blue, alpha = 255] = colourAt(x, y);
      rows.set([red, green, blue, alpha], y * (1 + width * 4) + 1 + x * 4);
    }
  }
  const number = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (name, data) => {
    const named = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), named, number(crc32(named))]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** A row of tiles, each of one colour. */
export const swatches = (colours, height = 16) =>
  png(colours.length * 16, height, (x) => colours[x >> 4]);

/** A WAV file of one note, half a second long. */
export function tone(hz) {
  const [rate, count] = [8000, 4000];
  const file = Buffer.alloc(44 + count);
  file.write("RIFF____WAVEfmt ");
  file.writeUInt32LE(36 + count, 4);
  [16, 0x10001, rate, rate, 0x80001].forEach((field, at) => file.writeUInt32LE(field, 16 + 4 * at));
  file.write("data", 36);
  file.writeUInt32LE(count, 40);
  for (let at = 0; at < count; at++) {
    file[44 + at] = 128 + 100 * Math.sin((2 * Math.PI * hz * at) / rate);
  }
  return file;
}

/** A map of 16-pixel tiles. */
export function tmx(width, height, parts, attributes = "") {
  const size = `width="${width}" height="${height}" tilewidth="16" tileheight="16"`;
  return `<map version="1.8" orientation="orthogonal" ${size} ${attributes}>${parts.join("\n")}</map>`;
}

export function tileset(
  firstGid,
  file,
  { width = 16, height = 16, attributes = "", inside = "" } = {},
) {
  const size = `tilewidth="${width}" tileheight="${height}"`;
  return `<tileset firstgid="${firstGid}" name="${file}" ${size} ${attributes}>
    <image source="${file}"/>${inside}</tileset>`;
}

export function layer(name, width, height, gidAt, attributes = "") {
  const gidOf = (_, at) => (gidAt(at % width, Math.floor(at / width)) || 0) >>> 0;
  const gids = Array.from({ length: width * height }, gidOf);
  return `<layer name="${name}" width="${width}" height="${height}" ${attributes}>
    <data encoding="csv">${gids}</data></layer>`;
}

export function objects(list, attributes = "") {
  const all = list.map((object) => `<object ${object}/>`).join("");
  return `<objectgroup name="things" ${attributes}>${all}</objectgroup>`;
}

/** The attributes of a point at the middle of a tile. */
export const point = (type, x, y, name = "") =>
  `type="${type}" name="${name}" x="${x * 16 + 8}" y="${y * 16 + 8}"`;

export async function compile(files) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return (await compileWorld(new Map(entries))).bytes;
}
