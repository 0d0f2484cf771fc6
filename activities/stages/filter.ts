import { describeFilter } from '../../mt/corpus/filter.js';
import { filterByLength } from '../../mt/corpus/length.js';
import type { LengthOptions } from '../../mt/corpus/options.js';
import type { Languages } from '../../mt/corpus/pair.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { corpus }: { corpus: string },
  { languages, ...options }: LengthOptions & { languages: Languages },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  return { summary: describeFilter(await filterByLength(corpus, languages, options, out, progress)) };
}
