import { expect, test } from 'vitest';
import { language } from '../../mt/text/languages.js';

test.each([
  ['en', "It isn't the boys' or the girls' fault, it's [x] O'Brien's."],
  ['en', 'He said, "Go (now)!" and "stay" too.'],
  ['en', 'It ended there," she said. "We left.'],
  ['en', "It is known as 'the pink city' in the '80s."],
  ['en', '“ ‘Don’t eat it, lest you die.’ ” The kings’ men—all of them—left.'],
  ['en', 'Prices of £3-£5 rose 5%-7% in 2013-14 - or so, at -5°C and/or more...'],
  ['en', "Acme Inc.'s (UN)-led, U.S.-based host(s) use C++ for pre- and post-war data."],
  ['hi', 'उसने कहा, “अपने-अपने घर जाओ; ‘क्यों?’”'],
  ['hi', "डॉ. राव ने 'गोदान' (१९३६) ₹२५ में ली। समय: 10:30।"],
] as const)('%s: %s', (lang, text) => {
  const { tokenize, detokenize } = language(lang);
  expect(detokenize(tokenize(text))).toBe(text);
});

test('no tokens make an empty line', () => expect(language('en').detokenize([])).toBe(''));
