import { InputError } from '../mt/errors.js';
import { checkVersion } from '../mt/io/version.js';
import { applyEntry } from '../mt/rating/ledger.js';
import type { Entry, Rater, Study } from '../mt/rating/ledger.js';
import { summariseRatings } from '../mt/rating/summary.js';
import type { RatingSummary } from '../mt/rating/summary.js';
import { hashValue } from './hash.js';
import type { Store } from './store.js';

const VERSION = 1;
/** A reader starts from the last snapshot, and so reads few entries however many there are. */
const SNAPSHOT_EVERY = 100;

const keyPrefix = (run: string): string => `rating-${hashValue(run).slice(0, 16)}`;

interface Records {
  entry: Entry;
  /** For each study, the entry that holds its sample, and its sheets as they were before this snapshot's entry. */
  snapshot: { drawnAt: number; raters: Rater[] }[];
}

/**
 * All that has happened in the rating of a run, as numbered records that never change. The run's rating workflow
 * alone chooses the numbers, and a retry writes the same content again, so no lock is needed.
 */
export class RatingJournal {
  studies: Study[] = [];
  /** The entries that `studies` reflects. */
  length = 0;
  private drawnAt: number[] = [];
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
    if (index > this.length) throw this.missing(this.length);
    if (index === this.length) {
      const snapshot = this.studies.map(({ raters }, study) => ({ drawnAt: this.drawnAt[study], raters }));
      if (index > 0 && index % SNAPSHOT_EVERY === 0) await this.put('snapshot', index, structuredClone(snapshot));
      await this.put('entry', index, entry);
    } else if (hashValue(await this.get('entry', index)) !== hashValue(entry)) {
      throw new InputError(`another Temporal server is collecting ratings of run ${this.run} in this store`);
    }
    await this.catchUp();
  }

  private async readOn(): Promise<this> {
    if (this.length === 0) await this.startAtLastSnapshot();
    for (let entry; (entry = await this.get('entry', this.length)); this.length++) {
      applyEntry(this.studies, entry);
      if (this.studies.length > this.drawnAt.length) this.drawnAt.push(this.length);
    }
    // Stopping at a gap would hide the ratings after it, and the next entry would be written into it.
    if (await this.get('entry', this.length + 1)) {
      if (await this.get('entry', this.length)) return this.readOn();
      throw this.missing(this.length);
    }
    return this;
  }

  /** A galloping search, since listing a store's records is slow. */
  private async startAtLastSnapshot(): Promise<void> {
    let [index, last]: [number, Records['snapshot']] = [0, []];
    for (let step = SNAPSHOT_EVERY; step >= SNAPSHOT_EVERY;) {
      const found = await this.get('snapshot', index + step);
      if (found) [index, last] = [index + step, found];
      step = found ? step * 2 : step / 2;
    }
    const studies = last.map(async ({ drawnAt, raters }) => {
      const entry = await this.get('entry', drawnAt);
      if (!entry || !('study' in entry)) throw this.missing(drawnAt);
      return { ...entry.study, raters };
    });
    [this.studies, this.drawnAt, this.length] = [await Promise.all(studies), last.map(({ drawnAt }) => drawnAt), index];
  }

  private async get<Kind extends keyof Records>(kind: Kind, index: number): Promise<Records[Kind] | undefined> {
    type Stored = { version: number; value: Records[Kind] };
    const record = await this.store.readRecord<Stored>(this.key(kind, index), { irreplaceable: kind === 'entry' });
    if (record) checkVersion(this.key(kind, index), record.result.version, VERSION);
    return record?.result.value;
  }

  private put<Kind extends keyof Records>(kind: Kind, index: number, value: Records[Kind]): Promise<void> {
    return this.store.writeRecord(this.key(kind, index), { files: {}, result: { version: VERSION, value } });
  }

  private key(kind: keyof Records, index: number): string {
    return `${keyPrefix(this.run)}-${kind}-${index}`;
  }

  private missing(index: number): InputError {
    return new InputError(`the store lacks the record ${this.key('entry', index)}, of the ratings of run ${this.run}`);
  }
}

/** One for each sample of the run that has a rating. It needs no worker, and holds every acknowledged rating. */
export async function readRatingSummaries(store: Store, run: string): Promise<RatingSummary[]> {
  const { studies } = await new RatingJournal(store, run).catchUp();
  const summarise = ({ sample, raters }: Study): RatingSummary =>
    summariseRatings(
      sample,
      raters.map(({ sheet }) => sheet),
    );
  return studies.map(summarise).filter(({ ratings }) => ratings > 0);
}

/** Tells whether a run's rating has begun. */
export async function ratedRuns({ backend }: Store): Promise<(run: string) => boolean> {
  const prefixes = new Set((await backend.list('stages/')).map(({ name }) => /rating-\w+/.exec(name)?.[0]));
  return (run) => prefixes.has(keyPrefix(run));
}
