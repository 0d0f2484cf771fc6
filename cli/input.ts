import { InvalidArgumentError } from 'commander';
import type { Input } from '../mt/io/lines.js';

/** The file that a text command was given, or else standard input. */
export function fileOrStdin(file: string | undefined): Input {
  return file === undefined || file === '-' ? { name: 'standard input', stream: process.stdin } : file;
}

/** Parses an option's value. */
export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && +value >= least && +value <= most) return +value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
