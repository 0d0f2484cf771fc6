import type { ActivityInterceptorsFactory, ActivitySlotInfo, CustomSlotSupplier, SlotPermit } from '@temporalio/worker';
import { EventEmitter, once } from 'node:events';
import { handOver } from './hand-over.js';

/** How long a worker keeps itself free for the next turn of its training, which comes at once unless the run has ended. */
const HOLD_MS = 5000;

/**
 * A gpu worker's one slot, which its two queues share: the one of all gpu workers, and its own, where the later turns
 * of the training that it has loaded come. It asks the first for work only while it neither works nor awaits a turn.
 */
export class DeviceSlot implements CustomSlotSupplier<ActivitySlotInfo> {
  readonly type = 'custom';
  private readonly changes = new EventEmitter();
  private reserved = false;
  private busy = false;
  private held?: NodeJS.Timeout;

  /** Called by an activity that another will follow on the worker's own queue. */
  hold(): void {
    this.held = setTimeout(() => this.letGo(), HOLD_MS).unref();
  }

  /** A turn that comes after its hold has ended can meet other work, and the later of the two goes elsewhere. */
  readonly guard: ActivityInterceptorsFactory = () => ({
    inbound: {
      execute: async (input, next) => {
        if (this.busy) throw handOver('the worker is busy');
        this.busy = true;
        this.letGo();
        return next(input).finally(() => {
          this.busy = false;
          this.changes.emit('change');
        });
      },
    },
  });

  async reserveSlot(_context: unknown, signal: AbortSignal): Promise<SlotPermit> {
    // The SDK logs any error but the signal's own.
    while (!this.tryReserveSlot()) await once(this.changes, 'change', { signal }).catch(() => signal.throwIfAborted());
    return {};
  }

  tryReserveSlot(): SlotPermit | null {
    if (this.reserved || this.busy || this.held) return null;
    this.reserved = true;
    return {};
  }

  markSlotUsed(): void {}

  releaseSlot(): void {
    this.reserved = false;
    this.changes.emit('change');
  }

  private letGo(): void {
    clearTimeout(this.held);
    this.held = undefined;
    this.changes.emit('change');
  }
}
