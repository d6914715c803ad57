// The globals that the platform's own scripts define. They ship no typings.

/** An entity, a component or an object of three.js. @typedef {any} Foreign */

/** @type {{ AFRAME: Foreign, NAF: Foreign }} */
export const platform = /** @type {Foreign} */ (globalThis);

/** A-Frame's own copy of three.js. @type {Foreign} */
export const THREE = platform.AFRAME?.THREE;

/**
 * Frees what `object` holds on the graphics card, and takes it out of the scene.
 * @param {Foreign} object
 */
export function discard(object) {
  object.removeFromParent();
  object.traverse((/** @type {Foreign} */ part) => {
    if (part.isInstancedMesh) part.dispose();
    // Sprites all share one geometry.
    if (!part.isSprite && !part.geometry?.userData.shared) part.geometry?.dispose();
    if (!part.material || part.material.userData.shared) return;
    part.material.map?.dispose();
    part.material.dispose();
  });
}

/**
 * Marks a geometry or material as used by many objects, so that `discard` leaves it.
 * @param {Foreign} resource
 */
export function shared(resource) {
  resource.userData.shared = true;
  return resource;
}
