import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { targetWords } from '../../mt/phrase/decoder/tables.js';
import { estimateDiscounts } from '../../mt/phrase/discounts.js';
import { ngramLevels } from '../../mt/phrase/ngram-levels.js';
import * as layout from '../../mt/phrase/table/table.js';
import { TextBuilder } from '../../mt/phrase/text.js';
import { Vocabulary } from '../../mt/phrase/vocabulary.js';
import { alignedPair, pairOf, sentenceOf, tableOf } from './support.js';
import type { Pair } from './support.js';

function lookUp(table: layout.PhraseTable, phrase: string) {
  const [source, target] = [table.sourceVocabulary, table.targetVocabulary].map((bytes) => Vocabulary.fromBytes(bytes));
  const ids = phrase.split(' ').map((word) => source.id(word));
  const found = new Map<string, { count: number; scores: number[]; orientations: number[] }>();
  const first = layout.firstPair(table, ids, 0, ids.length);
  for (let pair = first, more = first >= 0; more; pair++) {
    const record = [...table.records.subarray(pair * layout.RECORD, (pair + 1) * layout.RECORD)];
    found.set([...targetWords(table, pair)].map((id) => target.words[id]).join(' '), {
      count: record[layout.COUNT],
      scores: record.slice(layout.SCORES, layout.ORIENTATION_SCORES).map((steps) => steps * layout.SCORE_STEP),
      orientations: record.slice(layout.ORIENTATION_SCORES).map((steps) => Math.exp(steps * layout.ORIENTATION_STEP)),
    });
    more = record[layout.LENGTH] < layout.LAST;
  }
  return found;
}

/** Every two spans that hold a link, and have none out of each other. */
function byDefinition({ source, target, links }: Pair, longest: number) {
  const spans = (words: string[]) =>
    words.flatMap((_, from) => words.slice(from, from + longest).map((_, n) => [from, from + n + 1]));
  const inside = ([from, to]: number[], at: number) => from <= at && at < to;
  return spans(source).flatMap((s) =>
    spans(target)
      .filter((t) => links.some(([i]) => inside(s, i)) && links.every(([i, j]) => inside(s, i) === inside(t, j)))
      .map((t) => [source.slice(...s).join(' '), target.slice(...t).join(' ')]),
  );
}

test('levels number the n-grams of a text in sorted order, and list where each is', async () => {
  await fc.assert(
    fc.property(fc.array(sentenceOf('abc'), { minLength: 1 }), (sentences) => {
      const builder = new TextBuilder();
      for (const sentence of sentences) builder.add(sentence);
      const text = builder.finish();
      for (const { length, ids, positions, starts } of [...ngramLevels(text, 4)].slice(1)) {
        const gram = (p: number) => text.words.slice(p, p + length).join('');
        const all = [...text.words.keys()].filter((p) => gram(p).length === length && !gram(p).includes('21'));
        const sorted = [...new Set(all.map(gram))].sort();
        expect(all.map((p) => sorted[ids[p]])).toEqual(all.map(gram));
        const listed = sorted.map((_, id) => [...positions.subarray(starts[id], starts[id + 1])].sort((a, b) => a - b));
        expect(listed).toEqual(sorted.map((wanted) => all.filter((p) => gram(p) === wanted)));
      }
    }),
  );
});

test('the table has the pairs of the definition, with their discounted relative frequencies both ways', async () => {
  await fc.assert(
    fc.property(fc.array(alignedPair, { minLength: 1, maxLength: 4 }), async (pairs) => {
      const [table, all] = [await tableOf(pairs, 3), pairs.flatMap((pair) => byDefinition(pair, 3))];
      const count = (s?: string, t?: string) => all.filter(([a, b]) => (s ?? a) === a && (t ?? b) === b).length;
      for (const [source, target] of all) {
        const found = lookUp(table, source);
        const wanted = new Set(all.flatMap(([s, t]) => (s === source ? t : [])));
        if (wanted.size > 30) continue;
        expect(new Set(found.keys())).toEqual(wanted);
        const { count: seen, scores } = found.get(target)!;
        expect(seen).toBe(count(source, target));
        // The same discount comes off both, and each is rounded to an eighth.
        expect(Math.abs(scores[0] - scores[1] - Math.log(count(undefined, target) / count(source)))).toBeLessThan(0.13);
        expect(scores[0]).toBeLessThan(Math.log(seen / count(source)) + 0.07);
      }
    }),
    { numRuns: 60 },
  );
});

test('a pair seen once in two is discounted, and has the lexical weights of its links', async () => {
  const pairs = ['a b | x y | 0-0 1-1', 'a b | x z | 0-0 1-1', 'b | y | 0-0', 'c | y | 0-0'].map(pairOf);
  const { scores } = lookUp(await tableOf(pairs, 3), 'a b').get('x y')!;
  // p(y|b) is 2/3, and so is p(b|y).
  [0.5 / 2, 0.5 / 1, 2 / 3, 2 / 3].forEach((wanted, i) =>
    expect(Math.abs(scores[i] - Math.log(wanted))).toBeLessThan(0.13),
  );
});

test('discounts follow from how many items are seen once to four times', () => {
  expect(estimateDiscounts([0, 100, 50, 20, 10])).toEqual([0, 0.5, 1.4, 2]);
});

test.each([
  ['a b c | x y z | 0-0 1-1 2-2', 'b', 'y', [0, 0]],
  ['a b c | z y x | 0-2 1-1 2-0', 'b', 'y', [1, 1]],
  // `a` swaps with `b c` as a whole, though the word before its translation is that of `c`.
  ['a b c d | x y w z | 0-2 1-0 2-1 3-3', 'a', 'w', [1, 2]],
  ['a b c d | x z w y | 0-2 1-0 2-3 3-1', 'a', 'w', [2, 2]],
])('the likeliest orientations are those seen in %s', async (pair, source, target, wanted) => {
  const { orientations } = lookUp(await tableOf(Array(30).fill(pairOf(pair)), 3), source).get(target)!;
  const sides = [orientations.slice(0, 3), orientations.slice(3)];
  expect(sides.map((side) => side.findIndex((probability) => probability > 0.85))).toEqual(wanted);
  for (const side of sides) expect(side.reduce((a, b) => a + b)).toBeCloseTo(1, 1);
});

test('the fingerprint that stored tables are indexed by has not changed', () => {
  expect(layout.phrasePrint([3, 70_000, 5], 0, 3)).toBe(3835735786255659);
});

test('a word that is never a phrase alone still has a translation', async () => {
  expect([...lookUp(await tableOf([pairOf('a b | x | 0-0 1-0')], 3), 'a').keys()]).toEqual(['x']);
});

test('removed tokens take their links with them', async () => {
  const dropCommas = (tokens: string[]) => tokens.map((token) => token.replace(',', ''));
  const table = await tableOf([pairOf(', a , b | y , x | 0-0 1-2 2-1 3-0')], 3, dropCommas);
  expect(['a', 'b', 'a b'].map((phrase) => [...lookUp(table, phrase).keys()])).toEqual([['x'], ['y'], ['y x']]);
});
