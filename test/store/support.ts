import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { s3Environment } from '../../bench/seaweed.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';
import { startS3 } from '../support/s3.js';

export const writing = (content: string | Buffer) => (out: string) => writeFile(join(out, 'file'), content);

export const put = (store: Store, content: string | Buffer) =>
  store.scratch.use((out) => writing(content)(out).then(async () => (await store.commit(out)).file));

export const text = async (store: Store, hash: string) => readFileSync(await store.fetch(hash), 'utf8');

export const names = async (store: Store, folder: string) =>
  (await store.backend.list(folder)).map(({ name }) => name).sort();

export const flipped = (content: Buffer) => content.map((byte, i) => (i === content.length >> 1 ? byte ^ 1 : byte));

export function flipBit(path: string) {
  chmodSync(path, 0o644);
  writeFileSync(path, flipped(readFileSync(path)));
}

type Fault = 'drop' | 'lose reply' | 'ignore conditions' | undefined;

/** SeaweedFS for one test file, behind a loopback proxy that records requests and can fail them. */
export function useS3() {
  const requests: string[] = [];
  const s3 = {
    requests,
    fault: (() => undefined) as (request: IncomingMessage) => Fault,
    server: undefined as unknown as Awaited<ReturnType<typeof startS3>>,
    /** Of a new, empty store. */
    url: () => `s3://dubhashi/मेरा store/${randomUUID()}`,
    /** Changes an object and leaves its metadata, as a failing disk would. */
    async rot(store: Store, name: string) {
      const { content } = (await store.backend.read(name))!;
      const key = `${store.address.slice('s3://dubhashi/'.length)}/${name}`;
      await s3.server.put(key, flipped(content), { 'dubhashi-bytes': String(content.length) });
    },
  };
  const proxy = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    requests.push(`${method} ${path}`);
    const fault = s3.fault(incoming);
    if (fault === 'drop') return void outgoing.destroy();
    if (fault === 'ignore conditions' && method === 'PUT')
      return void incoming.resume().on('end', () => outgoing.end());
    const onward = request({ host: '127.0.0.1', port: s3.server.port, method, path, headers }, (reply) => {
      if (fault === 'lose reply') return void outgoing.destroy();
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers));
    });
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  });
  beforeAll(async () => {
    s3.server = await startS3();
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    Object.assign(process.env, s3Environment((proxy.address() as AddressInfo).port));
  });
  afterAll(async () => {
    proxy.close().closeAllConnections();
    await s3.server?.stop();
  });
  return s3;
}

/** Each call of the result is another process's view of one new store. On S3, each has a home of its own. */
export function newStore(url?: string) {
  const home = scratch();
  return () => new Store(url ? scratch() : home, url ?? '');
}
