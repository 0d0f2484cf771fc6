import { checkVersion } from '../mt/io/version.js';
import { applyEntry } from '../mt/rating/ledger.js';
import type { Entry, Study } from '../mt/rating/ledger.js';
import { summariseRatings } from '../mt/rating/summary.js';
import type { RatingSummary } from '../mt/rating/summary.js';
import { hashValue } from './hash.js';
import type { Store } from './store.js';

const VERSION = 1;
/** A reader starts from the last snapshot, and so reads few entries however many there are. */
const SNAPSHOT_EVERY = 100;

/**
 * All that has happened in the rating of a run, as numbered records that never change. The run's rating workflow
 * alone chooses the numbers, and a retry writes the same content again, so no lock is needed.
 */
export class RatingJournal {
  studies: Study[] = [];
  /** The entries that `studies` reflects. */
  length = 0;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly run: string,
  ) {}

  /** Reads what has been written since the last call, by any process. */
  catchUp(): Promise<this> {
    const read = this.reading.then(() => this.readOn());
    this.reading = read.catch(Boolean);
    return read;
  }

  async write(index: number, entry: Entry): Promise<void> {
    await this.catchUp();
    if (index > this.length)
      throw new Error(`the store lacks ${this.key('entry', this.length)}, of this run's ratings`);
    // An earlier attempt got this far.
    if (index < this.length) return;
    if (index > 0 && index % SNAPSHOT_EVERY === 0) await this.put('snapshot', index, structuredClone(this.studies));
    await this.put('entry', index, entry);
    await this.catchUp();
  }

  private async readOn(): Promise<this> {
    if (this.length === 0) await this.skipToLastSnapshot();
    for (let entry; (entry = await this.get<Entry>('entry', this.length)); this.length++)
      applyEntry(this.studies, entry);
    return this;
  }

  /** A galloping search, since a store need not list its records. */
  private async skipToLastSnapshot(): Promise<void> {
    for (let step = SNAPSHOT_EVERY; step >= SNAPSHOT_EVERY;) {
      const studies = await this.get<Study[]>('snapshot', this.length + step);
      if (studies) [this.studies, this.length] = [studies, this.length + step];
      step = studies ? step * 2 : step / 2;
    }
  }

  private async get<Value>(kind: string, index: number): Promise<Value | undefined> {
    const record = await this.store.readRecord<{ version: number; value: Value }>(this.key(kind, index));
    if (record) checkVersion(this.key(kind, index), record.result.version, VERSION);
    return record?.result.value;
  }

  private put(kind: string, index: number, value: unknown): Promise<void> {
    return this.store.writeRecord(this.key(kind, index), { files: {}, result: { version: VERSION, value } });
  }

  private key(kind: string, index: number): string {
    return `rating-${hashValue(this.run).slice(0, 16)}-${kind}-${index}`;
  }
}

/** One for each sample of the run that has a rating. It needs no worker, and holds every acknowledged rating. */
export async function readRatingSummaries(store: Store, run: string): Promise<RatingSummary[]> {
  const { studies } = await new RatingJournal(store, run).catchUp();
  return studies
    .map(({ sample, raters }) =>
      summariseRatings(
        sample,
        raters.map(({ sheet }) => sheet),
      ),
    )
    .filter(({ ratings }) => ratings > 0);
}
