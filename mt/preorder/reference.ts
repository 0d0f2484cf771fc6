// The order that a word alignment gives to a source sentence.

/** For each source word, the middle of the target positions that it is linked to; NaN if it has no link. */
export type Positions = number[];

export function targetPositions(length: number, links: [source: number, target: number][]): Positions {
  const targets = Array.from({ length }, (): number[] => []);
  for (const [source, target] of links) targets[source].push(target);
  return targets.map((linked) => linked.sort((a, b) => a - b)[(linked.length - 1) >> 1] ?? NaN);
}

/**
 * Each word's place in the target's order. Words with one position keep their order, and a word with no link goes with
 * the linked word after it or, if it `leansLeft`, the one before it.
 */
export function referencePlaces(positions: Positions, leansLeft: (index: number) => boolean): Uint8Array {
  const filled = [...positions];
  const fillFrom = (i: number, neighbour: number): void => {
    if (Number.isNaN(filled[i])) filled[i] = filled[neighbour] ?? NaN;
  };
  for (let i = 0; i < filled.length; i++) if (leansLeft(i)) fillFrom(i, i - 1);
  for (let i = filled.length - 1; i >= 0; i--) fillFrom(i, i + 1);
  for (let i = 0; i < filled.length; i++) fillFrom(i, i - 1);
  const places = new Uint8Array(filled.length);
  [...filled.keys()].sort((a, b) => filled[a] - filled[b]).forEach((word, place) => (places[word] = place));
  return places;
}

/**
 * Learns which words belong with the word before them, as a postposition or a comma does: those that, where they and
 * both neighbours are linked, are more often nearer to it in the target than to the word after.
 */
export function leftLeaningWords(sentences: { tokens: string[]; positions: Positions }[]): Set<string> {
  const votes = new Map<string, number>();
  for (const { tokens, positions } of sentences) {
    for (let i = 1; i + 1 < tokens.length; i++) {
      const vote = Math.sign(Math.abs(positions[i + 1] - positions[i]) - Math.abs(positions[i - 1] - positions[i]));
      if (vote) votes.set(tokens[i], (votes.get(tokens[i]) ?? 0) + vote);
    }
  }
  return new Set([...votes].filter(([, vote]) => vote > 0).map(([token]) => token));
}

/**
 * Kendall's tau between the order of these words and their positions in the target, from -1 (reversed) to 1. It counts
 * the pairs of linked words with different positions, and is NaN if there are none.
 */
export function kendallTau(positions: Positions): number {
  let [balance, pairs] = [0, 0];
  for (let j = 1; j < positions.length; j++) {
    for (let i = 0; i < j; i++) {
      const sign = Math.sign(positions[j] - positions[i]) || 0;
      balance += sign;
      pairs += Math.abs(sign);
    }
  }
  return balance / pairs;
}
