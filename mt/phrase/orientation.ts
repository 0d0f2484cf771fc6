// How a phrase lies in the source against its neighbour in the translation. As in Galley and Manning (2008), words
// already translated count with the previous phrase and words still to come with the next, so that the swap of two
// long stretches is a swap however they are cut into phrases.
export const [MONOTONE, SWAP, DISCONTINUOUS] = [0, 1, 2];

/** A phrase pair has a probability for each orientation to the previous phrase, and then for each to the next. */
export const [PREVIOUS, NEXT] = [0, 3];
export const ORIENTATIONS = 6;
