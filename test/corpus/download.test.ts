import { PutObjectCommand } from '@aws-sdk/client-s3';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { s3Environment } from '../../bench/seaweed.js';
import type { Location } from '../../mt/corpus/locations.js';
import { InputError } from '../../mt/errors.js';
import { download } from '../../store/download.js';
import { s3Client } from '../../store/s3.js';
import { dubhashi, scratch } from '../support/index.js';
import { startS3 } from '../support/s3.js';
import { refusal, serve, TSV } from './support.js';

const BODY = Buffer.from(TSV.repeat(1000));
const hash = (kind: string) => createHash(kind).update(BODY).digest('hex');

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => vi.unstubAllEnvs());

async function expectBody(location: Location) {
  const folder = scratch();
  expect(await download(location, join(folder, 'file'))).toEqual({ sha256: hash('sha256'), bytes: BODY.length });
  expect(readFileSync(join(folder, 'file')).equals(BODY)).toBe(true);
  expect(readdirSync(folder)).toEqual(['file']);
}

/** Downloads what must fail, and checks that nothing is left behind. */
async function failing(location: Location) {
  const folder = scratch();
  return download(location, join(folder, 'file')).finally(() => expect(readdirSync(folder)).toEqual([]));
}

function cutShort(response: ServerResponse, headers = {}, body = BODY) {
  response.writeHead(200, { 'content-length': body.length, ...headers });
  response.write(body.subarray(0, 5000), () => setTimeout(() => response.destroy(), 100));
}

test('checksums are verified', async () => {
  const { url: address } = await serve((_, response) => response.end(BODY));
  await expectBody({ address, sha256: hash('sha256').toUpperCase(), md5: hash('md5') });
  expect(await refusal(failing({ address, sha256: '0'.repeat(64) }))).toContain(`got ${hash('sha256')}`);
  expect(await refusal(failing({ address, md5: '0'.repeat(32) }))).toContain(`got ${hash('md5')}`);
});

test('429 and 5xx are retried', async () => {
  const statuses = [429, 503, 500];
  const { url } = await serve((_, response) =>
    response.writeHead(statuses.shift() ?? 200, { 'retry-after': 0 }).end(BODY),
  );
  await expectBody({ address: url });
  expect(statuses).toEqual([]);
});

test('retries end, in an error that a later attempt may mend', async () => {
  let requests = 0;
  const { url } = await serve((_, response) => response.writeHead(503, { 'retry-after': 0 }).end(`${++requests}`));
  const error = await failing({ address: url }).catch((error) => error);
  expect(error).not.toBeInstanceOf(InputError);
  expect([error.message, requests]).toEqual([`${url}: the server answered 503 Service Unavailable`, 5]);
});

test('404 is not retried, and an HTML page is no download', async () => {
  let requests = 0;
  const { url } = await serve((request, response) => {
    requests++;
    response.writeHead(request.url === '/gone' ? 404 : 200).end('\n<!DOCTYPE html><html>Sign in</html>');
  });
  expect(await refusal(failing({ address: `${url}/gone` }))).toContain('404');
  expect(await refusal(failing({ address: `${url}/page` }))).toContain('web page');
  expect(requests).toBe(2);
});

test('a download that is cut short resumes where it stopped', async () => {
  const asked: unknown[] = [];
  const { url } = await serve(({ headers }, response) => {
    if (!headers.range) return cutShort(response, { etag: '"v1"' });
    asked.push(headers.range, headers['if-range']);
    response
      .writeHead(206, { 'content-range': `bytes 5000-${BODY.length - 1}/${BODY.length}` })
      .end(BODY.subarray(5000));
  });
  await expectBody({ address: url });
  expect(asked).toEqual(['bytes=5000-', '"v1"']);
});

test('it starts again if the file has changed', async () => {
  const { url } = await serve(({ headers }, response) =>
    headers.range ? response.end(BODY) : cutShort(response, { etag: '"old"' }, Buffer.alloc(9000, 'x')),
  );
  await expectBody({ address: url });
});

test('it starts again if the part that comes is of another file', async () => {
  let requests = 0;
  const { url } = await serve(({ headers }, response) => {
    if (++requests === 1) return cutShort(response, {}, Buffer.alloc(9000, 'x'));
    if (!headers.range) return response.end(BODY);
    response
      .writeHead(206, { 'content-range': `bytes 5000-${BODY.length - 1}/${BODY.length}` })
      .end(BODY.subarray(5000));
  });
  await expectBody({ address: url });
  expect(requests).toBe(3);
});

test('a cancelled download stops and leaves nothing', async () => {
  const { url } = await serve((_, response) => response.write(BODY));
  const [folder, cancel] = [scratch(), new AbortController()];
  const stop = () => cancel.abort(new Error('cancelled'));
  await expect(download({ address: url }, join(folder, 'file'), stop, cancel.signal)).rejects.toThrow(/^cancelled$/);
  expect(readdirSync(folder)).toEqual([]);
});

