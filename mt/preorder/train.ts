import type { Progress } from '../progress.js';
import { Features } from './features.js';
import { fit } from './network/fit.js';
import type { Example } from './network/fit.js';
import { Network } from './network/network.js';
import { passagesOf, Preorderer } from './preorderer.js';
import { kendallTau, leftLeaningWords, referencePlaces } from './reference.js';
import { sampleAligned } from './sample.js';
import type { AlignedSentence, TrainingFiles } from './sample.js';

/** The most sentences that are read, which bounds both time and memory. */
const SAMPLE = 100_000;
const MAX_HELD_OUT = 1000;
const HELD_OUT_SHARE = 0.05;

/** The mean of Kendall's tau, from -1 to 1, in the source's order and in the preorderer's; 0 if there is no sentence. */
interface Tau {
  before: number;
  after: number;
  sentences: number;
}

/** Learns the target's word order from an aligned corpus. Tau is measured on sentences that it holds out. */
export async function trainPreorderer(
  files: TrainingFiles,
  progress?: Progress,
): Promise<{ preorderer: Preorderer; tau: Tau }> {
  const sentences = await sampleAligned(files, SAMPLE);
  const heldOut = sentences.splice(0, Math.min(MAX_HELD_OUT, Math.floor(HELD_OUT_SHARE * sentences.length)));
  const features = Features.learn(sentences);
  const network = new Network(features.names.length);
  fit(network, examplesOf(sentences, features), progress);
  const preorderer = new Preorderer(features, network, files.annotation !== undefined);
  return { preorderer, tau: measureTau(preorderer, heldOut) };
}

function examplesOf(sentences: AlignedSentence[], features: Features): Example[] {
  const leftLeaning = leftLeaningWords(sentences);
  return sentences.flatMap((sentence) =>
    passagesOf(sentence).map((passage) => {
      const { start, tokens } = passage;
      const positions = sentence.positions.slice(start, start + tokens.length);
      return {
        features: features.encode(passage),
        places: referencePlaces(positions, (i) => leftLeaning.has(tokens[i])),
      };
    }),
  );
}

function measureTau(preorderer: Preorderer, sentences: AlignedSentence[]): Tau {
  const sums = { before: 0, after: 0, sentences: 0 };
  for (const { tokens, tags, positions } of sentences) {
    const before = kendallTau(positions);
    if (Number.isNaN(before)) continue;
    sums.before += before;
    sums.after += kendallTau(preorderer.order(tokens, tags).map((index) => positions[index]));
    sums.sentences++;
  }
  const count = Math.max(1, sums.sentences);
  return { ...sums, before: sums.before / count, after: sums.after / count };
}
