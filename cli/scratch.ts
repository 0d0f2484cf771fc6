import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let scratch: string | undefined;

/** A new folder that goes when the command ends, however it ends. */
export function scratchFolder(): string {
  if (!scratch) {
    const root = (scratch = mkdtempSync(join(tmpdir(), 'dubhashi-')));
    process.once('exit', () => rmSync(root, { recursive: true, force: true }));
    process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
  }
  return mkdtempSync(`${scratch}/`);
}
