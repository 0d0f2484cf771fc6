// The process that keeps a home's embedded server running while any command holds a lease on it.
import getPort from 'get-port';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { DevServer } from './dev-server.js';
import type { Ports } from './dev-server.js';
import { socketName } from './lease.js';
import type { Greeting } from './lease.js';

const [home, program] = process.argv.slice(2);
const folder = join(home, 'temporal');
const host = '127.0.0.1';
/** Each lease, with the task queues that its holder has said it serves. */
const leases = new Map<Socket, string[]>();
let starting: Promise<{ server: DevServer; ports: Ports }>;
let stopping = false;

/** Starts the server, and again on the same ports if it dies, so that its clients find it again. */
async function start(ports: Ports): typeof starting {
  const server = await DevServer.start(program, folder, ports);
  void server.ended.then(() => {
    if (!stopping) (starting = start(ports)).catch(stop);
  });
  return { server, ports };
}

async function startOnFreePorts(uiPort?: number): typeof starting {
  return start({ grpc: await getPort({ host }), ui: await getPort({ host, port: uiPort }) });
}

async function stop(): Promise<void> {
  stopping = true;
  await starting.then(({ server }) => server.stop(), Boolean);
  process.exit();
}

async function lease(socket: Socket): Promise<void> {
  // It tries again, and finds the next supervisor.
  if (stopping) return void socket.destroy();
  leases.set(socket, []);
  createInterface(socket)
    .on('line', (queue) => leases.get(socket)?.push(queue))
    .on('error', () => socket.destroy());
  socket.on('close', () => leases.delete(socket) && leases.size === 0 && void stop());
  const greeting: Greeting = await starting.then(
    ({ ports }) => ({
      address: `${host}:${ports.grpc}`,
      ui: `http://${host}:${ports.ui}`,
      servedQueues: [...leases.values()].flat(),
    }),
    ({ message }: Error) => ({ error: message }),
  );
  socket.write(`${JSON.stringify(greeting)}\n`);
}

createServer(lease)
  // Another supervisor was first.
  .on('error', () => process.exit())
  .listen(socketName(home), () => {
    mkdirSync(folder, { recursive: true });
    // The UI's usual port can be taken, by another home's server, between choosing and binding it.
    starting = startOnFreePorts(8233).catch(() => startOnFreePorts());
    starting.catch(Boolean);
    // The command that started this may have been killed before it took its lease.
    setTimeout(() => leases.size === 0 && void stop(), 10_000);
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  });
