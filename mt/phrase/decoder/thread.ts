// What a decoding thread runs.
import { threadData } from '../../io/thread-data.js';
import { listCandidates } from '../tuning/candidates.js';
import type { CandidateLists, DevSentence } from '../tuning/candidates.js';
import { Decoder } from './decoder.js';
import type { DecoderSettings, Translation } from './decoder.js';
import type { Source, Tables } from './tables.js';

const { tables, settings } = threadData<{ tables: Tables; settings: DecoderSettings }>();
const decoder = new Decoder(tables, settings);

export function translate({ sources, count }: { sources: Source[]; count: number }): Translation[][] {
  return sources.map((source) => decoder.translate(source, count));
}

export function candidates(task: { sentences: DevSentence[]; scoredAs: Int32Array }): CandidateLists {
  return listCandidates(decoder, task.sentences, task.scoredAs);
}
