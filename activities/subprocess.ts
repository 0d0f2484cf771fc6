import { fork } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { compiledPath } from '../mt/io/compiled.js';
import type { Progress } from '../mt/progress.js';
import { ERROR_KINDS } from './error-kinds.js';

export interface Request {
  name: string;
  args: unknown[];
}

export type Reply =
  | { progress: Parameters<Progress> }
  | { value: unknown }
  | { error: { message: string; stack?: string; kind: number } };

type Arguments<F> = F extends (...args: infer Given) => unknown ? Given : never;
type Value<F> = F extends (...args: never[]) => infer Returned ? Awaited<Returned> : never;

/**
 * A module in a process of its own, whose exported functions are called one at a time; each gets a `Progress` as its
 * last argument. Heavy work thus never holds up heartbeats, its memory is returned when it ends, and a crash in
 * TensorFlow spares the worker.
 */
export class Subprocess<Module> {
  private readonly child: ChildProcess;
  /** Says how the process ended. */
  private readonly ended: Promise<Error>;

  constructor(module: string, env: Record<string, string> = {}) {
    this.child = fork(compiledPath('activities/subprocess-host'), [compiledPath(module)], {
      env: { ...process.env, ...env },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    // TensorFlow chatters, so what the process says is shown only if it dies.
    let said = '';
    this.child.stderr?.on('data', (chunk) => (said = (said + chunk).slice(-2000)));
    this.ended = new Promise((resolve) => {
      this.child.on('error', resolve);
      this.child.on('close', (code, signal) => resolve(new Error(`${module} ended with ${signal ?? code}\n${said}`)));
    });
  }

  call<Name extends keyof Module & string>(
    name: Name,
    args: Arguments<Module[Name]>,
    progress?: Progress,
  ): Promise<Value<Module[Name]>> {
    return new Promise((resolve, reject) => {
      this.child.removeAllListeners('message').on('message', (reply: Reply) => {
        if ('progress' in reply) return progress?.(...reply.progress);
        if ('value' in reply) return resolve(reply.value as Value<Module[Name]>);
        const { message, stack, kind } = reply.error;
        reject(Object.assign(new (ERROR_KINDS[kind] ?? Error)(message), { stack }));
      });
      void this.ended.then(reject);
      // A failure to send means that the process has ended, which is reported above, with its cause.
      this.child.send({ name, args } satisfies Request, () => {});
    });
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.ended;
  }
}
