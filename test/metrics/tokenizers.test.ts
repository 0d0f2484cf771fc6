import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordIds } from '../../mt/metrics/symbols.js';
import { defaultTokenizer, SCANNERS } from '../../mt/metrics/tokenizers/index.js';

function tokenize(name: keyof typeof SCANNERS, line: string) {
  const { text, bounds, lineEnds } = SCANNERS[name].split([line]);
  const word = (w: number) => String.fromCharCode(...text.subarray(bounds[2 * w], bounds[2 * w + 1]));
  return Array.from({ length: lineEnds[0] / 2 }, (_, w) => word(w));
}

test.each([
  ['13a', 'He said, "It\'s 3.14 (or 1,000)."', 'He said , " It\'s 3.14 ( or 1,000 ) . "'],
  ['13a', 'well-known 1990-95 in 2014.', 'well-known 1990 - 95 in 2014 .'],
  ['13a', 'a &amp; b &amp;lt; <skipped>c', 'a & b < c'],
  ['13a', 'यह ठीक है।', 'यह ठीक है।'],
  ['intl', 'यह ठीक है। दिन, दान॥', 'यह ठीक है । दिन , दान ॥'],
  ['intl', "It's ₹१,२५,००० at 10:30 😀!", "It ' s ₹ १,२५,००० at 10:30 😀 !"],
  ['intl', 'in 2014. \t', 'in 2014.'],
  ['none', ' a,b\u0085c\u001fd\u00a0e\ufefff ', 'a,b c d e\ufefff'],
] as const)('%s splits %j', (name, line, tokens) => {
  expect(tokenize(name, line)).toEqual(tokens.split(' '));
});

const line = fc.string({ unit: fc.constantFrom(...'ab1२..,,-!। \t😀𝟘𐄀'), maxLength: 30, size: 'max' });

const REPLACEMENTS = {
  '13a': (text: string) =>
    ` ${text} `
      .replace(/!/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  intl: (text: string) =>
    text
      .trimEnd()
      .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
      .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
      .replace(/\p{S}/gu, ' $& '),
};

test.each(['13a', 'intl'] as const)("%s finds in one pass what NIST's replacements find", async (name) => {
  const property = fc.property(line, (text) => {
    expect(tokenize(name, text)).toEqual(REPLACEMENTS[name](text).match(/\S+/g) ?? []);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('words of any of the lines share an id exactly when they are equal', async () => {
  const firstUses = <T>(items: T[]) => items.map((item) => items.indexOf(item));
  const property = fc.property(fc.array(line, { minLength: 1 }), (lines) => {
    const ids = wordIds(SCANNERS.intl.split(lines)).map((sentence) => [...sentence]);
    const words = lines.map((text) => tokenize('intl', text));
    expect(ids.map(({ length }) => length)).toEqual(words.map(({ length }) => length));
    expect(firstUses(ids.flat())).toEqual(firstUses(words.flat()));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the default follows the references' main script", () => {
  expect(defaultTokenizer([['यह BBC की खबर है।', 'OK']])).toBe('intl');
  expect(defaultTokenizer([['The word दिन means day.']])).toBe('13a');
  expect(defaultTokenizer([['', '42']])).toBe('13a');
});
