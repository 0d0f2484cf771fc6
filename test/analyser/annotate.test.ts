import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { annotateFile } from '../../mt/analyser/annotate.js';
import { dubhashi, scratch } from '../support/index.js';
import { file, read, rows, text } from './support.js';

const analyser = join(scratch(), 'analyser');
const TREEBANK = 'लड़के|लड़का|NN|Case=Nom&#124;Number=Plur आए|आ|VM|Number=Plur ।|।|SYM|_\n'.repeat(20);

beforeAll(async () => {
  const { code, stdout } = await dubhashi(['analyser', 'train', file(TREEBANK), '--lang', 'hi', '--out', analyser]);
  expect([code, stdout]).toEqual([0, '']);
});

const annotate = (input: string, ...flags: string[]) =>
  dubhashi(['annotate', '--analyser', analyser, ...flags], { input });

async function stage(tokens: string, annotated?: string) {
  const output = join(scratch(), 'factors');
  const coverage = await annotateFile(file(tokens), output, {
    analyser,
    annotated: annotated ? [text(annotated)] : [],
  });
  return { coverage, lines: readFileSync(output, 'utf8').split('\n').slice(0, -1) };
}

const COLUMNS = 'लड़का आ ।\tNN VM SYM\tCase=Nom|Number=Plur Number=Plur _';

test('annotate tokenises and prints CoNLL-U', async () => {
  expect((await annotate('लड़के आए।\n')).stdout).toBe(
    rows(
      '# text = लड़के आए ।',
      '1 लड़के लड़का _ NN Case=Nom|Number=Plur _ _ _ _',
      '2 आए आ _ VM Number=Plur _ _ _ _',
      '3 । । _ SYM _ _ _ _ _',
      '',
    ),
  );
});

test('--tokenized prints the tokens as given and analyses their normal form', async () => {
  const { stdout } = await annotate('ल\u095Cके  आए।\n', '--tokenized', '--format', 'factored');
  expect(stdout).toMatch(/^ल\u095Cके\|लड\u093Cका\|NN\|\S+ आए।\|\S+\n$/);
});

test.each(['conllu', 'ssf', 'factored'])('what --format %s prints can be read again', async (format) => {
  const { stdout } = await annotate('लड़के आए।\n\nलड़के आए |\n', '--format', format);
  expect(await read(text(stdout))).toEqual((await read(text(TREEBANK))).slice(0, 2));
});

test('analyser evaluate prints a table or JSON', async () => {
  const args = ['analyser', 'evaluate', file(TREEBANK), '--analyser', analyser];
  expect((await dubhashi(args)).stdout).toMatch(/part of speech +100.00% +-/);
  expect(JSON.parse((await dubhashi([...args, '--json'])).stdout)).toMatchObject({ words: 60, pos: 100 });
});

test('a missing analyser is a mistake of the user', async () => {
  const { code, stderr } = await dubhashi(['annotate', '--analyser', 'nowhere'], { input: 'घर\n' });
  expect([code, stderr]).toEqual([2, expect.stringContaining('nowhere: cannot read the analyser')]);
});

test('the stage keeps lines in order, blank ones too, when it uses threads', async () => {
  const { lines } = await stage('लड़के आए ।\n\n'.repeat(60_000));
  expect(lines).toHaveLength(120_000);
  expect(lines.filter((line, i) => line !== (i % 2 ? '\t\t' : COLUMNS))).toEqual([]);
});

test('outside annotation is carried over to our tokens, and the analyser does the rest', async () => {
  const outside = 'भारत-पाक|भारत-पाक|NNP|a 10|10|QC|b :|:|SYM|c 30|30|QC|d \u0958लम|\u0958लम|NN|e &#124;|।|SYM|f\n';
  const { lines, coverage } = await stage('लड़के आए ।\n\nभारत - पाक 10:30 \u0915\u093Cलम ।\n', outside);
  expect(lines).toEqual([
    COLUMNS,
    '\t\t',
    'भारत-पाक भारत-पाक भारत-पाक 10 \u0915\u093Cलम ।\tNNP NNP NNP QC NN SYM\ta a a b e f',
  ]);
  expect(coverage).toEqual({ outside: 1, analyser: 1 });
});

test('outside annotation with a factor missing stops, naming the file, line and token', async () => {
  const outside = file(rows('# text = घर में', '1 घर घर NOUN NN _ 0 root _ _', '2 में _ ADP PSP _ 1 case _ _'));
  const { code, stdout, stderr } = await annotate('घर में\n', '--annotated', outside);
  expect([code, stdout, stderr]).toEqual([2, '', `dubhashi: ${outside}:3: token "में" has no lemma\n`]);
});
