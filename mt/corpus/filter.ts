import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import { count, whole } from '../format.js';
import { LineWriter } from '../io/lines.js';
import type { Progress } from '../progress.js';
import { writeCorpus } from './folder.js';
import { tsvRow } from './pair.js';
import type { Pair, PairBatches } from './pair.js';

export interface FilterReport {
  read: number;
  kept: number;
  /** How many pairs each rule dropped. A pair counts under the first rule that it breaks. */
  dropped: Record<string, number>;
}

export interface Filter {
  rules: string[];
  /** The first rule that a pair breaks, if any. Texts past the second are for its eyes only. */
  judge(pair: Pair): string | undefined;
}

/** The dropped pairs of a filtered corpus: rule, file, line, source and target, under a header. */
export const droppedFile = (folder: string): string => join(folder, 'dropped.tsv');

/** Writes the pairs that pass as a corpus, and the others to its `droppedFile`. */
export async function filterCorpus(
  batches: PairBatches,
  { rules, judge }: Filter,
  outFolder: string,
  progress?: Progress,
): Promise<FilterReport> {
  await mkdir(outFolder, { recursive: true });
  const log = await LineWriter.open(droppedFile(outFolder));
  const dropped = Object.fromEntries(rules.map((rule) => [rule, 0]));
  let read = 0;

  async function* passing(): PairBatches {
    await log.write(['rule\tfile\tline\tsource\ttarget']);
    for await (const batch of batches) {
      const rows: string[] = [];
      const kept: Pair[] = [];
      for (const pair of batch) {
        const rule = judge(pair);
        const texts = pair.texts.slice(0, 2);
        if (rule === undefined) kept.push({ ...pair, texts });
        else {
          dropped[rule]++;
          rows.push(tsvRow([rule, pair.file, `${pair.line}`, ...texts]));
        }
      }
      yield kept;
      await log.write(rows);
      read += batch.length;
      progress?.(read);
    }
  }

  const { pairs: kept } = await writeCorpus(outFolder, passing()).finally(() => log.close());
  if (kept === 0) {
    const counts = Object.entries(dropped).map(([rule, count]) => `${rule} ${count}`);
    throw new InputError(`all ${read} training pairs were filtered out: ${counts.join(', ')}`);
  }
  return { read, kept, dropped };
}

export function describeFilter({ read, kept, dropped }: FilterReport): string {
  const reasons = Object.entries(dropped).flatMap(([rule, pairs]) => (pairs > 0 ? `${rule} ${whole(pairs)}` : []));
  return `kept ${whole(kept)} of ${count(read, 'pair')}${reasons.length > 0 ? ` (dropped: ${reasons.join(', ')})` : ''}`;
}
