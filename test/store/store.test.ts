import * as fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { failureOf } from '../../activities/heartbeat.js';
import { cached, confirmInputs } from '../../activities/stage.js';
import { concealAddress, revealAddress } from '../../store/addresses.js';
import { checkStore } from '../../store/check.js';
import { DamagedFile, StoreRefusal } from '../../store/errors.js';
import * as hashing from '../../store/hash.js';
import { fileName } from '../../store/local-files.js';
import { seal, unseal } from '../../store/sealed.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';
import { checkpointTests } from './checkpoints.js';
import { claimTests } from './claims.js';
import { pruneTests } from './prune.js';
import { flipBit, flipped, names, newStore, put, text, useS3, writing } from './support.js';

const { hashValue } = hashing;
const s3 = useS3();
const never = () => Promise.reject(new Error('computed again'));

afterEach(() => {
  s3.fault = () => undefined;
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('a key does not depend on the order of keys, and does on every value', async () => {
  const entries = fc.dictionary(fc.string(), fc.jsonValue(), { noNullPrototype: true }).map(Object.entries);
  await fc.assert(
    fc.property(entries, (pairs) => {
      const hash = (list: typeof pairs) => hashValue({ options: Object.fromEntries(list) });
      expect(hash(pairs.toReversed())).toBe(hash(pairs));
      expect(hash(pairs.slice(1)) === hash(pairs)).toBe(pairs.length === 0);
    }),
    { seed: 1 },
  );
});

test('sealed JSON comes back as it was, and never as anything else when a bit has changed', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), fc.nat(7), (result, place, bit) => {
      const sealed = Buffer.from(seal({ files: {}, result }));
      const expected = JSON.stringify({ version: 1, files: {}, result });
      expect(JSON.stringify(unseal('name', sealed))).toBe(expected);
      sealed[place % sealed.length] ^= 1 << bit;
      expect([undefined, expected]).toContain(JSON.stringify(unseal('name', sealed)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe.each(['a folder', 'S3'])('on %s', (kind) => {
  const fresh = () => newStore(kind === 'S3' ? s3.url() : undefined);
  claimTests(fresh);
  checkpointTests(fresh);
  pruneTests(fresh);

  test('a stage that fails leaves nothing, and what one process stores another finds', async () => {
    const open = fresh();
    const store = open();
    await checkStore(store);
    await expect(cached(store, 'key', (out) => writing('half')(out).then(never))).rejects.toThrow('computed');
    for (const folder of ['files/', 'stages/', 'claims/']) expect(await names(store, folder)).toEqual([]);
    expect(readdirSync(join(store.home, 'scratch'))).toEqual([]);
    const { files } = await cached(store, 'key', writing('whole'));
    expect(await cached(open(), 'key', never)).toMatchObject({ cached: true, files });
    expect([await text(open(), files.file), await text(open(), await put(store, ''))]).toEqual(['whole', '']);
  });

  test.each([
    ['changed', 'file', flipped],
    ['cut short', 'file', (content: Buffer) => content.subarray(1)],
    ['missing', 'file', undefined],
    ['changed', 'record', (content: Buffer) => content.toString().replace('17.5', '27.5')],
    ['cut short', 'record', (content: Buffer) => content.subarray(0, 30)],
    ['empty', 'record', () => ''],
  ])('a stage runs again after a %s %s', async (_, part, damage) => {
    const open = fresh();
    const compute = (out: string) => writing('some text')(out).then(() => ({ bleu: 17.5 }));
    const { files } = await cached(open(), 'key', compute);
    const [{ backend }, name] = [open(), part === 'file' ? fileName(files.file) : 'stages/key.json'];
    await (damage
      ? backend.write(name, Buffer.from(damage((await backend.read(name))!.content)))
      : backend.remove(name));
    if (part === 'file')
      await expect(open().fetch(files.file, 'source.txt')).rejects.toThrow(/^source.txt is missing or/);
    expect(await cached(open(), 'key', compute)).toMatchObject({ cached: false, result: { bleu: 17.5 } });
    expect(await text(open(), (await cached(open(), 'key', never)).files.file)).toBe('some text');
  });

  test("changing the user's file, or a published copy, does not change the store", async () => {
    const [store, original] = [fresh()(), join(scratch(), 'corpus')];
    writeFileSync(original, 'abc');
    const file = await store.snapshot(original);
    expect(file).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
    const copy = join(await store.publish({ file }, 'models', 'm'), 'file');
    for (const path of [original, copy]) writeFileSync(path, 'changed');
    await store.publish({ file }, 'models', 'm');
    expect([await text(store, file), readFileSync(copy, 'utf8')]).toEqual(['abc', 'abc']);
  });

  test('a record of another format version, and a damaged one that cannot be made again, are refused by name', async () => {
    const store = fresh()();
    await store.backend.write('stages/key.json', '{"version":2}');
    await expect(store.readRecord('key')).rejects.toThrow('key.json has format version 2');
    await store.backend.write('stages/key.json', '{"vers');
    await expect(store.readRecord('key', { irreplaceable: true })).rejects.toThrow('key.json is damaged');
  });

  test('updates of a document at the same time all count', async () => {
    const open = fresh();
    const add = (i: number) => open().documents.update<number[]>('registry/हिंदी', (list = []) => [...list, i]);
    const numbers = Array.from({ length: 12 }, (_, i) => i);
    await Promise.all(numbers.map(add));
    const { documents, backend } = open();
    expect((await documents.read<number[]>('registry/हिंदी'))!.sort((a, b) => a - b)).toEqual(numbers);
    await documents.update('schedules/a', () => 1);
    expect([await documents.list('registry/'), await documents.list('sch')]).toEqual([
      ['registry/हिंदी'],
      ['schedules/a'],
    ]);

    const { version } = (await backend.read('documents/schedules/a.json'))!;
    await documents.remove('schedules/a');
    expect(await backend.write('documents/schedules/a.json', 'late', { replaces: version })).toBe(false);
    expect(await documents.read('schedules/a')).toBeUndefined();
    await backend.write('documents/registry/हिंदी.json', '{}');
    await expect(add(0)).rejects.toThrow('हिंदी.json is damaged');
    await expect(documents.read('../stages/key')).rejects.toThrow('not a valid name');
  });

  test("a URL's secret reaches another process through the store alone", async () => {
    const [open, address] = [fresh(), 'https://me:secret@127.0.0.1/corpus.tsv?token=secret'];
    const concealed = await concealAddress(open(), address);
    expect([concealed.includes('secret'), await revealAddress(open(), concealed)]).toEqual([false, address]);
    await expect(revealAddress(fresh()(), concealed)).rejects.toThrow('lacks the secret part');
  });
});

describe('a folder', () => {
  test('opens the records of release 0.1', async () => {
    const store = newStore()();
    const files = { file: await put(store, 'text') };
    await store.backend.write('stages/key.json', JSON.stringify({ version: 1, files, result: { summary: 'old' } }));
    expect(await cached(store, 'key', never)).toMatchObject({ files, result: { summary: 'old' } });
  });

  test("hashes a large file, its own or a user's, again only when it has been touched, or after a week", async () => {
    const [open, corpus] = [newStore(), join(scratch(), 'corpus')];
    writeFileSync(corpus, randomBytes(2 ** 21));
    const later = (ms: number) => vi.spyOn(Date, 'now').mockReturnValue(new Date().getTime() + ms);
    later(60_000);
    const file = await open().snapshot(corpus);
    const path = open().local.path(file);
    const hashed = vi.spyOn(hashing, 'hashFile');
    expect([await open().snapshot(corpus), hashed.mock.calls.length]).toEqual([file, 0]);
    later(8 * 24 * 3600_000);
    expect([await open().holds([file]), hashed.mock.calls.length]).toEqual([true, 1]);
    flipBit(corpus);
    expect(await open().snapshot(corpus)).not.toBe(file);
    utimesSync(path, 1, 1);
    await open().fetch(file);
    flipBit(path);
    utimesSync(path, 1, 1);
    await expect(open().fetch(file)).rejects.toThrow(DamagedFile);
    await expect(confirmInputs(open(), { list: [{ 'source.txt': file }] })).rejects.toThrow('source.txt was damaged');
  });

  test('breaks the lock of a writer that was frozen, which then writes nothing', async () => {
    const open = newStore();
    const [frozen, other] = [open().backend, open().backend];
    const [read, wake] = [frozen.read.bind(frozen), vi.fn()];
    const asleep = vi.spyOn(frozen, 'read').mockImplementation(async (name) => {
      const found = await read(name);
      await vi.waitUntil(() => wake.mock.calls.length > 0, 60_000);
      return found;
    });
    const late = frozen.write('name', 'late', { replaces: null });
    await vi.waitUntil(() => asleep.mock.calls.length > 0, 60_000);
    expect(await other.write('name', 'second', { replaces: null })).toBe(true);
    wake();
    expect([await late, String((await other.read('name'))!.content)]).toEqual([false, 'second']);
  });

  test('keeps secrets from other users', async () => {
    const store = newStore()();
    await concealAddress(store, 'https://me:secret@127.0.0.1/corpus.tsv');
    expect(statSync(join(store.home, (await names(store, 'addresses/'))[0])).mode & 0o777).toBe(0o600);
  });

  test('keeps nothing of a stage that filled the disk, and has it retried', async () => {
    const store = newStore()();
    const filling = async (out: string) => (symlinkSync('/dev/full', join(out, 'file')), writing('text')(out));
    const failure = await cached(store, 'key', filling).catch(failureOf);
    expect(failure).toMatchObject({ nonRetryable: false, message: expect.stringMatching(/disk .* is full \(ENOSPC/) });
    expect([await names(store, 'stages/'), readdirSync(join(store.home, 'scratch'))]).toEqual([[], []]);
  });

  test('sweeps what an earlier process with this id left, and not its own work', async () => {
    const store = newStore()();
    const own = await store.scratch.create();
    mkdirSync(join(store.home, 'scratch', `${process.pid}@${hostname()}@earlier@x`));
    await store.scratch.sweep();
    expect(readdirSync(join(store.home, 'scratch')).map((name) => join(store.home, 'scratch', name))).toEqual([own]);
  });
});

describe('S3', () => {
  test('takes a large file in parts, and a cached stage does not download it', async () => {
    const [open, content] = [newStore(s3.url()), randomBytes(17 * 2 ** 20)];
    const { files } = await cached(open(), 'key', writing(content));
    const about = () => s3.requests.filter((line) => line.includes(fileName(files.file)));
    expect(about().filter((line) => line.includes('partNumber'))).toHaveLength(2);
    await cached(open(), 'key', never);
    expect(about().filter((line) => line.startsWith('GET'))).toEqual([]);
    expect(readFileSync(await open().fetch(files.file)).equals(content)).toBe(true);
  });

  test('an object that has rotted unseen is found out by its download, and its stage runs again', async () => {
    const open = newStore(s3.url());
    const { files } = await cached(open(), 'key', writing('some text'));
    await s3.rot(open(), fileName(files.file));
    await expect(open().fetch(files.file)).rejects.toThrow(DamagedFile);
    expect((await cached(open(), 'key', writing('some text'))).cached).toBe(false);
    expect([await text(open(), files.file), await names(open(), 'damaged/')]).toEqual(['some text', []]);
  });

  test('the cache and the bucket mend each other', async () => {
    const open = newStore(s3.url());
    const store = open();
    const file = await put(store, 'some text');
    flipBit(store.local.path(file));
    expect(await text(store, file)).toBe('some text');
    await store.backend.remove(fileName(file));
    expect([await store.holds([file]), await text(open(), file)]).toEqual([true, 'some text']);
  });

  test('the cache drops the least recently used files, but none that is checked out or just fetched', async () => {
    vi.stubEnv('DUBHASHI_STORE_CACHE_GB', String(3500 / 1e9));
    const store = newStore(s3.url())();
    const files: string[] = [];
    for (const letter of 'abcd') files.push(await put(store, letter.repeat(1000)));
    const held = () => files.map((hash) => Boolean(statSync(store.local.path(hash), { throwIfNoEntry: false })));
    expect(held()).toEqual([true, true, true, true]);
    await store.checkOut({ file: files[0] }, await store.scratch.create());
    files.forEach((hash, i) => utimesSync(store.local.hashes.notePath(store.local.path(hash)), i, i));
    await put(store, 'e'.repeat(1000));
    expect(held()).toEqual([true, false, false, true]);
    rmSync(store.local.root, { recursive: true });
    expect(await text(store, files[1])).toBe('b'.repeat(1000));
  });

  test('an update whose reply is lost is made once', async () => {
    const { documents } = newStore(s3.url())();
    let puts = 0;
    s3.fault = ({ method }) => (method === 'PUT' && puts++ === 0 ? 'lose reply' : undefined);
    expect(await documents.update<number>('count', (count = 0) => count + 1)).toBe(1);
    expect([await documents.read('count'), puts]).toEqual([1, 2]);
  });

  test('an outage names the store, is not taken for a missing file, and leaves no record', async () => {
    const open = newStore(s3.url());
    const file = await put(open(), 'text');
    const failing = (out: string) => ((s3.fault = () => 'drop'), writing('more')(out));
    for (const attempt of [() => cached(open(), 'key', failing), () => open().fetch(file)]) {
      const error = await attempt().catch((error) => error);
      expect([error.constructor, error.message]).toEqual([
        Error,
        expect.stringMatching(/store s3:.*(hang up|ECONNRESET)/),
      ]);
    }
    s3.fault = () => undefined;
    expect([await names(open(), 'stages/'), await names(open(), 'files/')]).toEqual([[], [fileName(file)]]);
  });

  test('wrong settings are named', async () => {
    for (const url of ['/a/folder', 's3://', 's3://me:secret@bucket/x'])
      expect(() => new Store(scratch(), url)).toThrow(/^DUBHASHI_STORE must be s3:\/\/bucket\/prefix;[^@]*$/);
    await expect(new Store(scratch(), 's3://absent').documents.read('a')).rejects.toThrow(
      /s3:\/\/absent: 404 NoSuchBucket/,
    );
    s3.fault = ({ headers }) => (headers['if-none-match'] ? 'ignore conditions' : undefined);
    await expect(checkStore(newStore(s3.url())())).rejects.toThrow('does not honour conditional writes');
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'wrong');
    const refusal = await newStore(s3.url())()
      .readRecord('key')
      .catch((error) => error);
    expect([refusal instanceof StoreRefusal, failureOf(refusal)]).toMatchObject([true, { nonRetryable: false }]);
    vi.stubEnv('DUBHASHI_STORE_CACHE_GB', '20 GB');
    expect(newStore(s3.url())).toThrow('must be a number of gigabytes');
  });
});
