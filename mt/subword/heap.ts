/** A binary heap: `pop` gives the item that is `before` all others. */
export class Heap<T> {
  private readonly items: T[] = [];

  constructor(private readonly before: (a: T, b: T) => boolean) {}

  peek(): T | undefined {
    return this.items.length > 0 ? this.items[0] : undefined;
  }

  push(item: T): void {
    const { items } = this;
    let i = items.length;
    for (; i > 0 && this.before(item, items[(i - 1) >> 1]); i = (i - 1) >> 1) items[i] = items[(i - 1) >> 1];
    items[i] = item;
  }

  pop(): T | undefined {
    const { items } = this;
    const top = this.peek();
    const last = items.pop();
    if (last === undefined || items.length === 0) return top;
    let i = 0;
    for (let child = 1; child < items.length; i = child, child = 2 * i + 1) {
      if (child + 1 < items.length && this.before(items[child + 1], items[child])) child++;
      if (!this.before(items[child], last)) break;
      items[i] = items[child];
    }
    items[i] = last;
    return top;
  }
}
