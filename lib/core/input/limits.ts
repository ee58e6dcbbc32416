/** The largest size of a coordinate, length or angle. Products of four such numbers are still far from overflow. */
export const MAX_MAGNITUDE = 1e15;

/** The most points in one polygon or hull. */
export const MAX_SHAPE_POINTS = 100_000;

/** The most numbers in one array of a mesh or a heightfield. Engines store longer arrays far less compactly. */
export const MAX_SURFACE_NUMBERS = 30_000_000;

/** The most characters in one line of a session: half of what a string can hold. */
export const MAX_LINE_LENGTH = 268_435_456;

/** The most pairs that may touch in one tick, besides those allowed for each entity. Each takes some 500 bytes. */
export const MAX_CONTACTS = 500_000;
export const MAX_CONTACTS_PER_ENTITY = 16;

/** The most links between a part and its root. */
export const MAX_ATTACHMENT_DEPTH = 32;

/** The most levels of `data` in a session or a save. More is almost surely a cycle. */
export const MAX_JSON_DEPTH = 200;
