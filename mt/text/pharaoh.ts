// Pharaoh format: a sentence pair's links as `source-target`, counted from 0, with a space between links.
import { splitTokens } from './split.js';

export type Link = [source: number, target: number];

/** One line for each pair, in pieces that are worth a write. */
export function* pharaohText(alignments: Iterable<Link[]>): Generator<string> {
  let text = '';
  for (const links of alignments) {
    text += `${links.map(([source, target]) => `${source}-${target}`).join(' ')}\n`;
    if (text.length < 1 << 16) continue;
    yield text;
    text = '';
  }
  yield text;
}

export function parseLinks(line: string): Link[] {
  return splitTokens(line).map((link) => [parseInt(link, 10), Number(link.slice(link.indexOf('-') + 1))]);
}
