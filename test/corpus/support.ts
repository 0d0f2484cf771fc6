import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { expect, onTestFinished } from 'vitest';
import { ZipFile } from 'yazl';
import { readCorpus } from '../../mt/corpus/folder.js';
import { importCorpus } from '../../mt/corpus/import.js';
import { sourceSchema } from '../../mt/corpus/options.js';
import { InputError } from '../../mt/errors.js';
import { scratch } from '../support/index.js';

export type Files = Record<string, string | Uint8Array>;

export const HI_EN = { source: 'hi', target: 'en' } as const;

export const PAIRS = [
  ['राम घर जाता है।', 'Ram goes home.'],
  ['सीता ने कहा, "आओ"।', 'Sita said, "come".'],
  ['आज बहुत गरमी है।', 'It is very hot today.'],
];

export const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join('');
export const HINDI = lines(PAIRS.map(([hi]) => hi));
export const ENGLISH = lines(PAIRS.map(([, en]) => en));
export const TSV = lines(PAIRS.map((pair) => pair.join('\t')));

export async function pairsIn(folder: string) {
  const pairs = [];
  for await (const batch of readCorpus(folder)) pairs.push(...batch);
  return pairs;
}

export const textsIn = async (folder: string) => (await pairsIn(folder)).map(({ texts }) => texts);

/** Imports as the pipeline does, from local files whose names say nothing. */
export async function importSource(
  source: unknown,
  files: Files,
  languages: Parameters<typeof importCorpus>[1] = HI_EN,
) {
  const store = scratch();
  const paths = Object.fromEntries(Object.keys(files).map((address, i) => [address, join(store, `${i}`)]));
  for (const [address, content] of Object.entries(files)) writeFileSync(paths[address], content);
  const folder = scratch();
  const report = await importCorpus(sourceSchema.parse(source), languages, paths, folder);
  return { ...report, folder, texts: await textsIn(folder) };
}

export const importFile = (content: string | Uint8Array, options = {}) =>
  importSource({ file: 'corpus', ...options }, { corpus: content });

export const importSides = (hi: string | Uint8Array, en: string | Uint8Array) =>
  importSource({ files: { hi: 'a.hi', en: 'a.en' } }, { 'a.hi': hi, 'a.en': en });

export async function corpusOf(pairs: string[][]) {
  return (await importSides(lines(pairs.map(([hi]) => hi)), lines(pairs.map(([, en]) => en)))).folder;
}

/** The message of the InputError that a promise must fail with. */
export async function refusal(promise: Promise<unknown>) {
  const error = await promise.then(
    () => 'no error',
    (error) => error,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message as string;
}

export function zip(files: Files, compress = true) {
  const archive = new ZipFile();
  for (const [name, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), name, { compress });
  archive.end();
  return buffer(archive.outputStream);
}

export function tar(files: Files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, Buffer.from(content));
  archive.finalize();
  return buffer(archive);
}

/** A loopback HTTP server that lasts for one test. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, host, url: `http://${host}` };
}
