import { spawn } from 'node:child_process';
import { mkdir, realpath } from 'node:fs/promises';
import { connect } from 'node:net';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporalProgram } from '../infra/temporal.js';
import { compiledPath } from '../mt/io/compiled.js';
import { socketName } from './lease.js';
import type { Greeting } from './lease.js';

export interface EmbeddedServer {
  address: string;
  ui: string;
  /** The task queues that other commands were serving when this one joined. */
  servedQueues: string[];
  /** Tells later commands that this one serves a queue. */
  announce(queue: string): void;
  release(): void;
}

const ATTEMPTS = 600;

/** Joins the home's server, having started it if it was not running. That takes a second, which `meanwhile` can use. */
export async function joinEmbeddedServer(folder: string, meanwhile?: () => Promise<unknown>): Promise<EmbeddedServer> {
  const program = await temporalProgram();
  await mkdir(folder, { recursive: true });
  const home = await realpath(folder);
  let supervising = false;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const socket = connect(socketName(home));
    const greeting = await greetingOf(socket);
    if (greeting && 'error' in greeting) {
      socket.destroy();
      throw new Error(greeting.error);
    }
    if (greeting)
      return { ...greeting, announce: (queue) => socket.write(`${queue}\n`), release: () => socket.destroy() };
    if (!supervising) {
      supervising = true;
      spawn(process.execPath, [compiledPath('workers/supervisor'), home, program], { detached: true, stdio: 'ignore' })
        .on('exit', () => (supervising = false))
        .unref();
      await meanwhile?.();
    }
    await sleep(50);
  }
  throw new Error(`could not start the embedded Temporal server of ${home}`);
}

/** Nothing, if no supervisor is there or it is on its way out. */
function greetingOf(socket: Socket): Promise<Greeting | undefined> {
  return new Promise((resolve) => {
    let line = '';
    socket.setEncoding('utf8').on('data', (text) => (line += text).endsWith('\n') && resolve(JSON.parse(line)));
    for (const event of ['error', 'close']) socket.on(event, () => resolve(undefined));
  });
}
