export const DEFAULT_BEAM = 40;
export const MAX_BEAM = 5000;
/** A line of this many tokens or more is translated in pieces. */
export const MAX_PASSAGE = 200;
/** Coverage beyond the first gap is kept in 31 bits. */
export const MAX_DISTORTION = 30;
export const MAX_PHRASE = 10;
export const MAX_ORDER = 9;
export const DEFAULT_ORDER = 5;
