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
  expect(stdout).toContain('100.00  100.00  100.00  same\n  0.00    0.00    0.00  blank\n');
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

test('CRLF, a BOM, no final newline, gzip and line separators inside a segment change nothing', async () => {
  const files = {
    windows: `\ufeff${REFERENCE.trimEnd().replaceAll('\n', '\r\n')}`,
    'packed.gz': gzipSync(REFERENCE),
    separators: REFERENCE.replace('cat sat on the mat', 'cat\rsat\u2028on\u0085the\fmat'),
  };
  const { stdout } = await score(files, `${Object.keys(files).join(' ')} --ref ref --json`);
  expect(JSON.parse(stdout)).toMatchObject(Array(3).fill({ bleu: 100, chrf: 100, chrfPlusPlus: 100 }));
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
])('score %s is a mistake: %s', async (args, message) => {
  const files = {
    short: 'one line\n',
    padded: `${REFERENCE}\n \n`,
    empty: '',
    latin1: Buffer.from('a\ncafé\nb\n', 'latin1'),
  };
  expect(await score(files, args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
