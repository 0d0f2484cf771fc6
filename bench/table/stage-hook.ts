// Loaded into the worker's processes by NODE_OPTIONS. In a stage's process, it logs how long that took to answer. The
// seconds that a run shows for the stage would not do, since they include the store's.
import { appendFileSync } from 'node:fs';

export interface Answer {
  /** In milliseconds since the epoch. */
  at: number;
  seconds: number;
}

const send = process.send?.bind(process);

if (send && process.argv[2]?.includes('/activities/stages/')) {
  process.send = (reply: object): boolean => {
    const answer: Answer = { at: Date.now(), seconds: process.uptime() };
    if ('value' in reply) appendFileSync(process.env.STAGE_LOG ?? '', `${JSON.stringify(answer)}\n`);
    return send(reply);
  };
}
