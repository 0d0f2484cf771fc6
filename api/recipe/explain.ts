import { closest, distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import { keysAt, placesOf } from './shape.js';
import type { Path } from './strings.js';

export interface Fault {
  path: Path;
  message: string;
}

type Issue = z.core.$ZodIssue;

/** zod's issues in a user's terms, with the nearest valid name for a misspelt key or value. */
export function explainIssues(issues: Issue[], recipe: unknown, above: Path = []): Fault[] {
  const faults = issues.flatMap((issue): Fault[] => {
    const path = [...above, ...(issue.path as Path)];
    const given = path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], recipe);
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({ path: [...path, key], message: `unknown key; ${suggestKey(key, path)}` }));
    }
    if (given === undefined) return [{ path, message: 'is missing' }];
    const allowed = issue.code === 'invalid_value' ? issue.values : 'options' in issue && (issue.options as unknown[]);
    if (allowed)
      return [{ path, message: `cannot be ${JSON.stringify(given)}; ${suggest(String(given), allowed.map(String))}` }];
    if (issue.code === 'invalid_union' && issue.errors.length > 0) {
      return explainIssues(
        issue.errors.reduce((best, next) => (misfit(next) < misfit(best) ? next : best)),
        recipe,
        path,
      );
    }
    return [{ path, message: issue.message.replace(/^Invalid input: /, '').replace('array', 'a list') }];
  });
  // A misspelt key is usually why another is missing.
  return faults.sort((a, b) => Number(b.message.startsWith('unknown')) - Number(a.message.startsWith('unknown')));
}

/** Of a union's alternatives, the one that was meant is of the right type and has the fewest faults. */
function misfit(issues: Issue[]): number {
  return issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0) ? Infinity : issues.length;
}

/** A key that is right elsewhere has been indented wrongly, or given to `--set` without its path. */
function suggestKey(key: string, path: Path): string {
  const places = placesOf(key).filter((place) => !(path[0] === 'systems' && place.startsWith('systems.')));
  return places.length > 0 ? `did you mean ${places.join(' or ')}?` : suggest(key, keysAt(path));
}

export function suggest(given: string, valid: string[]): string {
  const lowered = valid.map((name) => name.toLowerCase());
  const nearest = closest(given.toLowerCase(), lowered);
  const near = valid.length > 1 && distance(given.toLowerCase(), nearest) <= given.length / 2;
  return near ? `did you mean ${valid[lowered.indexOf(nearest)]}?` : `expected ${valid.join(', ')}`;
}
