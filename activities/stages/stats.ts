import type { Languages } from '../../mt/corpus/pair.js';
import { corpusStats } from '../../mt/corpus/stats.js';
import type { CorpusStats } from '../../mt/corpus/stats.js';
import { count } from '../../mt/format.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { train, tests }: { train: string; tests: string[] },
  { languages, names }: { languages: Languages; names: string[] },
  _out: string,
  progress: Progress,
): Promise<{ summary: string; stats: CorpusStats }> {
  const stats = await corpusStats(
    train,
    Object.fromEntries(names.map((name, i) => [name, tests[i]])),
    languages,
    progress,
  );
  const sides = (['source', 'target'] as const).map((side) => {
    const { tokens, vocabulary } = stats.train[side];
    return `${languages[side]} ${count(tokens, 'token')} of ${count(vocabulary, 'type')}`;
  });
  return { summary: sides.join(', '), stats };
}
