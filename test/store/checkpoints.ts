import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeSafetensors } from '../../mt/io/safetensors.js';
import { initialState, NETWORK, STATE, writeState } from '../../mt/neural/training/checkpoint.js';
import { Checkpoints } from '../../store/checkpoints.js';
import type { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';
import { names, writing } from './support.js';

async function latest(store: Store, name = 'file') {
  const folder = scratch();
  return (await new Checkpoints(store, 'key').restore(folder)) && readFileSync(join(folder, name), 'utf8');
}

export function checkpointTests(fresh: () => () => Store) {
  test('the latest two whole checkpoints are kept, whatever comes late or fails', async () => {
    const open = fresh();
    const checkpoints = new Checkpoints(open(), 'key');
    for (const step of [8, 9, 10, 10, 2]) await checkpoints.save(step, writing(`step ${step}`));
    const store = open();
    vi.spyOn(store.backend, 'write').mockRejectedValue(new Error('disk full'));
    await expect(new Checkpoints(store, 'key').save(11, writing('step 11'))).rejects.toThrow('disk full');
    expect((await names(store, 'checkpoints/')).map((name) => name.split('/')[2])).toEqual(['10', '10', '9', '9']);
    expect(await latest(open())).toBe('step 10');

    const elsewhere = new Checkpoints(open(), 'key');
    await elsewhere.restore(scratch());
    expect(elsewhere.costs.recent).toEqual([expect.any(Number), expect.any(Number)]);
    await checkpoints.clear();
    expect([await latest(open()), await names(store, 'checkpoints/')]).toEqual([false, []]);
  });

  test.each(['file', 'manifest'])('a checkpoint with a damaged %s gives way to the one before', async (part) => {
    const store = fresh()();
    const logged = vi.spyOn(console, 'error').mockReturnValue();
    for (const step of [1, 2]) await new Checkpoints(store, 'key').save(step, writing(`step ${step}`));
    await store.backend.write((await names(store, 'checkpoints/key/2/'))[part === 'file' ? 0 : 1], 'step 3');
    expect(await latest(store)).toBe('step 1');
    expect(logged).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('checkpoints/key/2 is damaged'));
  });

  test('a checkpoint of release 0.1 opens, unless it is cut short', async () => {
    const [store, folder] = [fresh()(), scratch()];
    vi.spyOn(console, 'error').mockReturnValue();
    await writeState(folder, { ...initialState(10), step: 5 });
    await writeSafetensors(join(folder, NETWORK), {
      tensors: { w: { values: new Float32Array(4), shape: [4] } },
      metadata: {},
    });
    for (const name of readdirSync(folder))
      await store.backend.write(`checkpoints/key/5/${name}`, readFileSync(join(folder, name)));
    expect(await latest(store, STATE)).toContain('"step":5');
    await store.backend.write(`checkpoints/key/5/${NETWORK}`, readFileSync(join(folder, NETWORK)).subarray(0, -1));
    expect(await latest(store, STATE)).toBe(false);
  });
}
