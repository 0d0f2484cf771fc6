import { lineBatches } from '../io/lines.js';

const EXAMPLES = 5;
/** Some pairs are dropped for being pages long. */
const CLIP = /^(.{300}).+/su;

export interface DroppedByRule {
  rule: string;
  pairs: number;
  examples: { file: string; line: number; source: string; target: string }[];
}

/** Counts the pairs in the filters' logs, with the first few of each rule. Every one of `rules` is listed. */
export async function readDropped(logs: string[], rules: string[]): Promise<DroppedByRule[]> {
  const dropped = rules.map((rule): DroppedByRule => ({ rule, pairs: 0, examples: [] }));
  for (const log of logs) {
    for await (const rows of lineBatches(log)) {
      for (const row of rows) {
        const [name, file, line, ...texts] = row.split('\t');
        // The header is the one row that names no rule.
        const rule = dropped.find(({ rule }) => rule === name);
        if (!rule || rule.pairs++ >= EXAMPLES) continue;
        const [source, target] = texts.map((text) => text.replace(CLIP, '$1…'));
        rule.examples.push({ file, line: Number(line), source, target });
      }
    }
  }
  return dropped;
}
