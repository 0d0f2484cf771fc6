export const DEFAULT_BEAM = 5;
export const MAX_BEAM = 32;
