import { Tinypool } from 'tinypool';
import { compiledPath } from './compiled.js';
import { usableCores } from './cores.js';

type Task<F> = F extends (task: infer Given) => unknown ? Given : never;
type Value<F> = F extends (task: never) => infer Returned ? Awaited<Returned> : never;

/**
 * A module's exported functions, run on threads. Arrays in shared memory reach them without a copy; `data` is given
 * once to each thread, which finds it with `threadData`.
 */
export class Threads<Module> {
  private readonly pool: Tinypool;

  constructor(module: string, data?: unknown, size = usableCores()) {
    this.pool = new Tinypool({ filename: compiledPath(module), workerData: data, minThreads: size, maxThreads: size });
  }

  run<Name extends keyof Module & string>(name: Name, task: Task<Module[Name]>): Promise<Value<Module[Name]>> {
    return this.pool.run(task, { name });
  }

  stop(): Promise<void> {
    return this.pool.destroy();
  }
}
