import { expect, test } from 'vitest';
import { restoreCase, Truecaser } from '../../mt/phrase/casing.js';
import { fileOf } from './support.js';

const CORPUS = [
  'The man saw God , and the man said , “ The god of Paris is a man . ”',
  '“ Is it God ? ” said the man . “ It is , ” he said .',
  'God saw an iPhone , and it said , “ A man saw it . ” The man said so .',
];
const truecaser = await Truecaser.learn(fileOf(CORPUS));
const restore = (line: string, verbatim = -1) =>
  restoreCase(line.split(' '), truecaser.exceptions, (i) => i === verbatim).join(' ');

test('a word that opens a sentence or a quotation is stored in its usual form, and others as they are', () => {
  expect(truecaser.apply(CORPUS[0].split(' ')).join(' ')).toBe(
    'the man saw God , and the man said , “ the god of Paris is a man . ”',
  );
  expect(truecaser.apply(['God', '.', 'Unseen', '.', 'THE'])).toEqual(['God', '.', 'Unseen', '.', 'THE']);
});

test('the corpus gets its case back', () => {
  expect(CORPUS.map((line) => restore(truecaser.apply(line.split(' ')).join(' ')))).toEqual(CORPUS);
});

test('a word with its own case, or one that was copied, is left alone', () => {
  expect(restore('iPhone ! www.example.org ! man', 2)).toBe('iPhone ! www.example.org ! Man');
});

test('a corpus in lower case gives lower case', async () => {
  const { exceptions } = await Truecaser.learn(fileOf(CORPUS.map((line) => line.toLowerCase())));
  expect(restoreCase(['the', 'man', '!', 'so'], exceptions, () => false)).toEqual(['the', 'man', '!', 'so']);
});