test('a download that is always cut short leaves nothing', async () => {
  const { url } = await serve((_, response) => cutShort(response));
  await expect(failing({ address: url })).rejects.toThrow(url);
});

test("a URL's credentials reach its server, but no other server and no message", async () => {
  const logins: unknown[] = [];
  const other = await serve(({ headers }, response) =>
    response.writeHead(403).end(`${logins.push(headers.authorization)}`),
  );
  const { host } = await serve(({ headers }, response) => {
    logins.push(headers.authorization);
    response.writeHead(302, { location: `${other.url}/?signature=secret` }).end();
  });
  const message = await refusal(failing({ address: `http://me:se%40cret%@${host}/a.tsv?token=secret` }));
  expect(message).toBe(`http://${host}/a.tsv: the server answered 403 Forbidden`);
  expect(logins).toEqual([`Basic ${btoa('me:se@cret%')}`, undefined]);
  expect(await refusal(failing({ address: `http://me:se/cret@${host}/a.tsv` }))).not.toContain('cret');
});

/** A proxy that forwards to one loopback server, and lists what it was asked for. */
async function proxyTo(origin: string) {
  const asked: string[] = [];
  const { url } = await serve((incoming, outgoing) => {
    const { method, headers } = incoming;
    asked.push(`${method} ${incoming.url}`);
    const onward = request(origin, { method, headers, path: incoming.url!.slice(origin.length) }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    );
    pipeline(incoming, onward, () => {});
  });
  return { url, asked };
}

test('HTTP_PROXY and NO_PROXY are honoured', async () => {
  const origin = await serve((_, response) => response.end(BODY));
  const asked: unknown[] = [];
  const proxy = await serve((request, response) => response.end(BODY, () => asked.push(request.url)));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  await expectBody({ address: origin.url });
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  await expectBody({ address: origin.url });
  expect(asked).toEqual([`${origin.url}/`]);
});

test('an https address goes to HTTPS_PROXY', async () => {
  const { server, url, host } = await serve((_, response) => response.end());
  const tunnels = new Set();
  server.on('connect', (request, socket) =>
    socket.end(`HTTP/1.1 403 Forbidden\r\n\r\n`, () => tunnels.add(request.url)),
  );
  vi.stubEnv('HTTPS_PROXY', url);
  await expect(failing({ address: `https://${host}/a` })).rejects.toThrow(/proxy.*403/i);
  expect([...tunnels]).toEqual([host]);

  tunnels.clear();
  const env = {
    ...s3Environment(0),
    AWS_ENDPOINT_URL: `https://${host}`,
    AWS_ENDPOINT_URL_S3: undefined,
    no_proxy: undefined,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  vi.stubEnv('HTTPS_PROXY', `http://me:hush@${host}`);
  const put = new PutObjectCommand({ Bucket: 'bucket', Key: 'a', Body: 'a' });
  const { message } = await s3Client()
    .send(put)
    .catch((error) => error);
  expect(message).toContain('403');
  expect(message).not.toContain('hush');
  expect([...tunnels]).toEqual([host]);
});

describe('from S3', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  beforeAll(async () => {
    s3 = await startS3();
    await s3.put('corpora/मेरा corpus.tsv', BODY);
  });
  afterAll(() => s3?.stop());
  beforeEach(() => Object.entries(s3.env).forEach(([name, value]) => vi.stubEnv(name, value)));
  const address = 's3://dubhashi/corpora/मेरा corpus.tsv';

  test('an object downloads and imports', async () => {
    await expectBody({ address, sha256: hash('sha256') });
    expect((await dubhashi(['import', address], { env: s3.env })).stdout).toBe(BODY.toString());
  });

  test('through a proxy, as does a large upload', async () => {
    const proxy = await proxyTo(s3.env.AWS_ENDPOINT_URL);
    vi.stubEnv('no_proxy', undefined);
    vi.stubEnv('HTTP_PROXY', proxy.url);
    await expectBody({ address });
    await s3Client().send(new PutObjectCommand({ Bucket: s3.bucket, Key: 'large', Body: Buffer.alloc(2 ** 23) }));
    expect(proxy.asked).toEqual(['GET', 'PUT'].map((method) => expect.stringMatching(`^${method} http://`)));
  });

  test('the rest of an object is sent only if it is unchanged', async () => {
    const { openS3 } = await import('../../store/download-s3.js');
    const whole = await openS3(address, { offset: 5000, version: '"another"' });
    const rest = await openS3(address, { offset: 5000, version: whole.version! });
    expect([whole.offset, rest.offset, rest.total]).toEqual([0, 5000, BODY.length]);
    expect(Buffer.concat(await rest.body.toArray()).equals(BODY.subarray(5000))).toBe(true);
    whole.body.destroy();
  });

  test('a missing object and a wrong key are mistakes of the user', async () => {
    expect(await refusal(failing({ address: 's3://dubhashi/none' }))).toContain('s3://dubhashi/none: NoSuchKey');
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'wrong');
    expect(await refusal(failing({ address }))).toContain('SignatureDoesNotMatch');
  });
});
