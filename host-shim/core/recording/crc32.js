// The CRC-32 of zlib and PNG, which a reader in any language has at hand.

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let bits = byte;
  for (let round = 0; round < 8; round++) bits = (bits >>> 1) ^ (bits & 1 ? 0xedb88320 : 0);
  return bits;
});

/**
 * @param {Uint8Array} bytes
 * @param {number} [earlier] The CRC of what came before these bytes.
 */
export function crc32(bytes, earlier = 0) {
  let bits = ~earlier;
  for (let at = 0; at < bytes.length; at++) bits = TABLE[(bits ^ bytes[at]) & 255] ^ (bits >>> 8);
  return ~bits >>> 0;
}
