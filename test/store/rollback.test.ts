import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { rollBack } from '../../cli/models/rollback.js';
import { Registry } from '../../store/registry.js';
import { newStore, put } from './support.js';

const text = { source: 'hi', target: 'en', lowercase: false, removePunctuation: false } as const;

/** Version 1 is replaced by 2, and then wins its place back, as it may on another gate set. */
async function afterComeback() {
  const store = newStore()();
  const registry = new Registry(store);
  let against: number | undefined;
  for (const content of 'aba') {
    const files = { file: await put(store, content) };
    const { version } = await registry.register('news', {
      files,
      engine: 'phrase',
      text,
      beam: 5,
      seen: '',
      unchecked: [],
    });
    await registry.decide('news', { id: randomUUID(), time: '', reason: '', outcome: 'promoted', version, against });
    against = version;
  }
  return { store, registry };
}

test('a second rollback does not bring back the version that the first took out', async () => {
  const { store } = await afterComeback();
  expect(await rollBack(store, 'news')).toMatchObject({ version: 2, against: 1 });
  await expect(rollBack(store, 'news')).rejects.toThrow('no earlier version');
});

test('production is never rolled back to itself', async () => {
  const { store, registry } = await afterComeback();
  await registry.removeVersion('news', 2);
  await expect(rollBack(store, 'news')).rejects.toThrow('no earlier version');
});
