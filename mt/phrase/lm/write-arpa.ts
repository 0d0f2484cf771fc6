import { FIRST_WORD, Vocabulary } from '../vocabulary.js';
import { escapeWord } from './arpa-words.js';
import type { Ngrams } from './ngrams.js';

const CHUNK_LENGTH = 1 << 16;

/** Yields the model as an ARPA file, in pieces of whole lines. */
export function* formatArpa({ orders, words, scores, backoffs, children, vocabulary }: Ngrams): Generator<string> {
  const names = Vocabulary.fromBytes(vocabulary).words.map((word, id) => (id < FIRST_WORD ? word : escapeWord(word)));
  const log10 = (score: number): number => Math.round((score / Math.LN10) * 1e6) / 1e6;
  const counts = Array.from(orders.subarray(1), (end, n) => `ngram ${n + 1}=${end - orders[n]}\n`);
  let text = `\\data\\\n${counts.join('')}`;
  for (let n = 0; n < counts.length; n++) {
    text += `\n\\${n + 1}-grams:\n`;
    // The n-gram in hand, and each of its beginnings.
    const path = orders.slice(0, n + 1);
    for (; path[n] < orders[n + 1]; path[n]++) {
      let ngram = names[words[path[n]]];
      for (let k = n - 1; k >= 0; k--) {
        while (children[path[k] + 1] <= path[k + 1]) path[k]++;
        ngram = `${names[words[path[k]]]} ${ngram}`;
      }
      text += `${log10(scores[path[n]])}\t${ngram}${path[n] < backoffs.length ? `\t${log10(backoffs[path[n]])}` : ''}\n`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
  }
  yield `${text}\n\\end\\\n`;
}
