import { timeCommand } from '../support.js';
import type { CommandLine, CommandOptions, Timing } from '../support.js';
import type { Stages } from './pipeline.js';
import type { Workbench } from './workbench.js';

export const SIZES = ['small', 'large'] as const;
export type Size = (typeof SIZES)[number];

export interface Peer {
  name: string;
  time(): Promise<Timing>;
}

/** One piece of work, and each way to have it done. */
export interface Work {
  input: string;
  /** The arguments of `dubhashi`. */
  command: string[];
  stages?: Stages;
  /** The arguments of api-program.ts. */
  api?: string[];
  peers?: Peer[];
}

/** Makes the files that a row of the table needs. That is not timed. */
export type Job = (bench: Workbench, size: Size) => Promise<Work>;

export function peer(name: string, command: CommandLine, options?: CommandOptions): Peer {
  return { name, time: () => timeCommand(command, options) };
}
