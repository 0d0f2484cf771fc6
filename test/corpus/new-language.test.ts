// A language that is listed in mt/text/languages.ts needs nothing more here, even if another has its script.
import { expect, test, vi } from 'vitest';
import type { Languages } from '../../mt/corpus/pair.js';
import { importSource, lines, refusal, zip } from './support.js';

vi.mock('../../mt/text/languages.js', async (original) => {
  const { language, LANGUAGE_CODES } = await original<typeof import('../../mt/text/languages.js')>();
  const marathi = { ...language('hi'), code: 'mr', name: 'Marathi' };
  return { LANGUAGE_CODES: [...LANGUAGE_CODES, 'mr'], language: (code) => (code === 'mr' ? marathi : language(code)) };
});

const MR_EN = { source: 'mr', target: 'en' } as unknown as Languages;
const PAIRS = [
  ['राम घरी जातो.', 'Ram goes home.'],
  ['आज खूप उकडत आहे.', 'It is very hot today.'],
];
const [MARATHI, ENGLISH] = [0, 1].map((side) => lines(PAIRS.map((pair) => pair[side])));
const table = (rows: string[][]) => lines(rows.map((row) => row.join('\t')));

test.each<[string, () => string | Promise<Buffer>]>([
  ['a table', () => table(PAIRS.map((pair) => pair.toReversed()))],
  ['a table under its own name', () => table([['मराठी', 'English'], ...PAIRS])],
  ['files whose names say nothing', () => zip({ 'one.txt': ENGLISH, 'two.txt': MARATHI })],
])('Marathi is found by its script in %s', async (_, content) => {
  expect((await importSource({ file: 'corpus' }, { corpus: await content() }, MR_EN)).texts).toEqual(PAIRS);
});

test('swapped sides and the synthetic corpus are refused', async () => {
  const swapped = importSource({ files: { mr: 'a', en: 'b' } }, { a: ENGLISH, b: MARATHI }, MR_EN);
  expect(await refusal(swapped)).toContain('what is given as Marathi is English');
  expect(await refusal(importSource({ synthetic: 'dev' }, {}, MR_EN))).toBe('the synthetic corpus has no Marathi');
});
