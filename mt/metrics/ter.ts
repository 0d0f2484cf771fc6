import { EditDistance } from './edit-distance.js';
import type { Alignment } from './edit-distance.js';
import type { Symbols } from './ngrams.js';
import { batches, referencesOf } from './statistics.js';
import type { Statistics } from './statistics.js';
import { plainScanner } from './tokenizers/none.js';
import { wordIds } from './symbols.js';

// The limits of sacreBLEU's search, which its scores depend on.
const LONGEST_PHRASE = 10;
const FARTHEST_MATCH = 50;
/** The search for a sentence ends when it has met this many shifts, in all its rounds. */
const MOST_SHIFTS_TRIED = 1000;

/** A move of `length` words from `start` to the place `target`. */
interface Shift {
  start: number;
  length: number;
  target: number;
}

/**
 * The statistics of TER (Snover et al., 2006) for each sentence: the fewest edits to any reference, and the references'
 * mean length. As in sacreBLEU, case is ignored and words end at white space.
 */
export function terStatistics(hypotheses: string[], references: string[][]): Statistics[] {
  const statistics: Statistics[] = [];
  for (const { lines, size } of batches(hypotheses, references, true)) {
    const ids = wordIds(plainScanner.split(lines));
    for (let s = 0; s < size; s++) {
      const wanted = referencesOf(ids, s, size);
      const edits = Math.min(...wanted.map((reference) => countEdits(ids[s], reference)));
      statistics.push([edits, wanted.reduce((sum, { length }) => sum + length, 0) / wanted.length]);
    }
  }
  return statistics;
}

/** Edits for each 100 words of the references: lower is better, and it can pass 100. */
export function computeTer([edits, referenceLength]: Statistics): number {
  return 100 * (referenceLength > 0 ? edits / referenceLength : Math.sign(edits));
}

/** Greedily makes the shift that saves the most insertions, deletions and substitutions, until none saves any. */
function countEdits(hypothesis: Symbols, reference: Symbols): number {
  const table = new EditDistance(reference, hypothesis.length);
  let words = Array.from(hypothesis);
  for (let made = 0, allowance = MOST_SHIFTS_TRIED; ; made++) {
    const distance = table.load(words);
    const shifts = findShifts(words, reference, table.align(words), allowance);
    allowance -= shifts.length;
    if (allowance <= 0) return made + distance;

    // Of equal shifts the first wins: the longest, then the earliest, then the one with the earliest target.
    shifts.sort((a, b) => b.length - a.length || a.start - b.start || a.target - b.target);
    let best = { words, distance };
    for (const shift of shifts) {
      const shifted = applyShift(words, shift);
      const left = table.variant(shifted, Math.min(shift.start, shift.target));
      if (left < best.distance) best = { words: shifted, distance: left };
    }
    if (best.distance === distance) return made + distance;
    words = best.words;
  }
}

/** The moves that bring a phrase to where the reference has it, if both places are wrong now. Stops near `limit`. */
function findShifts(words: Symbols, reference: Symbols, alignment: Alignment, limit: number): Shift[] {
  const { places, wrongInHypothesis, wrongInReference } = alignment;
  const shifts: Shift[] = [];
  for (let start = 0; start < words.length && shifts.length < limit; start++) {
    const last = Math.min(start + FARTHEST_MATCH, reference.length - 1);
    for (let match = Math.max(0, start - FARTHEST_MATCH); match <= last; match++) {
      if (words[start] !== reference[match]) continue;
      const longest = Math.min(LONGEST_PHRASE, words.length - start, reference.length - match);
      let wrongHere = 0;
      let wrongThere = 0;
      for (let length = 1; length <= longest && words[start + length - 1] === reference[match + length - 1]; length++) {
        wrongHere += wrongInHypothesis[start + length - 1];
        wrongThere += wrongInReference[match + length - 1];
        const overlaps = start < places[match + 1] && places[match + 1] <= start + length;
        if (wrongHere === 0 || wrongThere === 0 || overlaps) continue;
        for (let j = match; j <= match + length; j++) {
          if (j === match || places[j] !== places[j - 1]) shifts.push({ start, length, target: places[j] });
        }
      }
    }
  }
  return shifts;
}

function applyShift(words: number[], { start, length, target }: Shift): number[] {
  const shifted = words.slice();
  // A target past the phrase counts the phrase's own words. One within it, or at its end, does not.
  shifted.splice(target > start + length ? target - length : target, 0, ...shifted.splice(start, length));
  return shifted;
}
