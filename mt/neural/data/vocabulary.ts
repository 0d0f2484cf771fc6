/** Ends a sentence, starts the decoder, and fills padding. */
export const END = 0;
export const UNKNOWN = 1;
const RESERVED = 2;

/** Numbers strings. The reserved ids have no string, so text such as `<unk>` is an ordinary word. */
export class Vocabulary {
  private readonly ids: Map<string, number>;

  constructor(readonly entries: string[]) {
    this.ids = new Map(entries.map((entry, index) => [entry, index + RESERVED]));
  }

  /** The most frequent strings, in an order that does not depend on that of `counts`. */
  static fromCounts(counts: Map<string, number>, { limit = Infinity, minCount = 0 } = {}): Vocabulary {
    const frequent = [...counts].filter(([, count]) => count >= minCount);
    frequent.sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));
    return new Vocabulary(frequent.slice(0, limit).map(([entry]) => entry));
  }

  get size(): number {
    return this.entries.length + RESERVED;
  }

  id(entry: string): number {
    return this.ids.get(entry) ?? UNKNOWN;
  }

  entry(id: number): string {
    return this.entries[id - RESERVED];
  }
}
