import { expect, test } from 'vitest';
import { readLines } from '../../mt/io/lines.js';
import { language } from '../../mt/text/languages.js';
import { dataPath, dubhashi, testOnData } from '../support/index.js';

test('tokenize and detokenize keep blank lines, and read CRLF', async () => {
  const tokens = await dubhashi(['tokenize', '--lang', 'hi'], { input: '\uFEFFवह है|\r\n\r\n \r\nक्या,\u2028हाँ?' });
  expect(tokens).toEqual({ code: 0, stdout: 'वह है ।\n\n\nक्या , हाँ ?\n', stderr: '' });
  const text = await dubhashi(['detokenize', '--lang', 'hi'], { input: tokens.stdout });
  expect(text.stdout).toBe('वह है।\n\n\nक्या, हाँ?\n');
});

test.each([
  [['tokenize', '--lang', 'en'], 'standard input:2: byte 1 of the line (0xFF) is not valid UTF-8'],
  [['tokenize', '--lang', 'en', 'no-such-file'], 'no-such-file: no such file'],
  [['detokenize', '--lang', 'fr'], 'hi, en'],
])('%j exits with 2 and says why', async (args, cause) => {
  const { code, stderr } = await dubhashi(args, { input: Buffer.from('ok\n\xff\n', 'latin1') });
  expect(code).toBe(2);
  expect(stderr).toContain(cause);
});

for (const [lang, tool] of [
  ['hi', 'indic'],
  ['en', 'moses'],
] as const) {
  for (const part of ['train', 'test']) {
    testOnData(`--compat gives every line of ${tool}.${part}.${lang}`, async () => {
      const { stdout } = await dubhashi(['tokenize', '--lang', lang, '--compat', dataPath(`news/${part}.${lang}`)]);
      const expected = await readLines(dataPath(`expected/${tool}.${part}.${lang}.gz`));
      expect(stdout.split('\n')).toEqual([...expected, '']);
    });
  }

  testOnData(`the command and the library agree on dirty ${lang} text`, async () => {
    const path = dataPath(`news/train.${lang}`);
    const { stdout } = await dubhashi(['tokenize', '--lang', lang, path]);
    const expected = (await readLines(path)).map((line) => language(lang).tokenize(line).join(' '));
    expect(stdout.split('\n')).toEqual([...expected, '']);
  });
}
