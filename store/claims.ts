// A claim says that one process is doing a piece of work. It only saves effort: whatever is written under it is safe
// to write twice. It lapses when a waiter has seen it unchanged for a while, so machines need not agree on the time.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from './backend.js';
import { caller } from './caller.js';
import type { Caller } from './caller.js';
import { seal, unseal } from './sealed.js';

const RENEW_MS = 2000;
const LAPSE_MS = 10_000;
const LOOK_MS = 250;

interface Holder extends Partial<Caller> {
  token: string;
}

export interface Claim {
  /** Aborted when another process has taken the claim over. */
  lost: AbortSignal;
  /** Renews it now, and throws if it is lost. */
  confirm(): Promise<void>;
}

interface Waiting {
  signal?: AbortSignal;
  /** Called for as long as another process holds the claim. */
  onWait?(): void;
}

export class Claims {
  constructor(private readonly backend: Backend) {}

  /** Does `work` as the only holder of `name`, having waited for any other. */
  async hold<T>(name: string, work: (claim: Claim) => Promise<T>, waiting: Waiting = {}): Promise<T> {
    const me: Holder = { token: randomUUID(), ...caller.getStore() };
    let beat = 0;
    const write = (replaces: string | null): Promise<boolean> =>
      this.backend.write(objectName(name), seal({ ...me, beat: beat++ }), { replaces });
    while (!(await write(await this.vacancy(name, me, waiting))));

    const lost = new AbortController();
    const renew = async (): Promise<void> => {
      const found = await this.read(name);
      if (found?.holder?.token === me.token) return (await write(found.version)) ? undefined : renew();
      lost.abort(new Error('this process was silent for too long, and another has taken over its work'));
      throw lost.signal.reason;
    };
    let renewing: Promise<void> | undefined;
    const confirm = (): Promise<void> => (renewing ??= renew().finally(() => (renewing = undefined)));
    // The work goes on while the store is down, since nobody can take the claim then.
    const timer = setInterval(() => confirm().catch(Boolean), RENEW_MS);
    try {
      return await work({ lost: lost.signal, confirm });
    } finally {
      clearInterval(timer);
      await renewing?.catch(Boolean);
      // One that cannot be given back lapses.
      await this.release(name, me).catch(Boolean);
    }
  }

  /** Returns when nobody holds `name`. */
  async outwait(name: string): Promise<void> {
    if (await this.vacancy(name, { token: randomUUID() }, {})) await this.backend.remove(objectName(name));
  }

  /** Waits until the claim can be taken, and returns the version to replace. */
  private async vacancy(name: string, me: Holder, { signal, onWait }: Waiting): Promise<string | null> {
    for (let seen, since = 0; ; await sleep(LOOK_MS)) {
      signal?.throwIfAborted();
      const asked = performance.now();
      const found = await this.read(name);
      if (!found) return null;
      if (found.version !== seen) [seen, since] = [found.version, performance.now()];
      if (!found.holder || yieldsTo(found.holder, me) || asked - since > LAPSE_MS) return found.version;
      onWait?.();
    }
  }

  private async release(name: string, me: Holder): Promise<void> {
    if ((await this.read(name))?.holder?.token === me.token) await this.backend.remove(objectName(name));
  }

  private async read(name: string): Promise<{ holder?: Holder; version: string } | undefined> {
    const found = await this.backend.read(objectName(name));
    return found && { holder: unseal<Holder>(objectName(name), found.content), version: found.version };
  }
}

const objectName = (name: string): string => `claims/${name}.json`;

/** Temporal has already given up on an earlier attempt at the same activity. */
function yieldsTo(holder: Holder, me: Holder): boolean {
  const same = holder.execution === me.execution && holder.activity === me.activity;
  return holder.token === me.token || (same && (holder.attempt ?? 0) < (me.attempt ?? 0));
}
