import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { dubhashi, scratch } from '../support/index.js';

const REFERENCE = 'The cat sat on the mat.\n\nIt was a cold day.\n';

function score(files: Record<string, string | Uint8Array>, args: string, input = '') {
  const cwd = scratch();
  for (const [name, content] of Object.entries({ ref: REFERENCE, ...files })) writeFileSync(join(cwd, name), content);
  return dubhashi(['score', ...args.split(' ')], { cwd, input });
}

test('prints a row per hypothesis file, then the signatures', async () => {
  const { code, stdout } = await score({ same: REFERENCE, blank: '\n\n\n' }, 'same blank --ref ref');
  expect(code).toBe(0);
  expect(stdout).toContain('100.00  100.00  100.00    0.00  same\n  0.00    0.00    0.00  100.00  blank\n');
  expect(stdout).toContain('nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:dubhashi-');
});

test('reads standard input, takes several references and options, and prints JSON', async () => {
  const args = '--ref other ref --lowercase --tokenize none --json';
  const { stdout } = await score({ other: 'a\nb\nc\n' }, args, REFERENCE.toUpperCase());
  const signature = expect.stringMatching(/^nrefs:2\|case:lc\|.*tok:none/);
  expect(JSON.parse(stdout)).toMatchObject([
    { hypothesis: 'standard input', precisions: [100, 100, 100, 100], signature },
  ]);
});

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
const SYSTEMS = {
  ref: lines(30, (i) => `the cat sat on mat ${i}`),
  base: lines(30, (i) => (i % 2 ? `the cat sat on mat ${i}` : 'the cat sat on a rug')),
  mirror: lines(30, (i) => (i % 2 ? 'the cat sat on a rug' : `the cat sat on mat ${i}`)),
  poor: lines(30, () => 'a cat sat on a rug'),
};

test('a baseline gives each other file a difference and a verdict, and a lower TER is the better', async () => {
  const { stdout } = await score(SYSTEMS, 'ref mirror poor --ref ref --baseline base --metrics TER,bleu');
  const tables = stdout.split('\n\n');
  expect(tables.map((table) => table.trim().split(' ')[0])).toEqual(['BLEU', 'TER', 'BLEU']);
  for (const table of tables.slice(0, 2)) {
    expect(table).toMatch(
      /0\.002 +better {2}ref\n.* not significant {2}mirror\n.* worse {2}poor\n.* baseline {2}base$/,
    );
  }
  expect(tables[1]).toContain('-16.67');
  expect(tables[2]).toContain('bs:1000|seed:12345');
});

test('a baseline among the files keeps its place, however its path is written', async () => {
  const { stdout } = await score(SYSTEMS, 'base poor --ref ref --baseline ./base --metrics chrf++ --json');
  const [base, poor, ...rest] = JSON.parse(stdout);
  expect(rest).toEqual([]);
  expect(Object.keys(base)).toEqual(['hypothesis', 'chrfPlusPlus', 'chrfPlusPlusSignature', 'bootstrap']);
  expect(base.bootstrap.chrfPlusPlus.difference).toBeUndefined();
  expect(poor.bootstrap).toMatchObject({
    baseline: 'base',
    chrfPlusPlus: { difference: { value: poor.chrfPlusPlus - base.chrfPlusPlus, significant: true } },
  });
});

test.each([
  ['', undefined],
  [' --confidence', { resamples: 1000, seed: 12345 }],
  [' --resamples 200', { resamples: 200, seed: 12345 }],
  [' --seed 0', { resamples: 1000, seed: 0 }],
])('score%s has intervals only if it asks for them', async (flags, settings) => {
  const [{ bootstrap }] = JSON.parse((await score(SYSTEMS, `base --ref ref --json${flags}`)).stdout);
  expect(bootstrap && { resamples: bootstrap.resamples, seed: bootstrap.seed }).toEqual(settings);
});

test('CRLF, a BOM, no final newline, gzip and line separators inside a segment change nothing', async () => {
  const files = {
    windows: `\ufeff${REFERENCE.trimEnd().replaceAll('\n', '\r\n')}`,
    'packed.gz': gzipSync(REFERENCE),
    separators: REFERENCE.replace('cat sat on the mat', 'cat\rsat\u2028on\u0085the\fmat'),
  };
  const { stdout } = await score(files, `${Object.keys(files).join(' ')} --ref ref --json`);
  expect(JSON.parse(stdout)).toMatchObject(Array(3).fill({ bleu: 100, chrf: 100, chrfPlusPlus: 100, ter: 0 }));
});

test('text that is not in NFC is scored as given, with a warning', async () => {
  const files = { precomposed: 'एक\n\u0958लम\n', nfc: 'एक\n\u0915\u093cलम\n' };
  const { stdout, stderr } = await score(files, 'precomposed --ref nfc --json');
  expect(JSON.parse(stdout)[0].precisions[0]).toBe(50);
  expect(stderr).toMatch(/^warning: precomposed:2: not in Unicode NFC.*\n$/);
});

test.each([
  ['short --ref ref', 'short has 1 line but ref has 3 lines'],
  ['ref --ref ref short', 'short has 1 line but ref has 3 lines'],
  ['padded --ref ref', 'padded has 5 lines (2 blank at the end) but ref has 3 lines'],
  ['empty --ref empty', 'empty is empty'],
  ['missing --ref ref', 'missing'],
  ['latin1 --ref ref', 'latin1:2'],
  ['ref --ref ref --tokenize moses', '13a, intl, none'],
  ['ref', '--ref'],
  ['ref --ref ref --baseline short', 'short has 1 line but ref has 3 lines'],
  ['ref --ref ref --metrics bleu,meteor', 'bleu,chrf,chrf++,ter'],
  ['ref --ref ref --resamples 10', 'from 100 to 100000'],
  ['ref --ref ref --seed 1.5', 'whole number'],
])('score %s is a mistake: %s', async (args, message) => {
  const files = {
    short: 'one line\n',
    padded: `${REFERENCE}\n \n`,
    empty: '',
    latin1: Buffer.from('a\ncafé\nb\n', 'latin1'),
  };
  expect(await score(files, args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
