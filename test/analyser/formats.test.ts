import * as fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { Sentence } from '../../mt/analyser/analysis.js';
import { FORMATS } from '../../mt/analyser/formats/index.js';
import { sampleSentences } from '../../mt/analyser/sample.js';
import { dataPath, testOnData } from '../support/index.js';
import { read, rows, text } from './support.js';

const LTRC = rows(
  '1 घरों घर n NN cat-n|gen-m|num-pl|pers-3|case-o|vib-0_में|tam-0|chunkId-NP|chunkType-head|stype-|voicetype- 3 k7 _ _',
  '2 में में psp PSP cat-psp|gen-|num-|pers-|case-|vib-|tam-|chunkId-NP|chunkType-child 1 lwg__psp _ _',
  '3 NULL NULL v VM cat-v|gen-|num-|pers-|case-|vib-|tam-|chunkId-NULL__VGF 0 main _ _',
  '',
  '1 1,000 1,000 num QC cat-num|gen-any|num-any|pers-|case-any|vib-|tam-|chunkId-NP 0 main _ _',
);

const SSF = rows(
  '<document id="1">',
  '<title>समाचार|देश</title>',
  "<Sentence id='1'>",
  "1 (( NP <fs af='घर,n,m,pl,3,o,0_में,0' head='घरों'>",
  "1.1 घरों NN <fs af='घर,n,m,pl,3,o,0,0' name='घरों'>|<fs af='घरों,unk,,,,,,'>",
  '1.2 में PSP <fs name="में" af="में,psp,,,,,,">',
  ' ))',
  "2 (( NULL__VGF <fs name='NULL__VGF'>",
  "2.1 NULL VM <fs name='NULL'>",
  ' ))',
  '</Sentence>',
  '<Sentence id="2">',
  "1 1,000 QC <fs af='1,000,num,any,any,,any,,'>",
  '</Sentence>',
  '</document>',
);

const EXPECTED = [
  [
    { form: 'घरों', lemma: 'घर', pos: 'NN', morph: 'cat-n|gen-m|num-pl|pers-3|case-o|vib-0|tam-0' },
    { form: 'में', lemma: 'में', pos: 'PSP', morph: 'cat-psp|gen-|num-|pers-|case-|vib-|tam-' },
  ],
  [{ form: '1,000', lemma: '1,000', pos: 'QC', morph: 'cat-num|gen-any|num-any|pers-|case-any|vib-|tam-' }],
];

describe.each(Object.entries({ LTRC, SSF }))('%s', (_, clean) => {
  test.each(
    Object.entries({
      'as it is': clean,
      'with a BOM and CRLF': '\uFEFF' + clean.replaceAll('\n', '\r\n'),
      'with no final newline': clean.trimEnd(),
      gzipped: gzipSync(clean),
      'with no blank lines': clean.replaceAll('\n\n', '\n'),
      'with empty rows': clean.replaceAll('\n', '\n\t\t\n'),
      'with spaces for tabs': clean.replaceAll('\t', '  '),
      'with spaces around tabs': clean.replaceAll('\t', ' \t '),
      'under a title': 'हिंदी treebank, part 1\n\n' + clean,
    }),
  )('gives the spoken words and their own morphology %s', async (_, content) => {
    expect(await read(text(content))).toEqual(EXPECTED);
  });
});

test('CoNLL-U: comments, ranges and empty nodes are not words, and UPOS stands in for XPOS', async () => {
  const conllu = rows(
    '# text = a|b|c|d',
    "1-2 Don't _ _ _ _ _ _ _ _",
    '1 Do do AUX VB Mood=Imp|VerbForm=Fin 3 aux _ _',
    "2 n't not PART _ _ 3 advmod _ _",
    '2.1 go go VERB VB _ _ _ _ _',
    '3 NULL null NOUN NN Number=Sing 0 root _ _',
  );
  expect(await read(text(conllu), 'en')).toEqual([
    [
      { form: 'Do', lemma: 'do', pos: 'VB', morph: 'Mood=Imp|VerbForm=Fin' },
      { form: "n't", lemma: 'not', pos: 'PART', morph: '_' },
      { form: 'NULL', lemma: 'null', pos: 'NN', morph: 'Number=Sing' },
    ],
  ]);
});

