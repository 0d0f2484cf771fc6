// An address that stands for many files: a glob, a folder, or an S3 prefix.
import picomatch from 'picomatch';
import { InputError } from '../errors.js';
import { displayAddress, locationOf, locationsOf } from './locations.js';
import type { Source } from './options.js';
import { NOT_CORPUS } from './unpack.js';

export interface Pattern {
  /** The folder or prefix before the first wildcard, taken literally. */
  base: string;
  glob: string;
}

export interface Match {
  address: string;
  /** What the pattern's stars stand for in it. */
  stars: string;
}

export function isPattern(address: string): boolean {
  return !/^https?:\/\//i.test(address) && /\*|\/$/.test(address);
}

export function parsePattern(address: string): Pattern {
  const whole = address.endsWith('/') ? `${address}**` : address;
  const cut = whole.lastIndexOf('/', whole.indexOf('*')) + 1;
  return { base: whole.slice(0, cut), glob: whole.slice(cut) };
}

/** Chooses among the names under a pattern's base, in an order that no locale changes. */
export function matchNames({ base, glob }: Pattern, names: string[]): Match[] {
  const expression = picomatch.makeRe(glob, { capture: true });
  return names.toSorted().flatMap((name) => {
    const found = !NOT_CORPUS.test(name) && expression.exec(name);
    return found ? { address: base + name, stars: JSON.stringify(found.slice(1)) } : [];
  });
}

/** One source for each file of a pattern, or for each group of line-aligned files in which the stars are the same. */
export function expandSource(source: Source, matches: Map<string, Match[]>): Source[] {
  const locations = locationsOf(source);
  const lists = locations.map(({ address }) => matches.get(address));
  const found = lists.flatMap((list) => list ?? []);
  if (found.length === 0) return [source];
  if (lists.includes(undefined)) throw new InputError('give a pattern for every language, or for none');
  if (locations.some(({ sha256 }) => sha256)) throw new InputError('a checksum goes with one file, not a pattern');
  if (!source.files) return found.map(({ address }) => ({ ...source, [source.url ? 'url' : 'file']: address }));

  function counterpart({ address, stars }: Match, pattern: string): string {
    const [first, second] = matches.get(pattern)?.filter((other) => other.stars === stars) ?? [];
    if (!first) throw new InputError(`${address} has no counterpart among ${displayAddress(pattern)}`);
    if (second) throw new InputError(`${first.address} and ${second.address} must differ where the pattern has a *`);
    return first.address;
  }
  const sides = Object.entries(source.files);
  return [...new Map(found.map((match) => [match.stars, match])).values()].map((match) => {
    const files = sides.map(([code, side]) => [
      code,
      [side].flat().map((file) => counterpart(match, locationOf(file).address)),
    ]);
    return { ...source, files: Object.fromEntries(files) };
  });
}
