import { cleanCorpus } from '../../mt/corpus/clean.js';
import { describeFilter } from '../../mt/corpus/filter.js';
import type { CleanOptions } from '../../mt/corpus/options.js';
import type { Languages } from '../../mt/corpus/pair.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { train, heldOut }: { train: string[]; heldOut: string[] },
  { languages, ...options }: CleanOptions & { languages: Languages },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  return { summary: describeFilter(await cleanCorpus(train, heldOut, languages, options, out, progress)) };
}