test('forms and lemmas are normalised, and hold no white space', async () => {
  const [[word]] = await read(text('1\t\u0958लम\t\u0958लम दान\tNOUN\tNN\t_\t0\troot\t_\t_\n'));
  expect([word.form, word.lemma]).toEqual(['\u0915\u093Cलम', '\u0915\u093Cलम_दान']);
});

test.each([
  ['घर|घर|NN|_\nघर|घर|NN|_ में|में|PSP\n', 'sample:2: token "में|में|PSP" has 3 of the 4 fields'],
  ['घर में\nघर|घर|NN|_\n', 'sample:1: token "घर" has 1 of the 4 fields'],
  ['घर|घर||_\n', 'sample:1: token "घर" has no part of speech'],
  ['घर|घर|NN|a|b\n', 'write a | inside a factor as &#124;'],
  [rows('# c', '1 घर घर _ _ _ 0 root _ _'), 'sample:2: token "घर" has no part of speech'],
  [rows('1 घर घर NOUN'), 'sample:1: token "घर" has 4 columns'],
  [rows('1 घर घर NOUN NN _ 0 root _ _', 'में'), 'sample:2: expected a word that starts with its number'],
  [rows('<Sentence id="1">', '1 घर NN'), 'sample:2: token "घर" needs af='],
  [rows('<Sentence id="1">', "घर NN <fs af='घर,n,,,,,,'>"), 'sample:2: expected a word that starts with its number'],
  ['यह सादा पाठ है।\n', 'sample: found no annotated sentence'],
  ['', 'sample: found no annotated sentence'],
])('refuses %j', async (content, message) => {
  await expect(read(text(content))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test.each(Object.entries(FORMATS))('%s reads back what it writes', async (_, format) => {
  const pieces = [
    'a',
    'घर',
    '1',
    '|',
    '&',
    '&amp;',
    '&#124;',
    '&#44;',
    ',',
    "'",
    '"',
    '<s>',
    '<Sentence>',
    '#',
    '((',
    '))',
    'NULL',
    '__proto__',
    '@@',
  ];
  const field = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
  const morph = fc.oneof(field, fc.constantFrom('_', 'Case=Nom|Number=Sing', EXPECTED[0][0].morph));
  const sentence = fc.array(fc.record({ form: field, lemma: field, pos: field, morph }), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 3 }), async (sentences) => {
      const written = sentences.map(
        (words, i) =>
          format.write(
            words.map(({ form }) => form),
            words,
            i + 1,
          ) + '\n',
      );
      expect(await read(text(written.join('')), 'en')).toEqual(sentences);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a large file is sampled evenly, in order, and the same way each time', async () => {
  const content = Array.from({ length: 5000 }, (_, i) => `${i}|x|QC|_\n`).join('');
  const sample = async () => (await sampleSentences([text(content)], 'hi', 200)).map(([{ form }]) => Number(form));
  const numbers = await sample();
  expect(new Set(numbers).size).toBe(200);
  expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
  expect(Math.abs(numbers[100] - 2500)).toBeLessThan(500);
  expect(await sample()).toEqual(numbers);
});

testOnData("HDTB's SSF files hold 68 sentences, whose words its CoNLL file gives too", async () => {
  const folder = dataPath('formats/hdtb-ssf');
  const sentences = (await Promise.all(readdirSync(folder).map((name) => read(`${folder}/${name}`)))).flat();
  expect(sentences).toHaveLength(68);
  const conll = await read(dataPath('treebanks/hindi-hdtb/train.conll.gz'));
  expect([conll.length, conll.flat().length]).toEqual([14_089, 302_375 - 1_180]);
  // Four of them are not in the CoNLL file, and there a main verb has its auxiliary's agreement.
  const key = (words: Sentence) => words.map(({ form, lemma, pos }) => [form, lemma, pos]).join();
  const known = new Set(conll.map(key));
  expect(sentences.filter((words) => known.has(key(words)))).toHaveLength(64);
});
