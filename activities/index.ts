import type { Store } from '../store/store.js';
import { downloadActivity } from './download.js';
import { promotionActivities } from './promotion.js';
import type { PromotionActivities } from './promotion.js';
import { publishActivity } from './publish.js';
import { retrainingActivities } from './retraining.js';
import type { RetrainingActivities } from './retraining.js';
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
  align: StageActivity<typeof import('./stages/align.js')>;
  preorderer: StageActivity<typeof import('./stages/preorderer.js')>;
  preorder: StageActivity<typeof import('./stages/preorder.js')>;
  bpe: StageActivity<typeof import('./stages/bpe.js')>;
  encode: StageActivity<typeof import('./stages/encode.js')>;
  extract: StageActivity<typeof import('./stages/extract.js')>;
  lm: StageActivity<typeof import('./stages/lm.js')>;
  decode: StageActivity<typeof import('./stages/decode.js')>;
  evaluate: StageActivity<typeof import('./stages/evaluate.js')>;
}

export interface GpuStages {
  translate: StageActivity<typeof import('./stages/translate.js')>;
}

export interface CpuActivities extends CpuStages, PromotionActivities, RetrainingActivities {
  /** One round of tuning. */
  tune: StageActivity<typeof import('./stages/tune.js')>;
  publish: ReturnType<typeof publishActivity>;
  // The stages of a promotion.
  seen: StageActivity<typeof import('./stages/seen.js')>;
  gate: StageActivity<typeof import('./stages/gate.js')>;
  contest: StageActivity<typeof import('./stages/contest.js')>;
}

export function cpuActivities(store: Store): CpuActivities {
  return {
    download: downloadActivity(store),
    import: stageActivity(store, 'import', { version: 1 }),
    split: stageActivity(store, 'split', { version: 1, unit: 'pairs' }),
    clean: stageActivity(store, 'clean', { version: 1, unit: 'pairs' }),
    filter: stageActivity(store, 'filter', { version: 1, unit: 'pairs' }),
    stats: stageActivity(store, 'stats', { version: 2 }),
    analyser: stageActivity(store, 'analyser', { version: 1 }),
    annotate: stageActivity(store, 'annotate', { version: 1, unit: 'bytes' }),
    align: stageActivity(store, 'align', { version: 1, unit: 'sweeps' }),
    preorderer: stageActivity(store, 'preorderer', { version: 1 }),
    preorder: stageActivity(store, 'preorder', { version: 1, unit: 'bytes' }),
    bpe: stageActivity(store, 'bpe', { version: 1, unit: 'bytes' }),
    encode: stageActivity(store, 'encode', { version: 1, unit: 'bytes' }),
    extract: stageActivity(store, 'extract', { version: 1 }),
    lm: stageActivity(store, 'lm', { version: 1 }),
    tune: stageActivity(store, 'tune', { version: 1, unit: 'sentences' }),
    decode: stageActivity(store, 'decode', { version: 1, unit: 'sentences' }),
    evaluate: stageActivity(store, 'evaluate', { version: 2 }),
    publish: publishActivity(store),
    seen: stageActivity(store, 'seen', { version: 1 }),
    gate: stageActivity(store, 'gate', { version: 1 }),
    contest: stageActivity(store, 'contest', { version: 1 }),
    ...promotionActivities(store),
    ...retrainingActivities(store),
  };
}

export function gpuStages(store: Store): GpuStages {
  return { translate: stageActivity(store, 'translate', { version: 1 }) };
}
