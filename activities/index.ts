import type { Store } from '../store/store.js';
import { downloadActivity } from './download.js';
import { publishActivity } from './publish.js';
import { stageActivity } from './stage.js';
import type { StageActivity } from './stage.js';

/** The stages that run on the cpu queue. Each but `download` is the file of its name in stages/. */
export interface CpuStages {
  download: ReturnType<typeof downloadActivity>;
  import: StageActivity<typeof import('./stages/import.js')>;
  split: StageActivity<typeof import('./stages/split.js')>;
  clean: StageActivity<typeof import('./stages/clean.js')>;
  filter: StageActivity<typeof import('./stages/filter.js')>;
  stats: StageActivity<typeof import('./stages/stats.js')>;
  analyser: StageActivity<typeof import('./stages/analyser.js')>;
  annotate: StageActivity<typeof import('./stages/annotate.js')>;
  bpe: StageActivity<typeof import('./stages/bpe.js')>;
  encode: StageActivity<typeof import('./stages/encode.js')>;
  evaluate: StageActivity<typeof import('./stages/evaluate.js')>;
}

export interface GpuStages {
  translate: StageActivity<typeof import('./stages/translate.js')>;
}

export type CpuActivities = CpuStages & { publish: ReturnType<typeof publishActivity> };

export function cpuActivities(store: Store): CpuActivities {
  return {
    download: downloadActivity(store),
    import: stageActivity(store, 'import', { version: 1 }),
    split: stageActivity(store, 'split', { version: 1, unit: 'pairs' }),
    clean: stageActivity(store, 'clean', { version: 1, unit: 'pairs' }),
    filter: stageActivity(store, 'filter', { version: 1, unit: 'pairs' }),
    stats: stageActivity(store, 'stats', { version: 1 }),
    analyser: stageActivity(store, 'analyser', { version: 1 }),
    annotate: stageActivity(store, 'annotate', { version: 1, unit: 'bytes' }),
    bpe: stageActivity(store, 'bpe', { version: 1, unit: 'bytes' }),
    encode: stageActivity(store, 'encode', { version: 1, unit: 'bytes' }),
    evaluate: stageActivity(store, 'evaluate', { version: 1 }),
    publish: publishActivity(store),
  };
}

export function gpuStages(store: Store): GpuStages {
  return { translate: stageActivity(store, 'translate', { version: 1, unit: 'sentences', tensorflow: true }) };
}
