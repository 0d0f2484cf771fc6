import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { language, LANGUAGE_CODES } from '../../mt/text/languages.js';
import { simplifyToken } from '../../mt/text/simplify.js';
import { createBlockMapper } from '../../mt/text/tokenize-file.js';

const [hindi, english] = [language('hi'), language('en')];

describe('Hindi', () => {
  test.each([
    ['है।', 'है ।'],
    ['है ।', 'है ।'],
    ['है|', 'है ।'],
    ['है | वह आया||', 'है । वह आया ॥'],
    ['(वह है)|', '( वह है ) ।'],
    ['यह ||| वह', 'यह ||| वह'],
    ['लड़का|NN', 'लड़का | NN'],
    ['समय: 10:30', 'समय : 10:30'],
    ['दुःख', 'दुःख'],
    ['₹१,२५,००० की १२वीं किस्त', '₹ १,२५,००० की १२वीं किस्त'],
    ['अपने-अपने घर', 'अपने - अपने घर'],
    ['डॉ. ए.पी.जे. कलाम उ.प्र. गए.', 'डॉ. ए.पी.जे. कलाम उ.प्र. गए .'],
    ['वह था.वह गया', 'वह था . वह गया'],
    ['“Google ने COVID-19,” कहा', '“ Google ने COVID-19 , ” कहा'],
  ])('%s', (text, tokens) => expect(hindi.tokenize(text).join(' ')).toBe(tokens));

  test('a letter with a nukta has one form, and stray joiners go', () => {
    for (const text of ['\u0958लम', 'क\u093Cलम', 'क\u200D\u093Cल\u200Cम', '\uFEFFक\u093Cल\xADम\u200B']) {
      expect(hindi.tokenize(text)).toEqual(['क\u093Cलम']);
    }
  });

  test('removing punctuation leaves vowel signs, the virama and the nukta', () => {
    const simple = hindi
      .tokenize('दिन, दान! क्या ज़रा 3.14 Delhi।')
      .map((token) => simplifyToken(token, { lowercase: true, removePunctuation: true }));
    expect(simple.filter(Boolean)).toEqual(['दिन', 'दान', 'क्या', 'ज़रा'.normalize(), '3.14', 'delhi']);
    expect(['Delhi', '।'].map((token) => simplifyToken(token, { lowercase: false, removePunctuation: false }))).toEqual(
      ['Delhi', '।'],
    );
  });

  test('--compat makes the colon a visarga and splits a number that begins the line', () => {
    expect(hindi.tokenizeCompat('3.5 समय: 10:30|')).toBe('3 . 5 समयः 10:30 ।');
  });
});

describe('English', () => {
  test.each([
    ["I can't; it's O'Brien's.", "I ca n't ; it 's O'Brien 's ."],
    ['“Don’t,” the kings’ men said—twice.', '“ Do n’t , ” the kings ’ men said — twice .'],
    ['Dr. J. Rao of the U.S. is No. 1. No. So am I. Yes.', 'Dr. J. Rao of the U.S. is No. 1 . No . So am I . Yes .'],
    ['AT&T paid $1,200.50 (5%) for well-known firms...', 'AT&T paid $ 1,200.50 ( 5 % ) for well-known firms ...'],
  ])('%s', (text, tokens) => expect(english.tokenize(text).join(' ')).toBe(tokens));

  test('--compat splits as Moses does', () => {
    expect(english.tokenizeCompat("Mr. Rao can't pay 5,300, etc. at a.com/b... Go.")).toBe(
      "Mr. Rao can 't pay 5,300 , etc. at a.com / b ... Go .",
    );
  });
});

/** Text made of the pieces that the rules turn on. */
const trickyText = fc
  .array(
    fc.oneof(
      fc.constantFrom(' ', ' ', 'a', 'S', 'the', 'है', 'क', '.', ','),
      fc.constantFrom(
        ...'\'’"“-–—:|।/@#&;_<>()%$+=`…15२IsnनएीÅé\u0301\u093C\u094D\u0929\u0958\u200D\u200B\t\xA0\x01\x85😀\uFE0F',
      ),
      fc.constantFrom(
        "n't",
        'Mr',
        'No',
        'Ph',
        'D',
        'डॉ',
        'ड\u093C',
        'न\u093C',
        'www.',
        'http://',
        '&amp;',
        'x@y.in',
        '(s)',
        '80s',
      ),
    ),
    { maxLength: 14, size: 'max' },
  )
  .map((pieces) => pieces.join(''));

describe.each(LANGUAGE_CODES)('%s', (lang) => {
  const { normalize, tokenize, tokenizeCompat, detokenize } = language(lang);

  test.each([
    ...[
      '१,२५,०००',
      '3.14',
      '10:30',
      '-5',
      '|',
      '|||',
      '@@',
      '&amp;',
      '<s>',
      '</s>',
      '<unk>',
      'constructor',
      '__proto__',
    ],
    ...['https://example.org/a_(b)?q=1&r=हि#top', 'www.example.org/a', 'a.b+c@mail.example.org', '@user', '#भारत'],
    ...['👨‍👩‍👧', '👍🏽', '🇮🇳', '❤️‍🔥', '1️⃣', '#️⃣', '漢字'],
  ])('%s is one token, and comes back as it was', (token) => {
    const text = `see ${token}, ok`;
    expect(tokenize(text)).toEqual(['see', token, ',', 'ok']);
    expect(detokenize(tokenize(text))).toBe(text);
  });

  test('tokens hold no white space and lose nothing; normalising twice changes nothing', async () => {
    await fc.assert(
      fc.property(fc.oneof(trickyText, fc.string({ unit: 'binary' })), (text) => {
        const [normal, tokens] = [normalize(text), tokenize(text)];
        expect(normalize(normal)).toBe(normal);
        expect(tokens.filter((token) => !/^[^\s\x85]+$/.test(token))).toEqual([]);
        expect(tokens.join('')).toBe(normal.replaceAll(' ', ''));
        expect(detokenize(tokens).replaceAll(' ', '')).toBe(tokens.join(''));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test.each([false, true])('a block of bytes gives what each line gives (compat: %s)', async (compat) => {
    const map = createBlockMapper({ lang, compat });
    await fc.assert(
      fc.property(fc.array(trickyText, { minLength: 1 }), (lines) => {
        const expected = lines.map((line) => (compat ? tokenizeCompat(line) : tokenize(line).join(' ')));
        expect(Buffer.from(map(Buffer.from(lines.join('\n') + '\n'))).toString()).toBe(expected.join('\n') + '\n');
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  // A pattern that is quadratic on one of these would not end within the test's limit.
  test.each([
    'a',
    'कि',
    '1',
    '.',
    'a.',
    'के.',
    '1,',
    "a'",
    '"',
    'a@',
    'www.(',
    '&a',
    '<a',
    '|',
    '\u094D\u093C',
    '😀\u200D',
    '1 , ',
  ])('a million characters of %j pass whole', (unit) => {
    const text = unit.repeat(1_000_000 / unit.length) + 'x';
    const size = (text: string) => text.replace(/[ \u200D]/g, '').length;
    expect(size(detokenize(tokenize(text)))).toBe(size(text));
    expect(size(tokenizeCompat(text))).toBe(size(text));
  });
});
