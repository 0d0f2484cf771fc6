import { readdirSync, readFileSync } from 'node:fs';

export interface Process {
  pid: number;
  parent: number;
  command: string;
}

/** The live processes that have `mark` in their environment or command line, as whatever they start will. */
export function processesWith(mark: string): Process[] {
  return readdirSync('/proc')
    .filter(Number)
    .flatMap((pid) => {
      try {
        const [environment, command, status] = ['environ', 'cmdline', 'status'].map((file) =>
          readFileSync(`/proc/${pid}/${file}`, 'utf8'),
        );
        if (!environment.includes(mark) && !command.includes(mark)) return [];
        return {
          pid: Number(pid),
          parent: Number(/PPid:\s*(\d+)/.exec(status)?.[1]),
          command: command.replaceAll('\0', ' '),
        };
      } catch {
        return [];
      }
    });
}
