import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { oraPromise } from 'ora';

/** Runs one installation command behind a spinner. A failure quotes the end of what the command said. */
export async function installStep(title: string, program: string, args: string[], cwd?: string): Promise<void> {
  const running = promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 28 });
  await oraPromise(running, { text: title, discardStdin: false }).catch((error: Error & { stderr?: string }) => {
    const cause = (error.stderr || error.message).trim().split('\n').slice(-15).join('\n');
    throw new Error(`${title} failed (${program} ${args.join(' ')}):\n${cause}`);
  });
}
