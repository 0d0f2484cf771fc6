import fc from 'fast-check';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { cached } from '../../activities/stage.js';
import { Checkpoints } from '../../store/checkpoints.js';
import { hashValue } from '../../store/hash.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';

const writing = (text: string) => (out: string) => writeFile(join(out, 'file'), text);

test('a key does not depend on the order of keys, and does on every value', () => {
  const entries = fc.dictionary(fc.string(), fc.jsonValue(), { noNullPrototype: true }).map(Object.entries);
  fc.assert(
    fc.property(entries, (pairs) => {
      const hash = (list: typeof pairs) => hashValue({ options: Object.fromEntries(list) });
      expect(hash(pairs.toReversed())).toBe(hash(pairs));
      expect(hash(pairs.slice(1)) === hash(pairs)).toBe(pairs.length === 0);
    }),
    { seed: 1 },
  );
});

test('a stage that fails leaves nothing, and two attempts at once leave one whole output', async () => {
  const store = new Store(scratch());
  const failing = (out: string) => writing('half')(out).then(() => Promise.reject(new Error('lost')));
  await expect(cached(store, 'key', failing)).rejects.toThrow('lost');
  expect(readdirSync(store.home, { recursive: true })).toEqual(['scratch']);
  const [a, b] = await Promise.all([cached(store, 'key', writing('whole')), cached(store, 'key', writing('whole'))]);
  expect(a.files).toEqual(b.files);
  expect(readFileSync(store.local.path(a.files.file), 'utf8')).toBe('whole');
  expect(await cached(store, 'key', failing)).toMatchObject({ cached: true, files: a.files });
});

test('a stage whose file was deleted runs again', async () => {
  const store = new Store(scratch());
  rmSync(store.local.path((await cached(store, 'key', writing('text'))).files.file));
  expect((await cached(store, 'key', writing('text'))).cached).toBe(false);
});

test("changing the user's file, or a published copy, does not change the store", async () => {
  const [store, original] = [new Store(scratch()), join(scratch(), 'corpus')];
  writeFileSync(original, 'abc');
  const file = await store.snapshot(original);
  expect(file).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
  for (const path of [original, join(await store.publish({ file }, 'models', 'm'), 'file')])
    writeFileSync(path, 'changed');
  expect(readFileSync(store.local.path(file), 'utf8')).toBe('abc');
});

test('a record of another format version is refused by name', async () => {
  const store = new Store(scratch());
  await cached(store, 'key', writing('text'));
  writeFileSync(join(store.home, 'stages', 'key.json'), '{"version":2}');
  await expect(store.readRecord('key')).rejects.toThrow('key.json has format version 2');
});

test('only the latest whole checkpoint is kept', async () => {
  const checkpoints = new Checkpoints(new Store(scratch()), 'key');
  for (const step of [9, 10, 10, 2]) await checkpoints.save(step, writing(`step ${step}`));
  await expect(checkpoints.save(11, () => Promise.reject(new Error('disk full')))).rejects.toThrow('disk full');
  const latest = (await checkpoints.latest())!;
  expect(readdirSync(join(latest, '..'))).toEqual([basename(latest)]);
  expect(readFileSync(join(latest, 'file'), 'utf8')).toBe('step 10');
});
