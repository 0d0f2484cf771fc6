import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../mt/random.js';
import { ordinalAlpha } from '../../mt/rating/agreement.js';
import { assignedRows } from '../../mt/rating/assignment.js';
import { drawSample } from '../../mt/rating/sample.js';
import { summariseRatings } from '../../mt/rating/summary.js';
import { study } from './support.js';

const candidates = (...texts: string[][]) =>
  texts.map((lines, i) => ({ name: `s${i}`, reference: i === texts.length - 1, lines }));
const options = { set: 'main', sentences: 120, seed: 1 };

test("alpha is 0.815 on Krippendorff's example of four observers and twelve units", () => {
  const observers = ['123321412...', '1233224125.3', '.3332342251.', '12332441251.'];
  const units = [...observers[0]].map((_, unit) =>
    observers.flatMap((row) => (row[unit] === '.' ? [] : +row[unit] - 1)),
  );
  expect(ordinalAlpha(units, 5)).toBeCloseTo(0.8153875, 7);
});

test('alpha is undefined with one rater, or one value', () => {
  expect(ordinalAlpha([[0], [2]], 3)).toBeNull();
  expect(ordinalAlpha([[2, 2], [2, 2], [0]], 3)).toBeNull();
});

test('the seed decides the sample, which has no blank or repeated sentence', () => {
  const sources = Array.from({ length: 500 }, (_, i) => `वाक्य ${i}`);
  const lines = (seed: number) =>
    drawSample(sources, candidates(sources), { ...options, seed }).sentences.map(({ line }) => line);
  expect(new Set(lines(1)).size).toBe(120);
  expect(lines(1)).toEqual(lines(1));
  expect(lines(2)).not.toEqual(lines(1));
  const small = drawSample(['क', ' ', 'ख', 'क'], candidates(['', 'b', 'c', 'd'], ['A', 'B', '', 'D']), options);
  expect(small.sentences).toEqual([{ line: 1, source: 'क' }]);
  expect(() => drawSample([''], candidates(['a']), options)).toThrow('test set main has no sentence');
});

test("each system's translation of each sentence is in exactly one item, and no two items look the same", async () => {
  const line = fc.constantFrom('a b', 'a  b ', 'A b', '\u0958', '\u0915\u093c', '__proto__');
  const property = fc.property(fc.array(fc.tuple(line, line), { minLength: 1, maxLength: 13 }), (texts) => {
    const { items, sentences } = drawSample(['एक', 'दो'], candidates(...texts), options);
    sentences.forEach(({ line }, sentence) => {
      const own = items.filter((item) => item.sentence === sentence);
      const look = (text: string) => text.normalize('NFD').split(' ').filter(Boolean).join();
      expect(new Set(own.map(({ text }) => look(text))).size).toBe(own.length);
      const written = (system: number) => own.filter(({ systems }) => systems.includes(system));
      texts.forEach((lines, i) => expect(written(i).map(({ text }) => look(text))).toEqual([look(lines[line - 1])]));
    });
  });
  await fc.assert(property, { seed: 1 });
});

test('raters have orders of their own, in which the reference stands anywhere', () => {
  const studies = [study({ systems: 3, sentences: 120 })];
  const order = (rater: number) =>
    assignedRows(studies, [0, rater]).map(({ place }) => studies[0].sample.items[place[2]]);
  expect(new Set(order(0)).size).toBe(480);
  expect(order(0)).toEqual(order(0));
  expect(order(1).map(({ sentence }) => sentence)).not.toEqual(order(0).map(({ sentence }) => sentence));
  for (const place of [0, 1, 2, 3])
    expect(order(0).filter(({ systems }, row) => row % 4 === place && systems[0] === 3).length).toBeGreaterThan(15);
});

test('a shared translation counts for each system, and each sentence weighs the same', () => {
  const sample = drawSample(['एक', 'दो'], candidates(['a', 'b'], ['x', 'y'], ['a', 'c']), options);
  const sheet = (scores: Record<string, number>) => sample.items.map(({ text }) => scores[text] ?? null);
  const summary = summariseRatings(sample, [sheet({ a: 2, b: 0, c: 2 }), sheet({ a: 1 }), sheet({})]);
  expect(summary).toMatchObject({
    set: 'main',
    sentences: 2,
    items: 5,
    raters: 2,
    ratings: 4,
    agreement: { items: 1 },
  });
  expect(summary.systems).toEqual([
    { name: 's0', reference: false, counts: [1, 1, 1], sentences: 2, mean: 0.75, interval: null },
    { name: 's1', reference: false, counts: [0, 0, 0], sentences: 0, mean: null, interval: null },
    { name: 's2', reference: true, counts: [0, 1, 2], sentences: 2, mean: 1.75, interval: null },
  ]);
});

test('raters who repeat each other do not narrow an interval', () => {
  const { sample } = study({ systems: 1, sentences: 120 });
  const random = new Random(3);
  const sheet = sample.items.map(() => random.below(3));
  const [alone, together] = [1, 10].map((raters) => summariseRatings(sample, Array(raters).fill(sheet)));
  const [low, high] = alone.systems[0].interval!;
  expect(together.systems[0].interval).toEqual([low, high]);
  expect(together.agreement).toEqual({ alpha: 1, items: 240 });
  // Scores drawn evenly from 0, 1 and 2 have a variance of 2/3.
  expect((high - low) / (2 * 1.96 * Math.sqrt(2 / 3 / 120))).toBeCloseTo(1, 0.7);
});
