// Pharaoh format: a sentence pair's links as `source-target`, counted from 0, with a space between links.
import { splitTokens } from '../../text/split.js';

export type Link = [source: number, target: number];

export function formatLinks(links: Link[]): string {
  return links.map(([source, target]) => `${source}-${target}`).join(' ');
}

export function parseLinks(line: string): Link[] {
  return splitTokens(line).map((link) => [parseInt(link, 10), Number(link.slice(link.indexOf('-') + 1))]);
}
