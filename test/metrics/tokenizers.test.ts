import { expect, test } from 'vitest';
import { defaultTokenizer, TOKENIZERS } from '../../mt/metrics/tokenizers/index.js';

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
  expect(TOKENIZERS[name](line)).toEqual(tokens.split(' '));
});

test("the default follows the references' main script", () => {
  expect(defaultTokenizer([['यह BBC की खबर है।', 'OK']])).toBe('intl');
  expect(defaultTokenizer([['The word दिन means day.']])).toBe('13a');
  expect(defaultTokenizer([['', '42']])).toBe('13a');
});
