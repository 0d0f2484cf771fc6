import * as fc from 'fast-check';
import { distance } from 'fastest-levenshtein';
import { expect, test } from 'vitest';
import { EditDistance } from '../../mt/metrics/edit-distance.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { terStatistics } from '../../mt/metrics/ter.js';
import { Random } from '../../mt/random.js';

const edits = (hypothesis: string, reference: string) => terStatistics([hypothesis], [[reference]])[0][0];
const numbers = (from: number, length: number) => Array.from({ length }, (_, i) => from + i).join(' ');

test.each([
  ['A b C', 'a B c', 0],
  ['a x c d e', 'a b c d', 2],
  ['d e f a b c', 'a b c d e f', 1],
  ['c d a b x f e', 'a b c d y e f', 3],
  ['है।', 'है ।', 2],
  ['', 'a b', 2],
  ['a b c', '', 3],
])('%j becomes %j in %i edits', (hypothesis, reference, expected) => {
  expect(edits(hypothesis, reference)).toBe(expected);
});

test('the fewest edits to any reference are divided by their mean length', () => {
  expect(scoreCorpus(['a b c'], [['x y z w v'], ['a b']])).toMatchObject({
    ter: expect.closeTo(100 / 3.5, 10),
    terSignature: expect.stringMatching(/^nrefs:2\|case:lc\|tok:tercom\|norm:no\|punct:yes\|asian:no\|version:/),
  });
});

test('against empty references, any word scores 100 and none scores 0', () => {
  expect([scoreCorpus(['a b'], [['']]).ter, scoreCorpus([''], [['']]).ter]).toEqual([100, 0]);
});

test("within its band the table gives Levenshtein's distance, also from a shared start", async () => {
  const word = fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 24, size: 'max' });
  const ids = (text: string) => Buffer.from(text);
  const property = fc.property(word, word, fc.nat(24), (hypothesis, reference, place) => {
    const table = new EditDistance(ids(reference), hypothesis.length);
    expect(table.load(ids(hypothesis))).toBe(distance(hypothesis, reference));
    const shared = Math.min(place, hypothesis.length);
    const variant = hypothesis.slice(0, shared) + [...hypothesis.slice(shared)].reverse().join('');
    expect(table.variant(ids(variant), shared)).toBe(distance(variant, reference));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

function randomWords(length: number, vocabulary: number, seed: number) {
  const random = new Random(seed);
  return Array.from({ length }, () => random.below(vocabulary)).join(' ');
}

// The figures are sacreBLEU 2.6.0's. They depend on the limits of its search.
test.each([
  ['a phrase of 11 words', `${numbers(20, 11)} ${numbers(0, 20)}`, numbers(0, 31), 2],
  ['a word 50 places away', `50 ${numbers(0, 50)}`, numbers(0, 51), 1],
  ['a word 51 places away', `51 ${numbers(0, 51)}`, numbers(0, 52), 2],
  ['a match outside the band', numbers(0, 60), `${numbers(100, 80)} ${numbers(0, 60)}`, 122],
  ['a far longer hypothesis', randomWords(160, 60, 1), randomWords(90, 60, 2), 144],
  ['a far longer reference', '7 150', numbers(0, 200), 199],
  ['too many shifts to try', randomWords(60, 3, 1), randomWords(60, 3, 2), 27],
])('%s', (_, hypothesis, reference, expected) => {
  expect(edits(hypothesis, reference)).toBe(expected);
});

test('lines of 5,000 words are scored', () => {
  const swapped = numbers(0, 5000).replace(/\b(\d*500) (\d+)/g, '$2 $1');
  expect(edits(swapped, numbers(0, 5000))).toBe(5);
  expect(edits(randomWords(5000, 1, 1), randomWords(4000, 1, 1))).toBe(1000);
  expect(edits(numbers(0, 5000), 'a b')).toBe(5000);
});
