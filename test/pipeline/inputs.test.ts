import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';
import { startS3 } from '../support/s3.js';
import { files, project, system } from './project.js';

const summaries = (stdout: string) =>
  Object.fromEntries(
    JSON.parse(stdout).stages.map((stage: Record<string, string>) => [`${stage.name} ${stage.subject}`, stage.summary]),
  );

test('a table on S3, monolingual text and text annotated elsewhere all reach their stages', async () => {
  const s3 = await startS3();
  onTestFinished(() => s3.stop());
  const pairs = syntheticPairs('train').slice(0, 100);
  await s3.put('pairs.csv', ['english;hindi', ...pairs.map(({ hi, en }) => `${en};${hi}`)].join('\r\n'));
  const user = project({
    corpus: {
      train: [{ url: `s3://${s3.bucket}/pairs.csv` }],
      dev: files('dev'),
      test: { main: files('test') },
      monolingual: [{ file: 'dev.en' }],
    },
    analyser: { annotated: 'parsed.txt' },
    systems: { factored: { ...system, merges: 100_000, factors: ['pos'] } },
  });
  const factored = (line: string) => line.replace(/\S+/g, (word) => `${word}|${word}|X|_`);
  user.write(
    'parsed.txt',
    pairs
      .slice(0, 40)
      .map(({ hi }) => factored(hi))
      .join('\n'),
  );
  const { stdout, stderr } = await user.command(['run', 'recipe.yaml', '--until', 'encode', '--json'], s3.env);
  expect(stdout, stderr).not.toBe('');
  expect(summaries(stdout)).toMatchObject({
    'import train': '100 pairs',
    'import monolingual 1': '30 lines',
    'annotate train': '40 sentences from the annotated text, 60 from the analyser',
    'bpe hi': expect.stringMatching(/^\d+ merges; the corpus is too small for 100,000$/),
  });
});

test('English to Hindi, with English factors, lower-cased and without punctuation, is scored on every line and says how', async () => {
  const user = project({
    source: 'en',
    target: 'hi',
    prepare: { lowercase: true, removePunctuation: true, maxLength: 9 },
    analyser: { treebank: { train: 'english.conllu' } },
    systems: {
      '../<b>plain</b>': {
        ...system,
        factors: ['pos', 'lemma'],
        factorMerge: 'sum',
        steps: 300,
        validateEvery: 300,
        learningRate: 0.01,
      },
    },
  });
  const rows = (sentence: string) =>
    sentence.split(' ').map((word, i) => {
      const [form, lemma, pos] = word.split('/');
      return `${i + 1}\t${form}\t${lemma}\t${pos}\t${pos}\t_\t_\t_\t_\t_\n`;
    });
  const tagged = ['The/the/DT boy/boy/NN eats/eat/VBZ ././.', 'The/the/DT girls/girl/NNS read/read/VBP ././.'];
  user.write(
    'english.conllu',
    tagged
      .map((sentence) => `${rows(sentence).join('')}\n`)
      .join('')
      .repeat(10),
  );
  const { systems, report } = await user.run();
  const [{ scores, translations, model }] = systems;
  const { factors } = JSON.parse(readFileSync(join(model, 'model.json'), 'utf8'));
  expect(Object.fromEntries(factors)).toMatchObject({
    pos: expect.arrayContaining(['DT', 'NN']),
    lemma: expect.arrayContaining(['eat']),
  });
  expect(dirname(model)).toBe(join(user.home, 'models'));
  const page = readFileSync(report, 'utf8');
  expect([page.includes('../&lt;b>plain&lt;/b>'), page.includes('<b>plain')]).toEqual([true, false]);
  expect(scores.main.signature).toMatch(/case:lc.*tok:intl.*punctuation:removed$/);
  expect(scores.main.chrf).toBeGreaterThan(20);
  expect(readFileSync(translations.main, 'utf8')).toMatch(/^([\u0900-\u0963 ]+\n){30}$/);
});
