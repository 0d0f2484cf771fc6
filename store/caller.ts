import { AsyncLocalStorage } from 'node:async_hooks';

/** The attempt at an activity for which the store is being used. A command has none. */
export interface Caller {
  /** Temporal's id of the workflow's execution. */
  execution: string;
  activity: string;
  attempt: number;
}

export const caller = new AsyncLocalStorage<Caller>();
