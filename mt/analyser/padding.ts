/** How far features look to each side. A sentence is padded with this many boundary words at each end. */
export const PADDING = 3;

/** The part of speech, and the tag, of a boundary word. */
export const BOUNDARY = -1;

export function pad<T>(items: T[], boundary: T): T[] {
  const padding = new Array<T>(PADDING).fill(boundary);
  return padding.concat(items, padding);
}
