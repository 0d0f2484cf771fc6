import Table from 'cli-table3';
import { relative } from 'node:path';

const BORDERS = ['top', 'bottom', 'left', 'right', 'mid', 'mid-mid', 'left-mid', 'right-mid'];
const CORNERS = ['top', 'bottom'].flatMap((edge) => ['left', 'mid', 'right'].map((place) => `${edge}-${place}`));

/** Aligned columns with no rules. */
export function table(head: string[], rows: (string | number)[][]): string {
  const chars = { ...Object.fromEntries([...BORDERS, ...CORNERS].map((name) => [name, ''])), middle: '  ' };
  const columns = new Table({ head, chars, style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 } });
  columns.push(...rows);
  return columns.toString().replace(/ +$/gm, '');
}

/** Relative to the current folder, if it is inside it. */
export function shortPath(path: string): string {
  const inside = relative(process.cwd(), path);
  return inside.startsWith('..') ? path : inside;
}

function quote(word: string): string {
  return /^[\w./=:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command as this user would type it, with `input` piped in. */
export function commandLine(args: string[], input?: string): string {
  const program = process.env.npm_package_name === 'dubhashi' ? 'npm start -s --' : 'dubhashi';
  return `${input ? `echo ${quote(input)} | ` : ''}${program} ${args.map(quote).join(' ')}`;
}

/** Swedish dates are ISO's, in local time. */
export const localTime = (time: Date | string): string => new Date(time).toLocaleString('sv');

export function printResult<T>(result: T, json: boolean | undefined, describe: (result: T) => string): void {
  console.log(json ? JSON.stringify(result, null, 2) : describe(result));
}
