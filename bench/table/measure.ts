import { join } from 'node:path';
import { compiledPath } from '../../mt/io/compiled.js';
import { dubhashi, fastest, megabytes, timeCommand, withTemporaryFolder } from '../support.js';
import type { CommandLine, Timing } from '../support.js';
import type { Work } from './job.js';
import type { Workbench } from './workbench.js';

export const HEADER = [
  ...['input', 'seconds', 'peak memory'],
  ...['stage', 'its work', 'Temporal and store', 'API'],
  ...['fastest peer', 'its seconds', 'its memory', 'ratio'],
];

/** What takes longer than this is run once. */
const PATIENCE_SECONDS = 1;

const figures = ({ seconds, peakBytes }: Timing): string[] => [seconds.toFixed(2), megabytes(peakBytes)];

/** Each run is in a new folder, and its output goes to a file there. */
function timeProgram(command: CommandLine): Promise<Timing> {
  return withTemporaryFolder((cwd) => timeCommand(command, { cwd, stdout: join(cwd, 'output') }));
}

/** The cells under `HEADER`. */
export async function measure(work: Work, { pipeline }: Workbench, runs: number): Promise<string[]> {
  const best = (run: () => Promise<Timing>): Promise<Timing> => fastest(run, runs, PATIENCE_SECONDS);
  const ours = await best(() => timeProgram(dubhashi(...work.command)));
  const stage = work.stages && (await pipeline.time(work.stages));
  const program = work.api && [process.execPath, compiledPath('bench/table/api-program'), ...work.api];
  const api = program && (await best(() => timeProgram(program)));
  const peers: (Timing & { name: string })[] = [];
  for (const { name, time } of work.peers ?? []) peers.push({ name, ...(await best(time)) });
  const peer = peers.sort((a, b) => a.seconds - b.seconds).at(0);
  return [
    ...[work.input, ...figures(ours)],
    work.stages?.labels.map((label) => label.split(' ')[0]).join(', ') ?? '',
    ...[stage?.work, stage?.added, api?.seconds].map((seconds) => seconds?.toFixed(2) ?? ''),
    ...(peer ? [peer.name, ...figures(peer), `${(peer.seconds / ours.seconds).toFixed(1)}x`] : []),
  ];
}
