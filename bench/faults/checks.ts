import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashValue } from '../../store/hash.js';
import type { RunResult } from '../../workflows/run-state.js';
import type { Process } from '../processes.js';

/** What must be the same after faults: each system's scores, and the bytes of its model and its translations. */
export function outcomeOf({ systems }: RunResult): object[] {
  const digest = (files: string[]): string => hashValue(files.map((file) => readFileSync(file, 'base64')));
  return systems.map(({ name, scores, model, translations }) => ({
    name,
    scores,
    model: digest(
      readdirSync(model)
        .sort()
        .map((file) => join(model, file)),
    ),
    translations: digest(Object.values(translations)),
  }));
}

/** After a run there may be the workers, each with one trainer that still waits for a turn, and nothing else. */
export function strays(processes: Process[], workers: (number | undefined)[]): string[] {
  const trainers = workers.map((pid) =>
    processes.find((p) => p.parent === pid && p.command.includes('trainer-process')),
  );
  return processes.filter((p) => !workers.includes(p.pid) && !trainers.includes(p)).map(({ command }) => command);
}
