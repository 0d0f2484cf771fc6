import type { SourceIds } from '../data/batch.js';
import { END, UNKNOWN } from '../data/vocabulary.js';

/** One more token for each of `beam` hypotheses a sentence; `parents` are their rows in the step before. */
export interface Extension {
  tokens: number[];
  parents: number[];
  beam: number;
  position: number;
  candidates: number;
}

/** For each hypothesis: its likeliest next tokens, best first, and the source position that it attends to most. */
export interface Predictions {
  probabilities: ArrayLike<number>;
  tokens: ArrayLike<number>;
  attended: ArrayLike<number>;
}

export interface Scorer {
  start(sentences: SourceIds[]): void;
  step(extension: Extension): Predictions;
  /** Forgets all but these sentences, given by their places among the current ones. */
  keep(sentences: number[]): void;
}

export interface Output {
  /** Without END. */
  tokens: number[];
  /** The source position behind each token. */
  attended: number[];
  /** The log-probability per token, END included. */
  score: number;
}

interface Hypothesis {
  token: number;
  attended: number;
  logProbability: number;
  previous?: Hypothesis;
  /** The row that `previous` had in its step. */
  parent: number;
}

interface Finished {
  hypothesis: Hypothesis;
  score: number;
}

interface Search {
  open: Hypothesis[];
  /** Best first. */
  finished: Finished[];
  maxLength: number;
}

/**
 * Length-normalised beam search over a batch of sentences; a sentence leaves the batch when it is done. Returns each
 * one's finished hypotheses, best first.
 */
export function beamSearch(scorer: Scorer, sentences: SourceIds[], beam: number, allowUnknown: boolean): Output[][] {
  const searches = sentences.map(([tokens], row): Search => ({
    open: [{ token: END, attended: 0, logProbability: 0, parent: row }],
    finished: [],
    maxLength: 2 * tokens.length + 10,
  }));
  scorer.start(sentences);
  for (let active = searches, position = 0; active.length > 0; position++) {
    const width = position === 0 ? 1 : beam;
    // A vocabulary smaller than the beam leaves rows over; they repeat the first, and their predictions are ignored.
    const rows = active.flatMap(({ open }) => Array.from({ length: width }, (_, i) => open[i] ?? open[0]));
    const [tokens, parents] = [rows.map(({ token }) => token), rows.map(({ parent }) => parent)];
    const predictions = scorer.step({ tokens, parents, beam: width, position, candidates: beam + 2 });
    const allowed = (token: number): boolean => (token === END ? position > 0 : token !== UNKNOWN || allowUnknown);
    active.forEach((search, i) => {
      const candidates = extend(search.open, i * width, predictions).filter(({ token }) => allowed(token));
      advance(search, candidates, beam, position + 1);
    });
    const going = active.flatMap(({ open }, i) => (open.length > 0 ? [i] : []));
    if (going.length > 0 && going.length < active.length) scorer.keep(going);
    active = going.map((i) => active[i]);
  }
  return searches.map(({ finished }) => finished.map(trace));
}

/** Every predicted continuation of one sentence's hypotheses, best first. */
function extend(open: Hypothesis[], firstRow: number, { probabilities, tokens, attended }: Predictions): Hypothesis[] {
  const perRow = tokens.length / attended.length;
  const candidates: Hypothesis[] = [];
  open.forEach((previous, i) => {
    const parent = firstRow + i;
    for (let at = parent * perRow; at < (parent + 1) * perRow; at++) {
      const logProbability = previous.logProbability + Math.log(probabilities[at] + Number.MIN_VALUE);
      candidates.push({ token: tokens[at], attended: attended[parent], logProbability, previous, parent });
    }
  });
  return candidates.sort((a, b) => b.logProbability - a.logProbability);
}

function advance(search: Search, candidates: Hypothesis[], beam: number, length: number): void {
  const last = length >= search.maxLength;
  for (const hypothesis of candidates.slice(0, beam)) {
    if (hypothesis.token !== END && !last) continue;
    search.finished.push({ hypothesis, score: hypothesis.logProbability / length });
  }
  search.finished.sort((a, b) => b.score - a.score);
  const open = candidates.filter(({ token }) => token !== END).slice(0, beam);
  // Poor hypotheses may end early, so the count alone does not stop a search whose leader is still ahead of them.
  const leading = open.length > 0 && open[0].logProbability / length > (search.finished[0]?.score ?? -Infinity);
  search.open = last || (search.finished.length >= beam && !leading) ? [] : open;
}

function trace({ hypothesis, score }: Finished): Output {
  const path: Hypothesis[] = [];
  for (let step: Hypothesis | undefined = hypothesis; step; step = step.previous)
    if (step.token !== END) path.push(step);
  path.reverse();
  return { tokens: path.map(({ token }) => token), attended: path.map(({ attended }) => attended), score };
}
