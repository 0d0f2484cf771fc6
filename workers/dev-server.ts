import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Ports {
  grpc: number;
  ui: number;
}

const START_LIMIT_MS = 60_000;
const SETTINGS = [
  'frontend.enableServerVersionCheck=false',
  // The default of 20 is for each of many shards. This server has one, so every step of a run would wait 50 ms.
  'history.transferProcessorMaxPollRPS=1000',
];

/** Temporal's own development server, on loopback, with its database in `folder`. */
export class DevServer {
  readonly ended: Promise<unknown>;

  private constructor(private readonly child: ChildProcess) {
    this.ended = once(child, 'exit');
  }

  static async start(program: string, folder: string, ports: Ports): Promise<DevServer> {
    const [database, logFile, pidFile] = ['temporal.db', 'server.log', 'server.pid'].map((name) => join(folder, name));
    await killOrphan(pidFile, database);
    const args = [
      ...['server', 'start-dev', '--ip', '127.0.0.1', '--port', `${ports.grpc}`, '--ui-port', `${ports.ui}`],
      ...['--db-filename', database, ...SETTINGS.flatMap((setting) => ['--dynamic-config-value', setting])],
    ];
    const log = openSync(logFile, 'w');
    // It does not start without a user's name, and a container's user often has none.
    const env = { ...process.env, USER: process.env.USER || 'dubhashi', TEMPORAL_VERSION_CHECK_DISABLED: '1' };
    const server = new DevServer(spawn(program, args, { env, stdio: ['ignore', log, log] }));
    closeSync(log);
    await writeFile(pidFile, String(server.child.pid));
    // It prints its addresses once its default namespace answers.
    for (const started = Date.now(); server.running && Date.now() - started < START_LIMIT_MS; await sleep(20)) {
      if ((await readFile(logFile, 'utf8')).includes(`:${ports.ui}\n`)) return server;
    }
    await server.stop();
    throw new Error(`Temporal's server did not start:\n${(await readFile(logFile, 'utf8')).slice(-1000)}`);
  }

  private get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Its database is safe at every moment, and a polite stop takes seconds in which no command could start. */
  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.ended;
  }
}

/** A supervisor that was killed leaves its server on the database. Process ids are reused, hence the check. */
async function killOrphan(pidFile: string, database: string): Promise<void> {
  const pid = Number(await readFile(pidFile, 'utf8').catch(() => ''));
  const command = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
  if (command.includes(`\0--db-filename\0${database}\0`)) process.kill(pid, 'SIGKILL');
}
