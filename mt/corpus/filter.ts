import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../errors.js';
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
  /** The first rule that a pair breaks, if any. */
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
      yield batch.filter((pair) => {
        const rule = judge(pair);
        if (rule === undefined) return true;
        dropped[rule]++;
        rows.push(tsvRow([rule, pair.file, `${pair.line}`, ...pair.texts]));
        return false;
      });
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
