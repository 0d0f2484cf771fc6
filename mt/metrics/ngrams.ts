/** A sentence as integers: code points, or the ids of its words. */
export type Symbols = ArrayLike<number>;

const ROOT = 0;

/**
 * The n-grams of one hypothesis, as a trie in typed arrays, which is reused from sentence to sentence.
 * A node is an n-gram's id; its parent is the same n-gram less its last symbol. An n-gram that occurs
 * once gets no children, since the hypothesis itself shows how it goes on. That saves most of the nodes.
 */
export class NgramCounts {
  /** An open-addressing table from (parent, symbol) to node. The root is nobody's child, so it marks a free slot. */
  private slots = new Int32Array(0);
  private mask = 0;
  private nodes = 0;
  private hypothesis: Symbols = new Int32Array(0);
  // By node.
  private parent = new Int32Array(0);
  private symbol = new Int32Array(0);
  /** Where in the hypothesis its first use ends. */
  private end = new Int32Array(0);
  private count = new Int32Array(0);
  private inReference = new Int32Array(0);
  /** How many of its uses have matched. For an n-gram used once: how many orders have, from its own up. */
  private matched = new Int32Array(0);

  constructor(private readonly order: number) {}

  /** Forgets the last hypothesis and counts the n-grams of this one. */
  load(hypothesis: Symbols): void {
    this.clear(hypothesis.length * this.order + 1);
    this.hypothesis = hypothesis;
    const { slots, count, end, order } = this;
    for (let start = 0; start < hypothesis.length; start++) {
      for (let n = 1, node = ROOT; n <= order && start + n <= hypothesis.length; n++) {
        const child = slots[this.slotOf(node, hypothesis[start + n - 1])];
        if (child === ROOT) {
          this.add(node, start + n - 1);
          break;
        }
        // On its second use, an n-gram gets the child that its first went without.
        if (++count[child] === 2 && n < order) this.add(child, end[child]);
        node = child;
      }
    }
  }

  /** The matches of each order, from unigrams up. An n-gram matches at most as often as any one reference has it. */
  clippedMatches(references: Symbols[]): number[] {
    const { slots, count, end, inReference, matched, hypothesis } = this;
    const matches = new Array<number>(this.order).fill(0);
    matched.fill(0, 0, this.nodes);
    for (let r = 0; r < references.length; r++) {
      const reference = references[r];
      inReference.fill(0, 0, this.nodes);
      for (let start = 0; start < reference.length; start++) {
        const stop = Math.min(start + this.order, reference.length);
        for (let i = start, node = ROOT; i < stop; i++) {
          node = slots[this.slotOf(node, reference[i])];
          if (node === ROOT) break;
          if (count[node] === 1) {
            const longest = Math.min(stop - i, hypothesis.length - end[node] + 1);
            let orders = 1;
            while (orders < longest && reference[i + orders] === hypothesis[end[node] + orders - 1]) orders++;
            while (matched[node] < orders) matches[i - start + matched[node]++]++;
            break;
          }
          if (++inReference[node] > matched[node] && matched[node] < count[node]) {
            matched[node]++;
            matches[i - start]++;
          }
        }
      }
    }
    return matches;
  }

  /** Gives `node` a child for the hypothesis's symbol at `i`. */
  private add(node: number, i: number): void {
    const symbol = this.hypothesis[i];
    const child = (this.slots[this.slotOf(node, symbol)] = this.nodes++);
    this.parent[child] = node;
    this.symbol[child] = symbol;
    this.end[child] = i + 1;
    this.count[child] = 1;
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
      this.end = new Int32Array(capacity);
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
