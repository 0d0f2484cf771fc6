import * as fc from 'fast-check';
import { createWriteStream, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { FILES } from '../../mt/model/files.js';
import { hashModel, packModel, unpackModel } from '../../store/model-archive.js';
import { scratch } from '../support/index.js';

async function exported(files: Record<string, string | Uint8Array>) {
  const [folder, file] = [scratch(), join(scratch(), 'my model.tar')];
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  await packModel(folder, { name: 'news' }, file);
  return { folder, file };
}

async function archiveOf(...members: [header: Parameters<ReturnType<typeof pack>['entry']>[0], content?: string][]) {
  const [tar, file] = [pack(), join(scratch(), 'other.tar')];
  for (const [header, content = ''] of members) tar.entry(header, content);
  tar.finalize();
  await pipeline(tar, createWriteStream(file));
  return file;
}

const manifest = (fields: object) => JSON.stringify({ format: 'dubhashi-model', version: 1, files: {}, ...fields });
const model = { [FILES.codec]: '{"version":1}', [FILES.weights]: 'w'.repeat(3000) };

test('any files of a model come back as they were', async () => {
  const models = fc.dictionary(
    fc.constantFrom(...Object.values(FILES)),
    fc.uint8Array({ maxLength: 1500, size: 'max' }),
  );
  const property = fc.property(models, async (files) => {
    const folder = await unpackModel((await exported(files)).file, scratch());
    const found = readdirSync(folder).map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))]);
    expect(Object.fromEntries(found)).toEqual({ ...files });
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('the same model gives the same bytes, whatever else is in its folder', async () => {
  const [plain, cluttered] = [await exported(model), await exported({ ...model, 'notes.txt': 'private' })];
  expect(readFileSync(cluttered.file).equals(readFileSync(plain.file))).toBe(true);
});

test('a file that is cut or changed anywhere is refused by name, or gives the very same model', async () => {
  const { folder, file } = await exported(model);
  const [whole, hashes] = [readFileSync(file), await hashModel(folder)];
  let refused = 0;
  for (let at = 0; at < whole.length; at += 97) {
    const flipped = Buffer.from(whole);
    flipped[at] ^= 1;
    for (const bytes of [flipped, whole.subarray(0, at)]) {
      writeFileSync(file, bytes);
      const outcome = await unpackModel(file, scratch()).then(hashModel, (error) => (refused++, error));
      if (outcome instanceof Error) expect(String(outcome)).toMatch(/^InputError: .*my model\.tar/);
      else expect(outcome).toEqual(hashes);
    }
  }
  expect(refused).toBeGreaterThan(whole.length / 97);
});

test('no member is written outside the folder, as a link, or under a name that no model has', async () => {
  const outside = join(scratch(), 'outside');
  for (const name of ['../outside', outside, 'run.js']) {
    const file = await archiveOf([{ name: 'manifest.json' }, manifest({ files: { [name]: '0' } })], [{ name }, 'text']);
    const folder = scratch();
    await expect(unpackModel(file, folder)).rejects.toThrow('is no file of a model');
    expect([readdirSync(folder), existsSync(outside), existsSync(join(folder, '../outside'))]).toEqual([
      [],
      false,
      false,
    ]);
  }
  const linked = await archiveOf(
    [{ name: 'manifest.json' }, manifest({})],
    [{ name: FILES.codec, type: 'symlink', linkname: outside }],
    [{ name: FILES.codec }, 'text'],
  );
  await expect(unpackModel(linked, scratch())).rejects.toThrow('model.json does not match its manifest');
  expect(existsSync(outside)).toBe(false);
});

test("a later release's export, and any other archive, say what they are", async () => {
  const later = await archiveOf([{ name: 'manifest.json' }, manifest({ version: 2 })]);
  await expect(unpackModel(later, scratch())).rejects.toThrow('has format version 2');
  await expect(unpackModel(await archiveOf([{ name: 'a.txt' }]), scratch())).rejects.toThrow('not an exported model');
});
