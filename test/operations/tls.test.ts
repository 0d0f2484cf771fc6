import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { TLSSocket } from 'node:tls';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { condaEnvironment } from '../../infra/conda.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import { project } from '../pipeline/project.js';
import { scratch } from '../support/index.js';
import { startWorker } from './support.js';

const KEY = 'hush-api-key';
const folder = scratch();
const pem = (name: string) => readFileSync(join(folder, name), 'utf8');

beforeAll(async () => {
  const openssl = join(await condaEnvironment('openssl', ['openssl']), 'bin', 'openssl');
  function certify(name: string, ...flags: string[]) {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    execFileSync(openssl, ['req', '-x509', ...key, '-subj', `/CN=${name}`, '-out', `${name}.pem`, ...flags], {
      cwd: folder,
      stdio: 'pipe',
    });
  }
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
  certify('ca');
  certify('stranger');
  certify('server', ...signed, '-addext', 'subjectAltName=DNS:temporal.test');
  certify('client', ...signed);
});

/** A TLS endpoint before a real server, as Temporal Cloud has: it takes a client's certificate, or else an API key. */
async function gateway() {
  const user = project({});
  const temporal = await joinEmbeddedServer(user.home);
  const upstream = connect(`http://${temporal.address}`).on('error', () => {});
  const server = createSecureServer({
    key: pem('server.key'),
    cert: pem('server.pem'),
    ca: pem('ca.pem'),
    requestCert: true,
    rejectUnauthorized: false,
  });
  server.on('stream', (stream, headers) => {
    stream.on('error', () => {});
    if (!(stream.session!.socket as TLSSocket).authorized && headers.authorization !== `Bearer ${KEY}`) {
      const refusal = { 'content-type': 'application/grpc', 'grpc-status': 16, 'grpc-message': 'who are you?' };
      return stream.respond(refusal, { endStream: true });
    }
    const request = upstream.request({ ...headers, ':scheme': 'http', authorization: undefined }).on('error', () => {});
    let trailers = {};
    request.on('trailers', (received) => (trailers = received));
    request.on('response', (response) => {
      if (stream.destroyed) return;
      const ended = 'grpc-status' in response;
      stream.respond(response, { endStream: ended, waitForTrailers: !ended });
      if (!ended) request.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => request.destroy()).pipe(request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    upstream.destroy();
    temporal.release();
  });
  const env = {
    TEMPORAL_ADDRESS: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(folder, 'ca.pem'),
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    DUBHASHI_DEBUG: '1',
  };
  return { user, env };
}

test.each([
  ['an API key', () => ({ TEMPORAL_API_KEY: KEY })],
  [
    "a client's certificate",
    () => ({
      TEMPORAL_TLS_CLIENT_CERT_PATH: join(folder, 'client.pem'),
      TEMPORAL_TLS_CLIENT_KEY_DATA: pem('client.key'),
      TEMPORAL_API_KEY: '',
    }),
  ],
])('a command and a worker reach the server over TLS with %s, and do not show it', async (_, credentials) => {
  const { user, env } = await gateway();
  const worker = await startWorker(user, { ...env, ...credentials() }, '--queue', 'cpu');
  const { code, stderr } = await user.command(['run', 'recipe.yaml', '--until', 'download'], {
    ...env,
    ...credentials(),
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining('download train.hi')]);
  expect(stderr + worker.output.stderr).not.toMatch(/hush|PRIVATE KEY/);
});

test('a wrong key, a server that is not trusted and faulty variables are each refused with their cause', async () => {
  const { user, env } = await gateway();
  const cases = [
    [{ TEMPORAL_API_KEY: 'hush-wrong' }, 1, /with TLS: who are you\?/],
    [
      { TEMPORAL_API_KEY: KEY, TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(folder, 'stranger.pem') },
      1,
      /with TLS: .*certificate/,
    ],
    [{ TEMPORAL_TLS_CLIENT_CERT_PATH: 'absent.pem' }, 2, /TEMPORAL_TLS.*absent\.pem/],
    [{ TEMPORAL_ADDRESS: `me:hush@${env.TEMPORAL_ADDRESS}` }, 2, /HOST:PORT/],
  ] as const;
  await Promise.all(
    cases.map(async ([changes, status, message]) => {
      const { code, stderr } = await user.command(['runs'], { ...env, ...changes });
      expect([code, stderr]).toEqual([status, expect.stringMatching(message)]);
      expect(stderr).not.toContain('hush');
    }),
  );
});
