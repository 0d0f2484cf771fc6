import type { Input } from '../mt/io/lines.js';

/** The file that a text command was given, or else standard input. */
export function fileOrStdin(file: string | undefined): Input {
  return file === undefined || file === '-' ? { name: 'standard input', stream: process.stdin } : file;
}
