import { withRoom } from '../../io/shared.js';

/** Whole numbers, highest priority first: a binary heap in flat arrays. */
export class Queue {
  size = 0;
  private items = new Int32Array(256);
  private priorities = new Float64Array(256);

  get top(): number {
    return this.items[0];
  }

  get topPriority(): number {
    return this.priorities[0];
  }

  push(item: number, priority: number): void {
    if (this.size === this.items.length) {
      this.items = withRoom(this.items, this.size + 1);
      this.priorities = withRoom(this.priorities, this.size + 1);
    }
    const { items, priorities } = this;
    let i = this.size++;
    for (; i > 0 && priorities[(i - 1) >> 1] < priority; i = (i - 1) >> 1) {
      items[i] = items[(i - 1) >> 1];
      priorities[i] = priorities[(i - 1) >> 1];
    }
    items[i] = item;
    priorities[i] = priority;
  }

  pop(): void {
    this.size--;
    this.replaceTop(this.items[this.size], this.priorities[this.size]);
  }

  replaceTop(item: number, priority: number): void {
    const { items, priorities, size } = this;
    let i = 0;
    for (let child = 1; child < size; i = child, child = 2 * i + 1) {
      if (child + 1 < size) child += +(priorities[child + 1] > priorities[child]);
      if (priorities[child] <= priority) break;
      items[i] = items[child];
      priorities[i] = priorities[child];
    }
    items[i] = item;
    priorities[i] = priority;
  }
}
