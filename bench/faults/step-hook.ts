// Loaded into the workers' processes by NODE_OPTIONS. In a trainer it logs every update and every save, since
// heartbeats show too few of them to count the lost ones. It also makes each update take a while, so that faults can
// land between checkpoints.
import { appendFileSync } from 'node:fs';
import type { Entry } from './step-log.js';

const STEP_MS = 30;
const send = process.send?.bind(process);
const log = (entry: Entry): void => appendFileSync(process.env.STEP_LOG ?? '', `${JSON.stringify(entry)}\n`);

if (send && process.argv[2]?.endsWith('trainer-process.js')) {
  let step = 0;
  process.send = (reply: { value?: { step: number } }): boolean => {
    // Of the trainer's functions, only `save` returns nothing, and the others but `step` return the whole history.
    if ('value' in reply && !reply.value) log({ trainer: process.pid, step, saved: true });
    if (!reply.value || 'validations' in reply.value) return send(reply);
    ({ step } = reply.value);
    log({ trainer: process.pid, step });
    setTimeout(() => send(reply), STEP_MS);
    return true;
  };
}
