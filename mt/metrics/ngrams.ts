/** A sentence as integers: code points, or the ids of its words. */
export type Symbols = ArrayLike<number>;

const ROOT = 0;

/**
 * The n-grams of one hypothesis, as a trie in typed arrays, which is reused from sentence to sentence.
 * A node is an n-gram's id; its parent is the same n-gram less its last symbol.
 */
export class NgramCounts {
  /** An open-addressing table from (parent, symbol) to node. The root is nobody's child, so it marks a free slot. */
  private slots = new Int32Array(0);
  private mask = 0;
  private nodes = 0;
  // By node.
  private parent = new Int32Array(0);
  private symbol = new Int32Array(0);
  private count = new Int32Array(0);
  private inReference = new Int32Array(0);
  private matched = new Int32Array(0);

  constructor(private readonly order: number) {}

  /** Forgets the last hypothesis and counts the n-grams of this one. */
  load(hypothesis: Symbols): void {
    this.clear(hypothesis.length * this.order + 1);
    const { slots, parent, symbol, count } = this;
    for (let start = 0; start < hypothesis.length; start++) {
      const end = Math.min(start + this.order, hypothesis.length);
      for (let i = start, node = ROOT; i < end; i++) {
        const slot = this.slotOf(node, hypothesis[i]);
        if (slots[slot] === ROOT) {
          const child = (slots[slot] = this.nodes++);
          parent[child] = node;
          symbol[child] = hypothesis[i];
          count[child] = 0;
        }
        node = slots[slot];
        count[node]++;
      }
    }
  }

  /** The matches of each order, from unigrams up. An n-gram matches at most as often as any one reference has it. */
  clippedMatches(references: Symbols[]): number[] {
    const { slots, count, inReference, matched } = this;
    const matches = new Array<number>(this.order).fill(0);
    matched.fill(0, 0, this.nodes);
    for (const reference of references) {
      inReference.fill(0, 0, this.nodes);
      for (let start = 0; start < reference.length; start++) {
        const end = Math.min(start + this.order, reference.length);
        for (let i = start, node = ROOT; i < end; i++) {
          node = slots[this.slotOf(node, reference[i])];
          if (node === ROOT) break;
          if (++inReference[node] > matched[node] && matched[node] < count[node]) {
            matched[node]++;
            matches[i - start]++;
          }
        }
      }
    }
    return matches;
  }

  /** The slot that holds this child of `node`, or the free one where it belongs. */
  private slotOf(node: number, next: number): number {
    const { slots, parent, symbol, mask } = this;
    const hash = Math.imul(Math.imul(node, 0x9e3779b1) ^ next, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const child = slots[slot];
      if (child === ROOT || (parent[child] === node && symbol[child] === next)) return slot;
    }
  }

  /** Makes room for `nodes` nodes in a table at most half full. Only the part that this sentence needs is wiped. */
  private clear(nodes: number): void {
    const capacity = 1 << (32 - Math.clz32(nodes));
    if (capacity > this.count.length) {
      this.slots = new Int32Array(2 * capacity);
      this.parent = new Int32Array(capacity);
      this.symbol = new Int32Array(capacity);
      this.count = new Int32Array(capacity);
      this.inReference = new Int32Array(capacity);
      this.matched = new Int32Array(capacity);
    }
    this.slots.fill(ROOT, 0, 2 * capacity);
    this.mask = 2 * capacity - 1;
    this.nodes = ROOT + 1;
  }
}

/** How many n-grams of order `n` a sentence has. */
export function ngramTotal(sentence: Symbols, n: number): number {
  return Math.max(0, sentence.length - n + 1);
}

/** Numbers the words of a few sentences, so that equal words get equal ids. */
export function wordIds(sentences: string[][]): Symbols[] {
  const ids = new Map<string, number>();
  return sentences.map((words) =>
    words.map((word) => {
      let id = ids.get(word);
      if (id === undefined) ids.set(word, (id = ids.size));
      return id;
    }),
  );
}
