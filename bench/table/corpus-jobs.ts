import type { StageName } from '../../workflows/run-state.js';
import type { Job } from './job.js';
import { SAMPLES } from './samples.js';
import { cleaningPeers } from './text-peers.js';

/** A command on the two files of a corpus, and the stages that it stands for. */
function onCorpus(command: string[], stages: StageName[]): Job {
  return async (bench, size) => {
    const { hi, en, description } = await bench.pairs(SAMPLES.text[size]);
    const labels = stages.map((stage) => `${stage} train`);
    return {
      input: description,
      command: [...command, hi, en],
      stages: { recipe: await bench.recipe(SAMPLES.text[size]), until: 'stats', labels },
    };
  };
}

export const CORPUS_JOBS: Record<string, Job> = {
  import: onCorpus(['import'], ['import']),
  clean: async (bench, size) => ({
    ...(await onCorpus(['clean', '--tokenize'], ['clean', 'filter'])(bench, size)),
    peers: cleaningPeers(await bench.pairs(SAMPLES.text[size])),
  }),
  stats: onCorpus(['stats'], ['stats']),
};
