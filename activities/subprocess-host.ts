// The process behind a Subprocess.
import { pathToFileURL } from 'node:url';
import type { Progress } from '../mt/progress.js';
import { ERROR_KINDS } from './error-kinds.js';
import type { Reply, Request } from './subprocess.js';

const PROGRESS_EVERY_MS = 200;
const parent = process.ppid;
const reply = (message: Reply): unknown => process.send?.(message);
const die = (): unknown => process.kill(process.pid, 'SIGKILL');

// Ctrl-C reaches the whole process group; the parent decides when this ends, perhaps after one more checkpoint.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', die);

let lastProgress = 0;
const progress: Progress = (done, total) => {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  // A loop that never yields would not see the disconnect event.
  if (process.ppid !== parent) die();
  reply({ progress: [done, total] });
};

process.on('message', async ({ name, args }: Request) => {
  try {
    const module = await import(pathToFileURL(process.argv[2]).href);
    reply({ value: await module[name](...args, progress) });
  } catch (error) {
    const { message, stack } = error as Error;
    reply({ error: { message, stack, kind: ERROR_KINDS.findIndex((Kind) => error instanceof Kind) } });
  }
});
