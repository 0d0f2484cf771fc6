import { existsSync } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { checkpointOf, translateWithOpenNmt } from '../opennmt.js';
import { dubhashi, peerPath, timeCommand } from '../support.js';
import { peer } from './job.js';
import type { Peer } from './job.js';
import type { Workbench } from './workbench.js';

/** Where bench/neural.ts stops OpenNMT-py's training. */
const STEPS = 3000;

/** The model in `keep`, on text that is tokenised, lower-cased and segmented for it. It is not charged for that. */
export async function openNmt(bench: Workbench, keep: string | undefined, source: string): Promise<Peer[]> {
  if (!keep || !existsSync(checkpointOf(keep, STEPS))) {
    console.error(`There is no model of step ${STEPS} in --keep: skipping OpenNMT-py.`);
    return [];
  }
  if (!peerPath('OPENNMT_PYTHON') || !peerPath('OPENNMT_SOURCE')) return [];
  return bench.once(['OpenNMT-py', source], async (folder) => {
    const [tokens, stdout] = [join(folder, 'tokens'), join(folder, 'test.hi')];
    const lines = await readLines(await bench.output('tokenize', '--lang', 'hi', source));
    await writeLines(
      tokens,
      lines.map((line) => line.toLowerCase()),
    );
    await timeCommand(dubhashi('bpe', 'apply', '--codes', join(keep, 'codes.hi'), tokens), { stdout });
    await symlink(resolve(checkpointOf(keep, STEPS)), checkpointOf(folder, STEPS));
    return [{ name: 'OpenNMT-py', time: () => translateWithOpenNmt(folder, STEPS) }];
  });
}

export function sacreBleu(reference: string, systems: string[], ...flags: string[]): Peer[] {
  const python = peerPath('OPENNMT_PYTHON');
  const command = ['-m', 'sacrebleu', reference, '--input', ...systems, '--format', 'text', ...flags];
  return python ? [peer('sacreBLEU', [python, ...command])] : [];
}
