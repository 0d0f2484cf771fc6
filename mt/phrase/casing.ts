// Case on the target side. A word that opens a sentence is stored in its usual form, so that `The` and `the` are one
// word while `God` and `god` stay two, and gets its capital back in the output. What opens a sentence is learned: it
// is the punctuation before a word, such as `.”` but not `,”`.
import { lineBatches } from '../io/lines.js';
import { tally } from '../model/words.js';
import { splitTokens } from '../text/split.js';

const WORD = /[\p{L}\p{N}]/u;
const LINE_START = '^';
const STOP = /\p{Sentence_Terminal}/u;
const LONGEST_CONTEXT = 8;

/** The punctuation after which the corpus does otherwise than `opensByRule` says. */
export type CaseExceptions = string[];

const opensByRule = (context: string): boolean => context.startsWith(LINE_START) || STOP.test(context);
/** A corpus whose lines begin in lower case opens nothing with a capital. */
const opens = (context: string, exceptions: Set<string>): boolean =>
  !exceptions.has(LINE_START) && opensByRule(context) !== exceptions.has(context);
const capitalise = (word: string): string => word.replace(/^./u, (letter) => letter.toUpperCase());

/** Maps each word that follows punctuation or begins the line. */
function mapAfterPunctuation(
  tokens: string[],
  map: (word: string, context: string, index: number) => string,
): string[] {
  let context = LINE_START;
  return tokens.map((token, i) => {
    const before = context;
    context = WORD.test(token) ? '' : (context + token).slice(0, LONGEST_CONTEXT);
    return before !== '' && context === '' ? map(token, before, i) : token;
  });
}

/** Puts capitals where sentences open, except on the tokens that `isVerbatim`. */
export function restoreCase(tokens: string[], exceptions: Set<string>, isVerbatim: (i: number) => boolean): string[] {
  return mapAfterPunctuation(tokens, (word, context, i) =>
    opens(context, exceptions) && word === word.toLowerCase() && !isVerbatim(i) ? capitalise(word) : word,
  );
}

export class Truecaser {
  private constructor(
    /** By a word's lower case. */
    private readonly usual: Map<string, string>,
    readonly exceptions: Set<string>,
  ) {}

  static async learn(file: string): Promise<Truecaser> {
    const [inside, afterPunctuation] = [new Map<string, number>(), new Map<string, number>()];
    for await (const lines of lineBatches(file)) {
      for (const line of lines) {
        const rest = mapAfterPunctuation(splitTokens(line), (word, context) => {
          tally(afterPunctuation, `${context} ${word}`);
          return opensByRule(context) || context.length > 1 ? '' : word;
        });
        for (const token of rest) tally(inside, token);
      }
    }
    const usual = new Map<string, string>();
    for (const [form, count] of inside) {
      const lower = form.toLowerCase();
      if (count > (inside.get(usual.get(lower) ?? ' ') ?? 0)) usual.set(lower, form);
    }
    const votes = new Map<string, number>();
    for (const [key, count] of afterPunctuation) {
      const [context, word] = key.split(' ');
      const lower = word.toLowerCase();
      const telling = (usual.get(lower) ?? word) === lower && capitalise(lower) !== lower;
      if (telling) tally(votes, context, word === lower ? -count : count);
    }
    const against = [...votes].filter(([context, vote]) => (opensByRule(context) ? vote < 0 : vote > 0));
    return new Truecaser(usual, new Set(against.map(([context]) => context)));
  }

  apply(tokens: string[]): string[] {
    return mapAfterPunctuation(tokens, (word, context) => {
      const lower = word.toLowerCase();
      const capitalised = opens(context, this.exceptions) && word === capitalise(lower);
      return (capitalised && this.usual.get(lower)) || word;
    });
  }
}
