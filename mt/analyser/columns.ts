// The pipeline's form of an annotated line: lemmas, parts of speech and morphologies, with a tab between the three.
import { splitTokens } from '../text/split.js';
import type { Analysis } from './analysis.js';

export const COLUMNS = ['lemma', 'pos', 'morph'] as const;

export function writeColumns(analyses: Analysis[]): string {
  return COLUMNS.map((factor) => analyses.map((analysis) => analysis[factor]).join(' ')).join('\t');
}

export function readColumns(line: string): Analysis[] {
  const [lemmas, tags, morphs] = line.split('\t').map(splitTokens);
  return lemmas.map((lemma, i) => ({ lemma, pos: tags[i], morph: morphs[i] }));
}
