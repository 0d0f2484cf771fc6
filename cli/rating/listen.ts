import type { Express } from 'express';
import getPort from 'get-port';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { InputError } from '../../mt/errors.js';

/** The same each time, so that raters' links last. */
const USUAL_PORT = 8240;

/** Serves `app` for the time of `use`, which is given its address as a rater would type it. */
export async function withServer(
  app: Express,
  { host, port }: { host: string; port?: number },
  use: (address: string) => Promise<void>,
): Promise<void> {
  const refuse = ({ message }: Error): never => {
    throw new InputError(`cannot serve the page (${message}); check --host and --port`);
  };
  const server = app.listen(port ?? (await getPort({ host, port: USUAL_PORT }).catch(refuse)), host);
  await once(server, 'listening').catch(refuse);
  const bound = server.address() as AddressInfo;
  if (port === undefined && bound.port !== USUAL_PORT)
    console.error(`Port ${USUAL_PORT} is taken, so these links have another; --port chooses one that lasts.`);
  if (!/^(127\.|::1$)/.test(bound.address))
    console.error('Other machines can reach the page. It is plain HTTP: on an open network, put HTTPS in front of it.');
  const name = ['0.0.0.0', '::'].includes(bound.address) ? hostname() : isIPv6(host) ? `[${host}]` : host;
  try {
    await use(`http://${name}:${bound.port}/`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
