import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CORPORA } from '../../mt/corpus/catalogue.js';
import { scratch } from '../support/index.js';
import { ENGLISH, HINDI, importFile, importSource, PAIRS, refusal, tar, TSV, zip } from './support.js';
import type { Files } from './support.js';

const tgz = async (files: Files) => gzipSync(await tar(files));

const LAYOUTS: Record<string, Files> = {
  'two sides': { 'a.hi': HINDI, 'a.en': ENGLISH },
  'a folder for each language': { 'hindi/a.txt': HINDI, 'english/a.txt': ENGLISH },
  'names without languages': { 'one.txt': ENGLISH, 'two.txt': HINDI, 'README.md': '# About' },
  'gzipped members': { 'a.hi.gz': gzipSync(HINDI), 'a.en.gz': gzipSync(ENGLISH) },
  "a table, a note and macOS's litter": { 'a.txt': TSV, 'about.txt': 'A corpus', '__MACOSX/._a.txt': Buffer.of(0, 5) },
};

test.each(Object.keys(LAYOUTS))('an archive with %s', async (layout) => {
  for (const pack of [zip, tar, tgz]) expect((await importFile(await pack(LAYOUTS[layout]))).texts).toEqual(PAIRS);
});

test('corpora in one archive are joined, or chosen by member', async () => {
  const archive = await tgz({ 'c/dev.hi': HINDI, 'c/dev.en': ENGLISH, 'c/test.en': 'one\n', 'c/test.hi': 'एक\n' });
  expect((await importFile(archive)).texts).toEqual([...PAIRS, ['एक', 'one']]);
  expect((await importFile(archive, { member: 'test.*' })).texts).toEqual([['एक', 'one']]);
  expect(await refusal(importFile(archive, { member: 'train.*' }))).toContain('it holds c/dev.hi, c/dev.en');
});

test('numbered files are shards if both sides have them, and references if one has', async () => {
  const shards = await zip({ 'a.hi.0': HINDI, 'a.en.0': ENGLISH, 'a.hi.1': HINDI, 'a.en.1': ENGLISH });
  expect(await importFile(shards)).toMatchObject({ pairs: 6, references: 1 });
  const references = await zip({ 'a.hi': HINDI, 'a.en.0': ENGLISH, 'a.en.1': ENGLISH });
  expect(await importFile(references)).toMatchObject({ pairs: 3, references: 2 });
});

const sgm = (text: string) =>
  `<srcset>\n<doc docid="a">\n${text.replace(/.+/g, (line, at) => `<seg id="${text.slice(0, at).split('\n').length}">${line}</seg>`)}</doc></srcset>`;

test.each<[string, () => Promise<Buffer>]>([
  [
    'opus/tatoeba',
    () =>
      zip({
        'T.en-hi.en': ENGLISH,
        'T.en-hi.hi': HINDI,
        'T.en-hi.xml': '<cesAlign/>',
        README: 'Corpus',
        LICENSE: 'CC',
      }),
  ],
  [
    'flores/dev',
    () =>
      tgz({
        './flores200_dataset/dev/hin_Deva.dev': HINDI,
        './flores200_dataset/dev/eng_Latn.dev': ENGLISH,
        './flores200_dataset/dev/mar_Deva.dev': 'एक\n',
        './flores200_dataset/devtest/hin_Deva.devtest': 'एक\n',
      }),
  ],
  [
    'wmt14/test',
    () =>
      tgz({
        'test/newstest2014-hien-src.hi.sgm': sgm(HINDI),
        'test/newstest2014-hien-ref.en.sgm': sgm(ENGLISH),
        'test/newstest2014-hien-src.en.sgm': sgm('one\n'),
      }),
  ],
])('an archive laid out as %s is', async (catalogue, pack) => {
  expect((await importSource({ catalogue }, { [CORPORA[catalogue].address]: await pack() })).texts).toEqual(PAIRS);
});

test('member names that climb out of an archive write nothing outside', async () => {
  const outside = scratch();
  const climbing = `${'../'.repeat(12)}${outside.slice(1)}/a.hi`;
  const disguised = climbing.replaceAll('..', '@@');
  const zipped = (await zip({ [disguised]: HINDI, 'a.en': ENGLISH }))
    .toString('latin1')
    .replaceAll(disguised, climbing);
  for (const archive of [
    Buffer.from(zipped, 'latin1'),
    await tar({ [climbing]: HINDI, [join(outside, 'a.en')]: ENGLISH }),
  ]) {
    const { folder, texts } = await importFile(archive);
    expect(texts).toEqual(PAIRS);
    expect(readdirSync(outside)).toEqual([]);
    expect(readdirSync(folder).sort()).toEqual(['corpus.json', 'origin.txt', 'source.txt', 'target.txt']);
  }
});

test('a damaged archive is refused', async () => {
  const files = { 'a.hi': HINDI, 'a.en': ENGLISH };
  for (const cut of [
    (await zip(files)).subarray(0, -30),
    (await tgz(files)).subarray(0, -30),
    (await tar(files)).subarray(0, 600),
  ]) {
    expect(await refusal(importFile(cut))).toMatch(/^corpus: .*(cannot be read|cut short)/);
  }
  const altered = await zip(files, false);
  altered[altered.indexOf('Ram')] ^= 1;
  expect(await refusal(importFile(altered))).toContain('a.en fails its checksum');
});

test('an archive that unpacks past the limit is refused', async () => {
  const declared = await zip({ 'a.tsv': TSV });
  declared.writeUInt32LE(2 ** 31, declared.indexOf('PK\x01\x02') + 24);
  expect(await refusal(importFile(declared))).toContain('unpacks to more than the limit');
  const swelling = Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(2 ** 20, 'a\n'))));
  expect(await refusal(importFile(swelling))).toContain('200 times its size');
});

test('a kind of file that is not read is named', async () => {
  expect(await refusal(importFile(Buffer.from('fd377a585a000004e6d6b446', 'hex')))).toContain('xz files are not read');
});
