import { fork } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { compiledPath } from '../../mt/io/compiled.js';
import type { Started } from './start.js';

interface Forked {
  child: ChildProcess;
  ended: Promise<unknown[]>;
}

/** Workers for one run that outlast this process, and end with the run. Disposing lets go of them. */
export class BackgroundWorkers implements Disposable {
  private started?: Forked;

  /** Starts their process, which takes a second to load. It ends by itself if it is given no run. */
  prepare(): Forked {
    if (this.started) return this.started;
    const child = fork(compiledPath('workers/background'), { detached: true, stdio: 'ignore', execArgv: [] });
    return (this.started = { child, ended: once(child, 'exit') });
  }

  async serve({ id, queues }: Started): Promise<{ ended: Promise<unknown> }> {
    const { child, ended } = this.prepare();
    // A failure to send means that the process has ended, which is reported below.
    child.send([id, queues[0]], () => {});
    const [said] = await Promise.race([once(child, 'message'), ended]);
    if (said !== 'serving') throw new Error('the background workers did not start; a plain `dubhashi run` shows why');
    return { ended };
  }

  [Symbol.dispose](): void {
    const { child } = this.started ?? {};
    if (child?.connected) child.disconnect();
    child?.unref();
  }
}
