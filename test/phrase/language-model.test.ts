import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LanguageModel } from '../../mt/phrase/lm/language-model.js';
import type { Ngrams } from '../../mt/phrase/lm/ngrams.js';
import { perplexityOf } from '../../mt/phrase/lm/perplexity.js';
import { readArpa } from '../../mt/phrase/lm/read-arpa.js';
import { formatArpa } from '../../mt/phrase/lm/write-arpa.js';
import { readText } from '../../mt/phrase/read-text.js';
import { BEGIN, Vocabulary } from '../../mt/phrase/vocabulary.js';
import { Random } from '../../mt/random.js';
import { dataPath, dubhashi, testOnData } from '../support/index.js';
import { fileOf, modelOf, sentenceOf } from './support.js';

const corpus = fc.array(sentenceOf('abcd', 8), { minLength: 1, maxLength: 40 });
const order = fc.integer({ min: 1, max: 5 });

function log10Of(ngrams: Ngrams, sentence: string[]) {
  const vocabulary = Vocabulary.fromBytes(ngrams.vocabulary);
  return new LanguageModel(ngrams).sentence(sentence.map((word) => vocabulary.id(word))) / Math.LN10;
}

/** Chen and Goodman's equations, on strings of letters between ^ and $. */
function textbook(sentences: string[][], highest: number) {
  const lines = sentences.map((words) => `^${words.join('')}$`);
  const grams = (n: number) =>
    lines.flatMap((line) => [...line].map((_, i) => line.slice(i, i + n))).filter((g) => g.length === n);
  const count = (gram: string) =>
    gram.length === highest || gram[0] === '^'
      ? grams(gram.length).filter((other) => other === gram).length
      : new Set(grams(gram.length + 1).filter((other) => other.endsWith(gram))).size;
  const types = (n: number) => [...new Set(grams(n))].filter((gram) => gram !== '^');
  function discount(n: number, seen: number) {
    const t = [0, 1, 2, 3, 4].map((k) => types(n).filter((gram) => count(gram) === k).length);
    const own = [1, 2, 3].map((k) => k - ((k + 1) * (t[1] / (t[1] + 2 * t[2])) * t[k + 1]) / t[k]);
    return [0, ...(own.every((d, i) => d > 0 && d < i + 1) ? own : [0.5, 1, 1.5])][Math.min(seen, 3)];
  }
  return function probability(gram: string): number {
    if (gram === '') return 1 / (types(1).length + 1);
    const siblings = types(gram.length)
      .filter((other) => other.startsWith(gram.slice(0, -1)))
      .map(count);
    if (siblings.length === 0) return probability(gram.slice(1));
    const taken = siblings.reduce((sum, seen) => sum + discount(gram.length, seen), 0);
    const own = count(gram) - discount(gram.length, count(gram));
    return (own + taken * probability(gram.slice(1))) / siblings.reduce((sum, seen) => sum + seen);
  };
}

test("sentences get the probability that the textbook's equations give", async () => {
  await fc.assert(
    fc.property(corpus, fc.integer({ min: 1, max: 3 }), sentenceOf('abcde', 4), (sentences, n, sentence) => {
      const [probability, line] = [textbook(sentences, n), `^${sentence.join('')}$`];
      const terms = [...line]
        .slice(1)
        .map((_, i) => Math.log10(probability(line.slice(Math.max(0, i + 2 - n), i + 2))));
      expect(log10Of(modelOf(sentences, n).ngrams, sentence)).toBeCloseTo(
        terms.reduce((a, b) => a + b),
        4,
      );
    }),
    { numRuns: 25 },
  );
});

test('after any words, the probabilities of the next add up to one', async () => {
  await fc.assert(
    fc.property(corpus, order, sentenceOf('abcde'), (sentences, n, before) => {
      const { ngrams, vocabulary } = modelOf(sentences, n);
      const model = new LanguageModel(ngrams);
      const state = before.reduce((at, word) => (model.score(at, vocabulary.id(word)), model.state), model.initial);
      const next = vocabulary.words.map((_, id) => (id === BEGIN ? 0 : Math.exp(model.score(state, id))));
      expect(next.reduce((a, b) => a + b)).toBeCloseTo(1, 4);
    }),
    { numRuns: 50 },
  );
});

test('a model comes back from ARPA, even with words that look like its marks', async () => {
  const word = fc.constantFrom('a', 'है', '<s>', '</s>', '<unk>', '<UNK>', '\\<s>', '\\end\\', '__proto__', '-1', '|||');
  const sentence = fc.array(word, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(sentence, { minLength: 1 }), order, sentence, async (sentences, n, probe) => {
      const { ngrams } = modelOf(sentences, n);
      const read = await readArpa(fileOf([Buffer.concat([...formatArpa(ngrams)]).toString()]));
      expect(log10Of(read, probe)).toBeCloseTo(log10Of(ngrams, probe), 3);
    }),
    { numRuns: 60 },
  );
});

/** Unsorted, with no <unk>, and pruned: it has `a b c` but not `b c`. */
const ARPA = `made by another tool
\\data\\
ngram 1=5
ngram 2=3
ngram 3=1

\\1-grams:
-0.9 c -0.05
-1 </s>
-99 <s> -0.1
-0.7 b -0.3
-0.5 a -0.2

\\2-grams:
-0.15 c </s>
-0.3 a b -0.4
-0.2 <s> a

\\3-grams:
-0.1 a b c

\\end\\`;

