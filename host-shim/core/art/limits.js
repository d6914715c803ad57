// Generated from the compiler's limits by `npm run typings`. Do not edit.

export const MAX_FRAMES = 256;
export const MAX_LAYERS = 256;
export const MAX_LEVELS = 256;
export const MAX_MAP_OBJECTS = 50000;
export const MAX_MAP_SIDE = 1024;
export const MAX_TILESETS = 256;
export const MAX_TILE_PIXELS = 4096;
