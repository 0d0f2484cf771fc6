import { setCurrentDetails, upsertMemo } from '@temporalio/workflow';
import { memoItem } from './run-state.js';

/** The details are written whole at each change, so they hold only the end of a long list. */
const LINES_SHOWN = 200;

/** A list that grows in a workflow's memo, where commands read it, and in the details that the Temporal UI shows. */
export class ShownList<Item> {
  readonly items: Item[] = [];
  private readonly lines: string[] = [];

  constructor(
    private readonly name: Parameters<typeof memoItem>[0],
    private readonly describe: (item: Item) => string,
  ) {}

  add(item: Item): void {
    upsertMemo(memoItem(this.name, this.items.length, item));
    this.items.push(item);
    this.lines.push(`- ${this.describe(item)}`);
    setCurrentDetails(this.lines.slice(-LINES_SHOWN).join('\n'));
  }
}