test.each([
  ['as it is', ARPA],
  [
    'with other ways to write a number',
    ARPA.replace('-0.15', '-1.5e-1').replace('-0.5 a', '-.5 a').replace('-0.4', '-0.40000000000000002'),
  ],
  ['with CRLF and a BOM', `\uFEFF${ARPA.replaceAll('\n', '\r\n')}`],
  ['with tabs and no empty lines', ARPA.replaceAll(' ', '\t').replaceAll('\n\n', '\n')],
])("another tool's ARPA file is read %s", async (_, text) => {
  const ngrams = await readArpa(fileOf([text]));
  expect(log10Of(ngrams, ['a', 'b', 'c'])).toBeCloseTo(-0.2 - 0.3 - 0.1 - 0.15);
  expect(log10Of(ngrams, ['a', 'b', 'a'])).toBeCloseTo(-0.2 - 0.3 - (0.4 + 0.3 + 0.5) - (0.2 + 1));
  expect(log10Of(ngrams, ['new'])).toBeCloseTo(-0.1 - 100 - 1);
});

test.each([
  ['-0.3 a b', '-0.3.1 a b', ':16: "-0.3.1" is not a number'],
  ['-0.3 a b', `-0.3${' a'.repeat(99)}`, ':16: expected a log probability, 2 words'],
  ['-0.3 a b', 'x a b', ':16: "x" is not a number'],
  ['-0.3 a b', '-0.3 a d', ':16: "d" is not among the 1-grams'],
  ['-0.3 a b -0.4', '-0.3 a', ':16: expected a log probability, 2 words'],
  ['-0.1 a b c', '-0.1 b a c', ':20: its first 2 words are not among the 2-grams'],
  ['-0.2 <s> a', '-0.2 a b', ':17: this 2-gram is listed twice'],
  ['-99 <s> -0.1', '-99 <s> -0.1 0', ':10: expected a log probability, 1 word'],
  [
    'ngram 1=5\nngram 2=3\nngram 3=1\n\n\\1-grams:',
    'ngram 1=6\nngram 2=3\nngram 3=1\n\\1-grams:\n-1 b',
    ':11: this 1-gram is listed twice',
  ],
  ['ngram 2=3', 'ngram 2=4', ':19: the header promises 4 2-grams, but there are 3'],
  ['\\3-grams:', '\\4-grams:', ':19: \\4-grams: does not follow'],
  ['\\end\\', '', 'is cut short'],
  [ARPA, 'some text', 'is not an ARPA file'],
])('a faulty ARPA file is refused: %#', async (right, wrong, message) => {
  await expect(readArpa(fileOf([ARPA.replace(right, wrong)]))).rejects.toThrow(message);
});

test('a large ARPA file gives the same perplexity when it is read for one text only', async () => {
  const random = new Random(1);
  const odd = ['<s>', '<unk>', '\\</s>', 'a\x01b', 'a\x01c', 'है', 'abcd', 'abcdefgh'];
  const words = [...odd, ...Array.from({ length: 200 }, (_, i) => `w${i}`)];
  const sentences = Array.from({ length: 6000 }, () => Array.from({ length: 9 }, () => random.pick(words)));
  const written = Buffer.concat([...formatArpa(modelOf(sentences, 4).ngrams)]).toString();
  // Unknown words get n-grams of their own, in another toolkit's spelling.
  const withUnknown = written.replace(/^\S+\t<unk>\t.*$/m, '-1\tspare').replace(/(?<=\s)w7(?=\s)/g, '<UNK>');
  const text = fileOf(sentences.slice(0, 150).map((sentence) => sentence.join(' ')));
  for (const arpa of [written, withUnknown.replaceAll('\t', '  ').replaceAll('\n', ' \n ')]) {
    const model = fileOf([arpa]);
    const whole = await readArpa(model);
    expect(await perplexityOf(model, text)).toEqual(await perplexityOf(whole, text));
    expect((await readArpa(model, () => Int32Array.of(BEGIN))).words.length).toBeLessThan(whole.words.length / 10);
  }
  const short = fileOf([written.replace(/.*\n(?=\n\\end\\\n$)/, '')]);
  await expect(perplexityOf(short, text)).rejects.toThrow(`:${written.split('\n').length - 2}: the header promises`);
});

test('text is split at any white space, and blank lines are kept or skipped', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'b', 'है', ' ', '\t', '\u00A0', '\u2003', '\x01') });
  await fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.constantFrom('keep', 'skip'), async (lines, blanks) => {
      const { text, vocabulary } = await readText(fileOf(lines), blanks);
      const sentences = lines.map((one) => one.match(/\S+/g) ?? []).filter((all) => all.length || blanks === 'keep');
      const read = [...text.words].map((id) => vocabulary.words[id]);
      expect(read).toEqual(sentences.flatMap((words) => ['<s>', ...words, '</s>']));
    }),
    { numRuns: 50 },
  );
});

test('`lm learn` works on a text too small for discounts, and says what it used', async () => {
  const { code, stdout, stderr } = await dubhashi(['lm', 'learn', '--order', '2'], {
    input: gzipSync('a b\r\n\r\na\n'),
  });
  expect(stderr).toContain('used the discounts 0.5, 1, 1.5 for order 1, 2');
  expect([code, stdout]).toEqual([0, expect.stringContaining('ngram 1=5\nngram 2=4\n')]);
  expect(await dubhashi(['lm', 'learn'], { input: '\n' })).toMatchObject({ code: 2 });
});

testOnData("perplexity is KenLM's", async () => {
  const input = readFileSync(dataPath('verses/train.en'), 'utf8').split('\n').slice(0, 5000).join('\n');
  const model = fileOf([(await dubhashi(['lm', 'learn'], { input })).stdout]);
  const { stdout } = await dubhashi(['lm', 'perplexity', '--model', model, dataPath('verses/dev.en')]);
  // From KenLM's `lmplz -o 5` and `query`, on the same text.
  expect(Number(stdout) / 281.586).toBeCloseTo(1, 4);
});
