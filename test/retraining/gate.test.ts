import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFile, writeCorpus } from '../../mt/corpus/folder.js';
import { keepUnseen, saveSeen } from '../../mt/corpus/seen.js';
import type { Lessons } from '../../mt/corpus/seen.js';
import { tokenizeCorpus } from '../../mt/corpus/tokenize.js';
import { readLines } from '../../mt/io/lines.js';
import type { ModelVersion } from '../../store/model-version.js';
import { leak, obstacle, sharedText, weigh } from '../../workflows/verdict.js';
import { dataPath, scratch, testOnData } from '../support/index.js';

const languages = { source: 'hi', target: 'en' } as const;

async function corpus(...rows: string[][]) {
  const folder = scratch();
  await writeCorpus(
    folder,
    (async function* () {
      yield rows.map((texts, line) => ({ texts, file: 'rows', line }));
    })(),
  );
  return folder;
}

async function seenBy(lessons: Partial<Lessons>) {
  const file = join(scratch(), 'seen');
  await saveSeen({ corpora: [], monolingual: [], heldOut: [], inherited: [], ...lessons }, languages, file);
  return file;
}

test('either side counts as seen, in any spelling, and so does what was inherited or read as monolingual text', async () => {
  const set = await corpus(
    ['\u0958लम है।', "It's a pen."],
    ['घर बड़ा है।', 'The house is big.'],
    ['दिन', 'Day'],
    ['पानी लाओ।', 'Bring water.'],
    ['रात', 'Night'],
    ['', ''],
  );
  const parent = await seenBy({ corpora: [await corpus(['\u0915\u093cलम है |', 'A pen'], ['दान', 'Gift'])] });
  const child = await seenBy({ corpora: [await corpus(['मकान', 'the HOUSE is big'])], inherited: [parent] });
  const reader = await seenBy({
    monolingual: [await corpus(['Bring water!'], ['Night'])],
    heldOut: [await corpus(['रात', 'Night'])],
  });
  const out = scratch();
  expect(await keepUnseen(set, [child, reader], languages, out)).toEqual({ total: 6, kept: 3, seen: [2, 1] });
  expect(await readLines(sourceFile(out))).toEqual(['दिन', 'रात', '']);
});

testOnData('real text is known again from its tokenised form, which is what a run keeps', async () => {
  const [hi, en] = await Promise.all(['hi', 'en'].map((lang) => readLines(dataPath(`news/test.${lang}`))));
  const tokenised = scratch();
  await tokenizeCorpus(await corpus(...hi.map((line, i) => [line, en[i]])), languages, tokenised);
  const seen = await seenBy({ corpora: [tokenised] });
  for (const side of [hi.map((line) => [line, '']), en.map((line) => ['', line])]) {
    const worded = side.filter((texts) => /[\p{L}\p{N}]/u.test(texts.join('')));
    expect((await keepUnseen(await corpus(...worded), [seen], languages, scratch())).kept).toBe(0);
  }
});

const version = (text: object = {}, unchecked: string[] = []) =>
  ({
    version: 1,
    unchecked,
    text: { ...languages, lowercase: false, removePunctuation: false, ...text },
  }) as ModelVersion;

test('only a significant gain promotes, and for TER a gain is a fall', () => {
  function outcome(metric: 'bleu' | 'ter', value: number, p: number) {
    const difference = { value, p, significant: p <= 0.05, low: 0, high: 0 };
    const gate = {
      set: 'main',
      files: {},
      sentences: 9,
      leftOut: 0,
      signature: '',
      production: 9,
      candidate: 9 + value,
    };
    return weigh({ ...gate, metric, difference }, version()).outcome;
  }
  expect([outcome('bleu', 1, 0.01), outcome('ter', -1, 0.01)]).toEqual(['promoted', 'promoted']);
  for (const refused of [outcome('bleu', 1, 0.2), outcome('bleu', -1, 0.01), outcome('ter', 1, 0.01)]) {
    expect(refused).toBe('refused');
  }
});

test('models that cannot be compared fairly are not compared', () => {
  const terms = { name: 'news', metric: 'bleu' } as const;
  expect(obstacle(version({ source: 'en', target: 'hi' }), version(), terms)).toContain('translates en to hi');
  const opaque = version({}, ['the text behind big.arpa']);
  expect(obstacle(version(), opaque, terms)).toContain('nothing here records the text behind big.arpa');
  expect(obstacle(version(), opaque, { ...terms, assumeUnseen: true })).toBeUndefined();
  expect(leak('main', { total: 10, kept: 5, seen: [0, 5] }, version())).toBeUndefined();
  expect(leak('main', { total: 10, kept: 4, seen: [0, 6] }, version())).toContain('on 0 and version 1 on 6');
  const lower = version({ lowercase: true });
  expect([sharedText(lower, version()).lowercase, sharedText(lower, lower).lowercase]).toEqual([false, true]);
});
