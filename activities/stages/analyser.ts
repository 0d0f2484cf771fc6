import { join } from 'node:path';
import { evaluateAnalyser } from '../../mt/analyser/evaluate.js';
import { trainAnalyser } from '../../mt/analyser/train.js';
import { inputName } from '../../mt/io/lines.js';
import { FILES } from '../../mt/model/files.js';
import type { Progress } from '../../mt/progress.js';
import type { LanguageCode } from '../../mt/text/languages.js';
import type { TreebankFile } from '../../workflows/recipe.js';
import { openTreebanks } from '../treebanks.js';

export async function run(
  inputs: { train: string[]; dev: string[] },
  { lang, train, dev }: { lang: LanguageCode; train: TreebankFile[]; dev: TreebankFile[] },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const analyser = await trainAnalyser(openTreebanks(train, inputs.train), lang, progress);
  await analyser.save(join(out, FILES.analyser));
  const [treebank] = openTreebanks(dev, inputs.dev);
  if (!treebank) return { summary: 'trained; there is no dev treebank to measure it on' };
  const { pos, lemma, morph } = await evaluateAnalyser(analyser, treebank);
  const scores = Object.entries({ 'part of speech': pos, lemma, morphology: morph });
  const measured = scores.flatMap(([name, score]) => (score === null ? [] : `${name} ${score.toFixed(1)}%`));
  return { summary: `${measured.join(', ')} on ${inputName(treebank)}` };
}
