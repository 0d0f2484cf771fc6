import { isAscii, isUtf8, transcode } from 'node:buffer';
import { InputError } from '../errors.js';
import type { Progress } from '../progress.js';
import { byteChunks, inputName } from './bytes.js';
import type { Input } from './bytes.js';

/** Far above any sentence, and low enough that a file with no line breaks is refused at once. */
export const MAX_LINE_BYTES = 4 * 1024 * 1024;

export const LF = 0x0a;
export const SPACE = 0x20;
const CR = 0x0d;
const BOM = Buffer.from('\uFEFF');

/** Whole lines of valid UTF-8, each ending in LF alone. */
export interface Block {
  bytes: Buffer;
  /** The number of its first line in the file, from 1. */
  line: number;
}

/** Yields a text in blocks, as soon as each has arrived. Every reader of lines is built on this one. */
export async function* lineBlocks(input: Input, progress?: Progress): AsyncGenerator<Block> {
  const name = inputName(input);
  let line = 1;
  let unfinished: Buffer[] = [];
  let unfinishedBytes = 0;

  function finish(end: Buffer): Block {
    let bytes: Buffer = Buffer.concat([...unfinished, end]);
    if (line === 1 && bytes.subarray(0, BOM.length).equals(BOM)) bytes = bytes.subarray(BOM.length);
    const block = { bytes: withoutFinalCRs(bytes), line };
    line += checkLines(name, block);
    return block;
  }

  for await (const chunk of byteChunks(input, progress)) {
    const end = chunk.lastIndexOf(LF) + 1;
    if (end > 0) {
      yield finish(chunk.subarray(0, end));
      [unfinished, unfinishedBytes] = [[], 0];
    }
    unfinished.push(chunk.subarray(end));
    unfinishedBytes += chunk.length - end;
    if (unfinishedBytes > MAX_LINE_BYTES + BOM.length + 1) throw tooLong(name, line);
  }
  if (unfinishedBytes === 0) return;
  if (line === 1) refuseOldMacLines(name, Buffer.concat(unfinished));
  const last = finish(Buffer.of(LF));
  // A file that is nothing but a BOM is empty.
  if (last.bytes.length > 1) yield last;
}

export function blockLines(bytes: Buffer): string[] {
  const text = bytes.subarray(0, -1);
  // By way of UTF-16, Devanagari is decoded five times as fast.
  return (isAscii(text) ? text.toString('latin1') : transcode(text, 'utf8', 'utf16le').toString('utf16le')).split('\n');
}

function tooLong(name: string, line: number): InputError {
  return InputError.at(name, line, `the line is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB; lines end at LF`);
}

/** UTF-16 needs a check of its own: without a BOM, English or Hindi in it is also valid UTF-8. */
function refuseUtf16(name: string, line: number, bytes: Buffer): void {
  if (line === 1 && ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))) {
    throw InputError.at(name, line, 'the file is UTF-16, not UTF-8; save it as UTF-8');
  }
  // Its first newline has a NUL on one side or the other.
  if (bytes.includes(0)) {
    throw InputError.at(name, line, 'a NUL byte: the file is UTF-16 or binary, not UTF-8 text; save it as UTF-8');
  }
}

/** A CR inside a line is text, but a file with several and no LF at all would be misread as one line. */
function refuseOldMacLines(name: string, wholeFile: Buffer): void {
  if (wholeFile.indexOf(CR) !== wholeFile.lastIndexOf(CR)) {
    throw InputError.at(name, 1, 'the lines end in CR alone; save the file with LF or CRLF line ends');
  }
}

/** Drops the CRs before each LF, in place. A CR elsewhere is text. */
function withoutFinalCRs(bytes: Buffer): Buffer {
  if (!bytes.includes(CR)) return bytes;
  let size = 0;
  for (let start = 0; start < bytes.length;) {
    const next = bytes.indexOf(LF, start) + 1;
    let end = next - 1;
    while (end > start && bytes[end - 1] === CR) end--;
    bytes.copyWithin(size, start, end);
    size += end - start;
    bytes[size++] = LF;
    start = next;
  }
  return bytes.subarray(0, size);
}

/** Returns the number of lines. */
function checkLines(name: string, { bytes, line }: Block): number {
  const valid = isUtf8(bytes);
  let count = 0;
  for (let start = 0; start < bytes.length; count++) {
    const end = bytes.indexOf(LF, start);
    if (end - start > MAX_LINE_BYTES) throw tooLong(name, line + count);
    if (line + count <= 2) refuseUtf16(name, line + count, bytes.subarray(start, end));
    if (!valid && !isUtf8(bytes.subarray(start, end))) {
      throw InputError.at(name, line + count, `${firstInvalid(bytes.subarray(start, end))}; save the file as UTF-8`);
    }
    start = end + 1;
  }
  return count;
}

function firstInvalid(line: Buffer): string {
  const repaired = Buffer.from(line.toString());
  const differs = repaired.findIndex((byte, i) => byte !== line[i]);
  // The three bytes of U+FFFD may begin as the broken character does.
  let at = differs < 0 ? repaired.length - 1 : differs;
  while ((repaired[at] & 0xc0) === 0x80) at--;
  return `byte ${at + 1} of the line (0x${line[at].toString(16).toUpperCase()}) is not valid UTF-8`;
}
