import type { WorkflowHandle } from '@temporalio/client';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Mark } from '../../mt/rating/ledger.js';
import { recordUpdate } from '../../workflows/rating.js';

/** About 30 kB; Temporal refuses a payload over 2 MB. */
const MARKS_AN_UPDATE = 2000;
const GRACE_MS = 3000;

/**
 * Hands scores to the rating workflow. Those that arrive while an update is under way share the next one, so more
 * raters make larger updates and not a longer queue.
 */
export class Desk {
  private readonly waiting: Mark[][] = [];
  private saved: Promise<void> = Promise.resolve();
  private readonly closed = new AbortController();

  constructor(private readonly workflow: WorkflowHandle) {}

  /** Resolves when the marks are in the store. */
  save(marks: Mark[]): Promise<void> {
    if (this.waiting.push(marks) === 1) this.saved = this.saved.catch(Boolean).then(() => this.sendWaiting());
    return this.saved;
  }

  /** Leaves no call under way, since Temporal's client would retry it on a closed connection and crash. */
  async close(): Promise<void> {
    const settled = this.saved.catch(Boolean);
    await Promise.race([settled, sleep(GRACE_MS, undefined, { ref: false })]);
    this.closed.abort(new Error('the page was closed'));
    await settled;
  }

  private async sendWaiting(): Promise<void> {
    const { signal } = this.closed;
    const marks = this.waiting.splice(0).flat();
    while (marks.length > 0) {
      signal.throwIfAborted();
      const change = { marks: marks.splice(0, MARKS_AN_UPDATE) };
      await this.workflow.client.withAbortSignal(signal, () =>
        this.workflow.executeUpdate(recordUpdate, { args: [change] }),
      );
    }
  }
}
