import type { WorkflowHandle } from '@temporalio/client';
import type { Mark } from '../../mt/rating/ledger.js';
import { recordUpdate } from '../../workflows/rating.js';

/** About 30 kB; Temporal refuses a payload over 2 MB. */
const MARKS_AN_UPDATE = 2000;

/**
 * Hands scores to the rating workflow. Those that arrive while an update is under way share the next one, so more
 * raters make larger updates and not a longer queue.
 */
export class Desk {
  private readonly waiting: Mark[][] = [];
  private saved: Promise<void> = Promise.resolve();

  constructor(private readonly workflow: WorkflowHandle) {}

  /** Resolves when the marks are in the store. */
  save(marks: Mark[]): Promise<void> {
    if (this.waiting.push(marks) === 1) this.saved = this.saved.catch(Boolean).then(() => this.sendWaiting());
    return this.saved;
  }

  private async sendWaiting(): Promise<void> {
    const marks = this.waiting.splice(0).flat();
    while (marks.length > 0) {
      await this.workflow.executeUpdate(recordUpdate, { args: [{ marks: marks.splice(0, MARKS_AN_UPDATE) }] });
    }
  }
}
