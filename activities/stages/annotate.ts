import { join } from 'node:path';
import { annotateFile } from '../../mt/analyser/annotate.js';
import { sourceFile } from '../../mt/corpus/folder.js';
import { count, whole } from '../../mt/format.js';
import { FILES } from '../../mt/model/files.js';
import type { Progress } from '../../mt/progress.js';
import type { TreebankFile } from '../../workflows/recipe.js';
import { openTreebanks } from '../treebanks.js';

export async function run(
  inputs: { corpus: string; analyser: string; annotated: string[] },
  options: { annotated: TreebankFile[] },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const annotated = openTreebanks(options.annotated, inputs.annotated);
  const sources = { analyser: join(inputs.analyser, FILES.analyser), annotated };
  const coverage = await annotateFile(sourceFile(inputs.corpus), join(out, 'file'), sources, progress);
  if (!coverage) return { summary: 'lemma, part of speech and morphology from the analyser' };
  return {
    summary: `${count(coverage.outside, 'sentence')} from the annotated text, ${whole(coverage.analyser)} from the analyser`,
  };
}
