import { referenceFiles, sourceFile } from './corpus/folder.js';
import { readLines } from './io/lines.js';
import { corpusBleu } from './metrics/bleu.js';
import { sentenceStatistics } from './metrics/metrics.js';
import type { SentenceStatistics } from './metrics/metrics.js';
import type { ScoringOptions } from './metrics/options.js';
import { resolveSettings, SIGNATURE_KEYS, signedScores } from './metrics/score.js';
import type { Scores } from './metrics/score.js';
import { language } from './text/languages.js';
import type { TextSettings } from './text/settings.js';
import { simplifyToken } from './text/simplify.js';

/** A dev or test set, line for line as it was given. */
export interface HeldOutSet {
  sources: string[];
  references: string[][];
}

/** References are normalised as a system's text is, and lose their punctuation if its training text did. */
export async function readHeldOutSet(folder: string, text: TextSettings): Promise<HeldOutSet> {
  const { normalize, tokenize, detokenize } = language(text.target);
  const unpunctuated = (line: string): string =>
    detokenize(tokenize(line).filter((token) => simplifyToken(token, text) !== ''));
  const references = await Promise.all(referenceFiles(folder).map((file) => readLines(file)));
  return {
    sources: await readLines(sourceFile(folder)),
    references: references.map((lines) =>
      lines.map((line) => (text.removePunctuation ? unpunctuated : normalize)(line)),
    ),
  };
}

/**
 * A translation's scores, and the counts for each sentence that they come from. A system that was trained on
 * lower-cased text is scored without regard to case, unless `scoring` says otherwise.
 */
export function measureSet(
  translations: string[],
  { references }: HeldOutSet,
  text: TextSettings,
  scoring: ScoringOptions,
): { scores: Scores; statistics: SentenceStatistics } {
  const settings = resolveSettings(references, { lowercase: text.lowercase, ...scoring });
  const statistics = sentenceStatistics(translations, references, settings);
  const scores = signedScores(statistics, settings) as Scores;
  if (text.removePunctuation) for (const key of Object.values(SIGNATURE_KEYS)) scores[key] += '|punctuation:removed';
  return { scores, statistics };
}

/** BLEU alone, by the same rule. */
export function bleuOfSet(
  translations: string[],
  set: HeldOutSet,
  text: TextSettings,
  scoring: ScoringOptions,
): number {
  return corpusBleu(translations, set.references, { lowercase: text.lowercase, ...scoring });
}
