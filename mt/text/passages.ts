export const SENTENCE_END = /^\p{Sentence_Terminal}$/u;
const CLAUSE_END = /^[,;:]$/;

/**
 * Cuts a line into stretches whose tokens' sizes add up to less than `limit`: after a sentence if possible, else
 * after a clause.
 */
export function cutPoints(
  tokens: string[],
  limit: number,
  size: (index: number) => number = () => 1,
): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  for (let start = 0, end = 0; start < tokens.length; start = end) {
    for (let total = size(end++); end < tokens.length && (total += size(end)) < limit;) end++;
    if (end < tokens.length) {
      const stretch = tokens.slice(start, end);
      const [sentence, clause] = [SENTENCE_END, CLAUSE_END].map((mark) => stretch.findLastIndex((t) => mark.test(t)));
      end = start + (sentence + 1 || clause + 1 || stretch.length);
    }
    stretches.push([start, end]);
  }
  return stretches;
}
