import { sourceFile, targetFile } from '../../corpus/folder.js';
import { profile } from '../../corpus/profile.js';
import { wordingsOf } from '../../corpus/wordings.js';
import { lineBatches } from '../../io/lines.js';
import type { Progress } from '../../progress.js';
import { language } from '../../text/languages.js';
import type { TextSettings } from '../../text/settings.js';
import { splitTokens } from '../../text/split.js';
import { targetForms } from '../forms.js';
import { TextBuilder } from '../text.js';
import { estimateKneserNey } from './kneser-ney.js';
import type { Estimate } from './kneser-ney.js';

/** Corpus folders: the tokenised training corpus, and raw monolingual, dev and test sets. */
export interface TargetText {
  corpus: string;
  monolingual: string[];
  heldOut: string[];
}

export interface Built extends Estimate {
  sentences: number;
  /** Monolingual lines left out for being in a dev or test set. */
  overlap: number;
}

/** One language model of a corpus's target side and the monolingual text together. */
export async function buildLanguageModel(
  { corpus, monolingual, heldOut }: TargetText,
  { text, order }: { text: TextSettings; order: number },
  progress?: Progress,
): Promise<Built> {
  const { forms } = await targetForms(text, targetFile(corpus));
  const builder = new TextBuilder();
  function add(tokens: string[]): void {
    const words = forms(tokens).filter((form) => form !== '');
    if (words.length > 0) builder.add(words);
  }
  for await (const lines of lineBatches(targetFile(corpus))) for (const line of lines) add(splitTokens(line));

  const [excluded, { tokenize }] = [await wordingsOf(heldOut, text), language(text.target)];
  let overlap = 0;
  for (const folder of monolingual) {
    for await (const lines of lineBatches(sourceFile(folder))) {
      for (const line of lines) {
        if (excluded.has(profile(line, text.target).wording)) overlap++;
        else add(tokenize(line));
      }
    }
  }
  const all = builder.finish();
  return { ...estimateKneserNey(all, builder.vocabulary, order, progress), sentences: all.starts.length - 1, overlap };
}
