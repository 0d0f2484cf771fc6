import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPath, dubhashi, scratch, testOnData } from '../support/index.js';
import { ENGLISH, HINDI, lines, PAIRS, serve, TSV } from './support.js';

function folderWith(files: Record<string, string>) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return cwd;
}

test('import takes files in any order, standard input and URLs, and leaves no scratch files', async () => {
  const cwd = folderWith({ 'a.hi': HINDI, 'a.en': ENGLISH });
  const env = { TMPDIR: scratch(), no_proxy: '127.0.0.1' };
  const { url } = await serve((_, response) => response.end(TSV));
  for (const args of [['a.en', 'a.hi', '--source', 'hi', '--target', 'en'], [], [`${url}/a.tsv`]]) {
    expect(await dubhashi(['import', ...args], { cwd, env, input: TSV })).toMatchObject({ code: 0, stdout: TSV });
  }
  expect(readdirSync(env.TMPDIR)).toEqual([]);
  const reversed = await dubhashi(['import', '--source', 'en'], { input: TSV });
  expect(reversed.stdout).toBe(lines(PAIRS.map(([hi, en]) => `${en}\t${hi}`)));
});

test('a mistake exits with 2 and prints no pairs', async () => {
  const cwd = folderWith({
    'a.hi': HINDI,
    'a.en': `${ENGLISH}More\n`,
    'a.tsv': TSV,
    'dev.hi': ENGLISH,
    'dev.en': HINDI,
  });
  for (const [args, cause] of [
    ['import a.hi a.en', 'a.hi has 3 and a.en has 4'],
    ['import none.tsv', 'none.tsv: no such file'],
    ['clean a.tsv --exclude dev.hi dev.en', 'swapped'],
    ['clean a.tsv --ratio x', '--ratio must be'],
    ['clean a.tsv --max-length 1', 'maxLength 3'],
  ]) {
    expect(await dubhashi(args.split(' '), { cwd })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
});

test('the catalogue is listed with licences', async () => {
  expect((await dubhashi(['import', '--list'])).stdout).toMatch(
    /iitb\/train .*Kunchukuttan.*CC BY-NC 4\.0[^]*ud-hindi\/dev/,
  );
});

test('clean prints the kept pairs as they came, and saves the dropped ones', async () => {
  const long = `क\t${'a '.repeat(9)}b.`;
  const cwd = folderWith({ 'a.tsv': `${TSV}एक\t\n${long}\n` });
  const { stdout, stderr } = await dubhashi(['clean', 'a.tsv', '--dropped', 'out.tsv'], { cwd });
  expect(stdout).toBe(TSV);
  expect(stderr).toContain('Kept 3 of 5 pairs.');
  expect(readFileSync(join(cwd, 'out.tsv'), 'utf8')).toBe(
    lines(['rule\tfile\tline\tsource\ttarget', 'empty\ta.tsv\t4\tएक\t', `ratio\ta.tsv\t5\t${long}`]),
  );
});

test('clean lower-cases and removes punctuation, but not vowel signs', async () => {
  const { stdout } = await dubhashi(['clean', '--lowercase', '--remove-punctuation'], {
    input: 'दिन, दान।\tDay, Gift.\n',
  });
  expect(stdout).toBe('दिन दान\tday gift\n');
});

test('stats prints a table', async () => {
  const cwd = folderWith({ 'a.tsv': TSV, 'test.tsv': 'राम आया\tRam goes\n' });
  const { stdout } = await dubhashi(['stats', 'a.tsv', '--test', 'test.tsv'], { cwd });
  expect(stdout).toMatch(/^train +hi +3 +18 +14 +6\.0 +1\.4$/m);
  expect(stdout).toMatch(/^test +hi +1 +2 +2 +2\.0 +0\.0 +50\.00%$/m);
});

const joshua = ['hi', 'en.0', 'en.1', 'en.2', 'en.3'].map((side) => `joshua/test.hi-en.${side}`);

for (const [files, options, pairs, columns] of [
  [['iitb/dev_test.tgz'], [], 520 + 2507, 2],
  [['iitb/dev_test.tgz'], ['--member', 'dev.*'], 520, 2],
  [['tatoeba/hin.txt'], [], 3116, 2],
  [['tico19/all.en-hi.tmx.zip'], [], 3071, 2],
  [['tico19/g_en_hi.csv'], [], 328, 2],
  [['hindencorp/Hindi_English_Truncated_Corpus.csv'], [], 500, 2],
  [joshua, [], 1113, 5],
] as const) {
  testOnData(`${files[0]} imports as ${pairs} pairs`, async () => {
    const { stdout } = await dubhashi(['import', ...files.map((file) => dataPath(`formats/${file}`)), ...options]);
    const rows = stdout
      .split('\n')
      .slice(0, -1)
      .map((row) => row.split('\t'));
    expect(rows).toHaveLength(pairs);
    expect(new Set(rows.map((row) => row.length))).toEqual(new Set([columns]));
    expect(rows.filter(([hi, en]) => /[ऀ-ॿ]/.test(hi) && /[a-z]/i.test(en)).length / pairs).toBeGreaterThan(0.95);
    // A column of labels or credits would pass the check of scripts.
    expect(new Set(rows.map(([, en]) => en)).size / pairs).toBeGreaterThan(0.7);
    expect(stdout).not.toMatch(/Attribution:|In the context of coronavirus/);
  });
}
