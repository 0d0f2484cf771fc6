import { holdOut } from '../../mt/corpus/hold-out.js';
import type { HoldOutOptions } from '../../mt/corpus/options.js';
import { count } from '../../mt/format.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { train }: { train: string[] },
  { part, shares }: { part: 'dev' | 'test'; shares: HoldOutOptions },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const { pairs } = await holdOut(train, part, shares, out, progress);
  return { summary: `${count(pairs, 'pair')} from the training data` };
}
