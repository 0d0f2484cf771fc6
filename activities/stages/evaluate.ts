import { join } from 'node:path';
import { measureSet, readHeldOutSet } from '../../mt/evaluation.js';
import { readLines } from '../../mt/io/lines.js';
import type { ScoringOptions } from '../../mt/metrics/options.js';
import type { Scores } from '../../mt/metrics/score.js';
import type { TextSettings } from '../../mt/text/settings.js';

export async function run(
  { translations, set }: { translations: string; set: string },
  { text, scoring }: { text: TextSettings; scoring: ScoringOptions },
): Promise<{ summary: string; scores: Scores }> {
  const { scores } = measureSet(
    await readLines(join(translations, 'file')),
    await readHeldOutSet(set, text),
    text,
    scoring,
  );
  return {
    summary: `BLEU ${scores.bleu.toFixed(2)}, chrF ${scores.chrf.toFixed(2)}, TER ${scores.ter.toFixed(2)}`,
    scores,
  };
}
