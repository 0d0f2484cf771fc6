// The commands that do no work of their own, in a home that has a finished run and whose server is not running.
import { dirname } from 'node:path';
import type { Job, Work } from './job.js';
import { SAMPLES } from './samples.js';
import { PHRASE } from './training-jobs.js';
import { BRIEF_NEURAL } from './translation-jobs.js';

function afterRun(work: (recipe: string, run: string) => Omit<Work, 'input'>): Job {
  return async (bench) => {
    const systems = { phrase: PHRASE, neural: { ...BRIEF_NEURAL, beam: 1 } };
    const { file, result } = await bench.pipeline.run(
      await bench.recipe(SAMPLES.tables.small, { systems }, SAMPLES.test.small),
    );
    await bench.pipeline.stop();
    return { input: 'news, two systems', ...work(file, result.run) };
  };
}

export const RUN_JOBS: Record<string, Job> = {
  'run (cached)': afterRun((recipe) => ({ command: ['run', recipe], api: ['run', recipe] })),
  runs: afterRun(() => ({ command: ['runs'] })),
  status: afterRun((_, run) => ({ command: ['status', run] })),
  report: afterRun((_, run) => ({ command: ['report', run] })),
  'models list': async () => ({ input: '', command: ['models', 'list'] }),
  async init(bench) {
    const { hi, description } = await bench.pairs(SAMPLES.text.small);
    return { input: description, command: ['init', dirname(hi)] };
  },
  '--help': async () => ({ input: '', command: ['--help'] }),
};
