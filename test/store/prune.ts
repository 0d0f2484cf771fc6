import { expect, test, vi } from 'vitest';
import { cached } from '../../activities/stage.js';
import { caller } from '../../store/caller.js';
import { Checkpoints } from '../../store/checkpoints.js';
import { hashValue } from '../../store/hash.js';
import { fileName } from '../../store/local-files.js';
import { DAY_MS, findGarbage, prune } from '../../store/prune.js';
import type { Needs } from '../../store/prune.js';
import type { Store } from '../../store/store.js';
import { names, put, text, writing } from './support.js';

const as = <T>(execution: string, work: () => T) => caller.run({ execution, activity: '1', attempt: 1 }, work);
const stage = (store: Store, execution: string, name: string) =>
  as(execution, () => cached(store, hashValue(name), writing(name)));

/** Temporal knows a kept and an ended workflow, and nothing is kept for being new. */
function needs(changes: Partial<Needs> = {}): Needs {
  const executions = new Map([
    ['kept', true],
    ['ended', false],
  ]);
  return { asked: Date.now(), since: Infinity, hashes: new Set(), executions, ...changes };
}

export function pruneTests(fresh: () => () => Store) {
  test('prune removes what only ended workflows used', async () => {
    const open = fresh();
    const store = open();
    const made: Record<string, string> = {};
    for (const name of ['old', 'shared', 'model', 'schedule', 'history'])
      made[name] = (await stage(store, 'ended', name)).files.file;
    await stage(store, 'kept', 'shared');
    made.stranger = (await stage(store, 'on another server', 'stranger')).files.file;
    made.submitted = await put(store, 'submitted');
    await store.documents.update('registry/name', () => ({ versions: [{ files: { weights: made.model } }] }));
    await store.documents.update('schedules/name', () => ({ 'train.hi': made.schedule }));
    await store.writeRecord('rating-0123456789abcdef-entry-0', { files: {}, result: 1 });
    await store.backend.write('files/notes.txt', "a user's");
    for (const key of ['old', 'going']) await new Checkpoints(store, hashValue(key)).save(1, writing(key));
    await as('kept', () => store.pin([hashValue('going')]));
    const hashes = new Set([made.history]);

    expect(await findGarbage(store, needs({ since: 0 }))).toMatchObject({ files: [], records: [], checkpoints: [] });
    const foreseen = await findGarbage(store, needs({ hashes }));
    expect(foreseen.files).toMatchObject([{ name: fileName(made.old), bytes: 3 }]);
    expect(await prune(store, needs({ hashes }))).toEqual(foreseen);
    const left = Object.keys(made).filter((name) => name !== 'old');
    for (const name of left) expect(await text(open(), made[name])).toBe(name);
    expect(await names(store, 'files/')).toHaveLength(left.length + 1);
    expect(await names(store, 'stages/')).toHaveLength(6);
    expect(await names(store, 'checkpoints/')).toEqual(Array(2).fill(expect.stringContaining(hashValue('going'))));

    const later = await findGarbage(store, needs({ hashes, asked: Date.now() + 31 * DAY_MS }));
    expect(later.files.map(({ name }) => name).sort()).toEqual([made.stranger, made.submitted].map(fileName).sort());
    await store.backend.write('documents/registry/name.json', '');
    await expect(prune(store, needs())).rejects.toThrow('registry/name.json is damaged');
  });

  test('a run that hits the cache just before prune keeps its file, and one that comes during it makes its own', async () => {
    const open = fresh();
    const pruner = open();
    for (const name of ['before', 'during']) await stage(open(), 'ended', name);
    const asked = needs();
    const before = await stage(open(), 'new', 'before');

    const [remove, runner] = [pruner.backend.remove.bind(pruner.backend), open()];
    const [waits, reads] = [vi.spyOn(runner.claims, 'outwait'), vi.spyOn(runner.backend, 'read')];
    let during: ReturnType<typeof stage> | undefined;
    vi.spyOn(pruner.backend, 'remove').mockImplementation(async (name) => {
      during ??= stage(runner, 'new', 'during');
      await vi.waitUntil(() => waits.mock.calls.length > 0 && reads.mock.calls.length > 2, 60_000);
      await remove(name);
    });
    await prune(pruner, asked);
    const after = (await during)!;
    expect([before.cached, after.cached]).toEqual([true, false]);
    expect([await text(open(), before.files.file), await text(open(), after.files.file)]).toEqual(['before', 'during']);
  });
}
