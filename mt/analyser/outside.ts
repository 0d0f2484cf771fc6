import { hash } from 'node:crypto';
import type { Input } from '../io/lines.js';
import { withRoom } from '../io/shared.js';
import type { LanguageCode } from '../text/languages.js';
import type { Analysis, Sentence } from './analysis.js';
import { Numbering } from './numbering.js';
import { sentenceBatches } from './treebank.js';

/** Tools tokenise differently, so a sentence is known by its text without white space. */
function keyOf(tokens: string[]): string {
  // A | typed for the danda is normalised only in context, which a word on its own lacks.
  return hash('sha1', tokens.join('').replaceAll('|', '।'), 'base64');
}

/** Sentences annotated by another tool, found by their text. A word takes eight bytes, so that millions fit. */
export class OutsideAnnotation {
  /** Where each sentence begins in `words`. */
  private readonly starts = new Map<string, number>();
  /** For each word, its length and the number of its analysis. */
  private words = new Int32Array(1024);
  private size = 0;
  private readonly analyses = new Numbering();

  static async read(inputs: Input[], lang: LanguageCode): Promise<OutsideAnnotation> {
    const annotation = new OutsideAnnotation();
    for (const input of inputs) {
      for await (const sentences of sentenceBatches(input, lang, 'required')) {
        for (const sentence of sentences) annotation.add(sentence);
      }
    }
    return annotation;
  }

  /** Gives each token the analysis of the outside word in which it begins. */
  find(tokens: string[]): Analysis[] | undefined {
    const start = this.starts.get(keyOf(tokens));
    if (start === undefined) return undefined;
    let [word, wordEnd, offset] = [start, this.words[start], 0];
    return tokens.map((token) => {
      while (wordEnd <= offset) wordEnd += this.words[(word += 2)];
      offset += token.length;
      const [lemma, pos, morph] = this.analyses.texts[this.words[word + 1]].split(' ');
      return { lemma, pos, morph };
    });
  }

  /** Where a sentence is repeated, its first annotation holds. */
  private add(sentence: Sentence): void {
    const key = keyOf(sentence.map(({ form }) => form));
    if (this.starts.has(key)) return;
    this.starts.set(key, this.size);
    this.words = withRoom(this.words, this.size + 2 * sentence.length);
    for (const { form, lemma, pos, morph } of sentence) {
      this.words[this.size++] = form.length;
      // Joining makes a new string, which keeps no block of the file alive.
      this.words[this.size++] = this.analyses.id([lemma, pos, morph].join(' '));
    }
  }
}
