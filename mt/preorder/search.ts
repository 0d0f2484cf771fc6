import { FAR_BEFORE, JUST_AFTER, JUST_BEFORE, MAX_LENGTH, pairIndex } from './relations.js';

/** What a pair of right neighbours is worth, against a pair of words in the right order. */
const ADJACENCY = 1;

const SIDE = MAX_LENGTH + 1;
/** At [i, j], the gain from swapping every word below i with every later word below j. */
const swapGains = new Float64Array(SIDE * SIDE);
/** At [i, j], the gain from putting word j just after word i. */
const neighbourGains = new Float64Array(SIDE * SIDE);
/** At [start, end], the best order of that span: its score, its outer words and its split, negative if inverted. */
const scores = new Float64Array(SIDE * SIDE);
const firsts = new Uint8Array(SIDE * SIDE);
const lasts = new Uint8Array(SIDE * SIDE);
const splits = new Int8Array(SIDE * SIDE);

/**
 * Finds a binary tree whose nodes keep or swap their children (a bracketing transduction grammar), for the most pairs
 * that are expected to be in the right order and the most right neighbours. CKY is exact for the first; for the
 * second, each span offers only the outer words of its own best order.
 */
export function bestOrder(relations: Float64Array, length: number): number[] {
  tabulateGains(relations, length);
  for (let end = 1; end <= length; end++) {
    const word = (end - 1) * SIDE + end;
    firsts[word] = lasts[word] = end - 1;
    for (let start = end - 2; start >= 0; start--) fillSpan(start, end);
  }
  return readOrder(0, length, []);
}

function tabulateGains(relations: Float64Array, length: number): void {
  for (let j = 0; j < length; j++) {
    let column = 0;
    for (let i = 0; i < length; i++) {
      if (i < j) {
        const at = pairIndex(i, j);
        column += 2 * (relations[at + JUST_BEFORE] + relations[at + FAR_BEFORE]) - 1;
        neighbourGains[i * SIDE + j] = ADJACENCY * relations[at + JUST_AFTER];
        neighbourGains[j * SIDE + i] = ADJACENCY * relations[at + JUST_BEFORE];
      }
      swapGains[(i + 1) * SIDE + j + 1] = swapGains[(i + 1) * SIDE + j] + column;
    }
  }
}

function fillSpan(start: number, end: number): void {
  const span = start * SIDE + end;
  let best = -Infinity;
  for (let split = start + 1; split < end; split++) {
    const left = start * SIDE + split;
    const right = split * SIDE + end;
    const inside = scores[left] + scores[right];
    const swapGain = swapGains[right] - swapGains[span] - swapGains[split * SIDE + split] + swapGains[left];
    const straight = inside + neighbourGains[lasts[left] * SIDE + firsts[right]];
    const inverted = inside + neighbourGains[lasts[right] * SIDE + firsts[left]] + swapGain;
    if (straight > best) {
      best = straight;
      splits[span] = split;
    }
    if (inverted > best) {
      best = inverted;
      splits[span] = -split;
    }
  }
  const left = start * SIDE + Math.abs(splits[span]);
  const right = Math.abs(splits[span]) * SIDE + end;
  scores[span] = best;
  firsts[span] = firsts[splits[span] > 0 ? left : right];
  lasts[span] = lasts[splits[span] > 0 ? right : left];
}

function readOrder(start: number, end: number, order: number[]): number[] {
  if (end - start === 1) order.push(start);
  if (end - start <= 1) return order;
  const split = splits[start * SIDE + end];
  return split > 0
    ? readOrder(split, end, readOrder(start, split, order))
    : readOrder(start, -split, readOrder(-split, end, order));
}
