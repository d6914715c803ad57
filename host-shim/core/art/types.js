// A world's art as plain data. Lengths are in the map's pixels, from the level's top left.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {[number, number]} Pair */
/** @typedef {[left: number, top: number, width: number, height: number]} Part */

/**
 * @typedef {object} Image
 * @property {Bytes} file As its creator saved it.
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [transparentColour] The colour to leave out, as `0xRRGGBB`.
 */

/** @typedef {{ file: Bytes, mediaType: string }} Sound */

/** @typedef {{ image: Image, part: Part, ms: number }} SpriteFrame */

/**
 * @typedef {object} Sprite
 * @property {Map<string, SpriteFrame[]>} poses By the names of a sheet's rows. A sprite that looks
 *   the same from every side has only `walk`.
 * @property {number} [size] Its height in tiles, if its creator gave one.
 * @property {boolean} [walks] Its frames are steps, which play only while it moves.
 */

/** @typedef {{ sprite?: Sprite, sound?: Sound }} KindArt */

/**
 * @typedef {object} Art
 * @property {string} name The world's.
 * @property {number} tilePixels How many of a sprite's pixels make a tile, unless it has a `size`.
 * @property {Scene[]} levels
 * @property {Map<string, Map<string, KindArt>>} kinds By the section of `world.toml`, then by name
 *   in lower case. The hero is `player` in `player`, and `carried` has the first tile that
 *   each kind of item is placed as.
 * @property {Map<string, Sound>} sounds By the keys of `[sounds]`.
 */

/**
 * @typedef {object} Scene
 * @property {"day" | "dusk" | "dark"} light
 * @property {boolean} hasExit
 * @property {Sound} [music]
 * @property {() => Promise<MapArt>} [unpack] Absent for a generated level.
 */

/**
 * @typedef {object} MapArt
 * @property {number} width In tiles.
 * @property {number} height
 * @property {Bytes} walls Bit `i % 8` of byte `i >> 3` is set if tile `y * width + x` is solid.
 * @property {Bytes} seeThrough The same for solid tiles that do not block sight. It may be empty.
 * @property {Picture} [picture] Absent if the map has no images.
 * @property {{ sprites: Sprite[], objects: PlacedObject[] }} placed
 */

/**
 * An object that the game places, and the look that its map gives it.
 *
 * @typedef {object} PlacedObject
 * @property {string} class
 * @property {string} name In lower case.
 * @property {number} x The tile that it stands on.
 * @property {number} y
 * @property {number} [sprite] An index into `sprites`.
 * @property {TileObject} [tile]
 * @property {boolean} [when] A story decides whether it is there.
 */

/**
 * @typedef {object} Picture
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {"right-down" | "right-up" | "left-down" | "left-up"} renderOrder
 * @property {number[]} [background] Red, green, blue and alpha, from 0 to 255.
 * @property {Pair} parallaxOrigin
 * @property {Tileset[]} tilesets Ordered by `firstGid`.
 * @property {Layer[]} layers The visible ones, from the bottom up.
 */

/**
 * @typedef {object} Tileset
 * @property {number} firstGid
 * @property {number} columns
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} margin
 * @property {number} spacing
 * @property {Pair} offset
 * @property {boolean} fitsGrid Its tiles are scaled to the cells of a tile layer.
 * @property {boolean} keepsAspect A scaled tile keeps its proportions.
 * @property {Image} [image]
 * @property {Map<string, TileDetails>} tiles By id, those that are more than a cell of `image`.
 */

/**
 * @typedef {object} TileDetails
 * @property {Image} [image]
 * @property {Part} [part]
 * @property {Pair[]} [animation] Each frame's tile id and milliseconds.
 * @property {boolean} [above]
 */

/**
 * It has one of `gids`, `objects` and `image`.
 *
 * @typedef {object} Layer
 * @property {number} opacity
 * @property {Pair} offset
 * @property {Pair} parallax
 * @property {number[]} tint What red, green, blue and alpha are multiplied by.
 * @property {string} blend One of Tiled's modes.
 * @property {boolean} [above] True: over characters. False: flat on the ground.
 * @property {boolean} floor It is named as a floor.
 * @property {Uint32Array} [gids] Row by row, with Tiled's flip bits.
 * @property {TileObject[]} [objects] In the order of drawing.
 * @property {Image} [image]
 * @property {[boolean, boolean]} [repeat] Whether the image repeats across, and down.
 */

/**
 * @typedef {object} TileObject
 * @property {number} gid
 * @property {Pair} at The point that it turns about.
 * @property {Pair} size
 * @property {Pair} anchor Where `at` is in its box, as shares of `size`.
 * @property {number} rotation Degrees, clockwise.
 * @property {number} opacity
 * @property {boolean} [above]
 */

export {};
