import { withRoom } from '../../io/shared.js';

/**
 * A hypothesis's fields: its coverage; its last phrase's span and option; the language model's state; the hypothesis
 * that it extends; and the next of those that it was recombined with.
 */
export const [GAP, MASK, START, END_AT, OPTION, STATE, BACK, RIVAL, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const NONE = -1;

/** The hypotheses of one sentence. Those of one stack are numbered in a row. */
export class Lattice {
  size = 0;
  fields = new Int32Array(FIELDS);
  /** The score so far, and the estimate for the words that are left. */
  scores = new Float64Array(1);
  futures = new Float64Array(1);
  /** The best hypothesis of each state in the stack in hand, by open addressing. Those of other stacks count as none. */
  private slots = new Int32Array(0);
  private first = 0;
  /** The slots that are taken. */
  private readonly taken: number[] = [];

  /** `byOption` is for when a phrase's score depends on what follows it. */
  constructor(private readonly byOption: boolean) {}

  clear(): void {
    this.size = 0;
    this.slots.fill(NONE);
  }

  /** Makes room for a stack of this many hypotheses. */
  openStack(capacity: number): void {
    this.first = this.size;
    this.taken.length = 0;
    this.fields = withRoom(this.fields, (this.size + capacity) * FIELDS);
    this.scores = withRoom(this.scores, this.size + capacity);
    this.futures = withRoom(this.futures, this.size + capacity);
    if (this.slots.length < 2 * capacity) this.slots = new Int32Array(4 << (32 - Math.clz32(capacity))).fill(NONE);
  }

  /** Takes in the hypothesis whose fields and scores have been written at `size`. Of two in one state, the better leads. */
  commit(): void {
    const { fields, slots, scores } = this;
    const added = this.size++;
    const at = added * FIELDS;
    const last = this.byOption ? OPTION : END_AT;
    const hash =
      Math.imul(fields[at + MASK], 0x85ebca6b) + Math.imul(fields[at + STATE], 0xc2b2ae35) + fields[at + END_AT];
    let slot = Math.imul(hash + (fields[at + last] << 8), 0x9e3779b1) >>> (Math.clz32(slots.length) + 1);
    // Within a stack, the gap follows from the mask.
    for (; slots[slot] >= this.first; slot = (slot + 1) & (slots.length - 1)) {
      const other = slots[slot] * FIELDS;
      const sameState = fields[other + STATE] === fields[at + STATE] && fields[other + MASK] === fields[at + MASK];
      if (!sameState || fields[other + END_AT] !== fields[at + END_AT] || fields[other + last] !== fields[at + last])
        continue;
      if (scores[added] > scores[slots[slot]]) {
        fields[at + RIVAL] = slots[slot];
        slots[slot] = added;
      } else {
        fields[at + RIVAL] = fields[other + RIVAL];
        fields[other + RIVAL] = added;
      }
      return;
    }
    fields[at + RIVAL] = NONE;
    slots[slot] = added;
    this.taken.push(slot);
  }

  /** The hypotheses of the stack in hand that lead their state. */
  leaders(): number[] {
    return this.taken.map((slot) => this.slots[slot]);
  }

  /** A leader and those that it was recombined with. */
  rivals(leader: number): number[] {
    const found: number[] = [];
    for (let next = leader; next !== NONE; next = this.fields[next * FIELDS + RIVAL]) found.push(next);
    return found;
  }
}
