// Networked-Aframe carries JSON, so bytes travel as text.

/** @param {Uint8Array | ArrayBuffer} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** Gives nothing for what is not base64. @param {unknown} text */
export function fromBase64(text) {
  if (typeof text !== "string") return undefined;
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return undefined;
  }
}
