import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../../mt/errors.js';
import { MAX_LINE_BYTES } from '../../mt/io/blocks.js';
import { lineBatches, readLines, writeLines } from '../../mt/io/lines.js';
import { scratch } from '../support/index.js';

function file(content: string | Uint8Array) {
  const path = join(scratch(), 'corpus');
  writeFileSync(path, content);
  return path;
}

const piped = (chunks: Iterable<Uint8Array>) => ({ name: 'pipe', stream: Readable.from(chunks) });

async function refusal(input: Parameters<typeof readLines>[0]) {
  const error = await readLines(input).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

test.each([
  ['LF', 'एक\n\ntwo\n'],
  ['CRLF', 'एक\r\n\r\ntwo\r\n'],
  ['CRLF converted twice', 'एक\r\r\n\r\r\ntwo\r\r\n'],
  ['a BOM', '\uFEFFएक\n\ntwo\n'],
  ['no final newline', 'एक\n\ntwo'],
  ['gzip', gzipSync('\uFEFFएक\r\n\r\ntwo')],
  ['two gzip members', Buffer.concat([gzipSync('एक\n\nt'), gzipSync('wo\n')])],
])('%s gives the same lines as the clean file', async (_, content) => {
  expect(await readLines(file(content))).toEqual(['एक', '', 'two']);
});

test('lines end at LF only', async () => {
  const line = 'a\rb\u2028c\u2029d\x85e\ff';
  expect(await readLines(file(`${line}\nnext\n`))).toEqual([line, 'next']);
});

test('a file whose lines all end in CR is refused, not read as one line', async () => {
  expect(await refusal(file('one\rtwo\r'))).toContain(':1: the lines end in CR alone');
  expect(await readLines(file('one\rline'))).toEqual(['one\rline']);
});

test('an empty file has no lines, and a newline makes one', async () => {
  expect(await readLines(file(''))).toEqual([]);
  expect(await readLines(file('\uFEFF'))).toEqual([]);
  expect(await readLines(file('\n'))).toEqual(['']);
});

test('the lines do not depend on where the chunks break', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', 'क', '😀', '\u2028', '\rx') });
  await fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 9 }), fc.boolean(), async (lines, step, gzip) => {
      const text = Buffer.from('\uFEFF' + lines.map((line) => `${line}\r\n`).join(''));
      const bytes = gzip ? gzipSync(text) : text;
      const chunks = Array.from({ length: Math.ceil(bytes.length / step) }, (_, i) =>
        bytes.subarray(i * step, (i + 1) * step),
      );
      expect(await readLines(piped(chunks))).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test('written lines are read back', async () => {
  const path = join(scratch(), 'lines');
  await writeLines(path, ['', 'है ', '']);
  expect(await readLines(path)).toEqual(['', 'है ', '']);
});

test('a line is given as soon as it has arrived', async () => {
  const stream = new PassThrough();
  stream.write('\nunfinished');
  const batches = lineBatches({ name: 'pipe', stream });
  expect((await batches.next()).value).toEqual(['']);
  await batches.return(undefined);
});

test.each([
  ['Latin-1', [0x63, 0x61, 0x66, 0xe9, 0x20], 'byte 4 of the line (0xE9)'],
  ['a character cut short', [0x61, 0xe0, 0xa4], 'byte 2 of the line (0xE0)'],
  ['one that begins as U+FFFD does', [0xef, 0xbf], 'byte 1 of the line (0xEF)'],
  ['a surrogate', [0xed, 0xa0, 0x80], 'byte 1 of the line (0xED)'],
])('%s stops with the file, the line and the cause', async (_, bytes, cause) => {
  const path = file(Buffer.concat([Buffer.from('ठीक है\n'.repeat(50_000)), Buffer.from(bytes), Buffer.from('\nok\n')]));
  expect(await refusal(path)).toContain(`${path}:50001: ${cause} is not valid UTF-8`);
});

test.each(['\uFEFFनमस्ते\n', 'नमस्ते\n', 'hello\n'])('UTF-16 is named as the cause: %j', async (text) => {
  const bytes = Buffer.from(text, 'utf16le');
  expect(await refusal(file(bytes))).toMatch(/:[12]: .*UTF-16/);
  expect(await refusal(file(bytes.swap16()))).toMatch(/:[12]: .*UTF-16/);
});

test('a missing file, a folder and broken gzip are mistakes of the user', async () => {
  const folder = scratch();
  expect(await refusal(join(folder, 'none'))).toBe(`${join(folder, 'none')}: no such file`);
  expect(await refusal(folder)).toBe(`${folder}: is a folder, not a file`);
  const packed = gzipSync('some text\n'.repeat(100));
  expect(await refusal(file(packed.subarray(0, -6)))).toContain('cut short');
  expect(await refusal(file(packed.fill(0xff, 10, 20)))).toContain('damaged');
});

test('a line may reach the limit but not pass it', async () => {
  const longest = 'a'.repeat(MAX_LINE_BYTES);
  expect((await readLines(file(`${longest}\r\n`)))[0].length).toBe(MAX_LINE_BYTES);
  expect(await refusal(file(`ok\n${longest}a\n`))).toContain(':2: the line is longer than the limit of 4 MiB');
});

test('a line with no end is refused without being read to its end', async () => {
  function* endless() {
    for (;;) yield Buffer.alloc(65536, 'a');
  }
  expect(await refusal(piped(endless()))).toContain('pipe:1: the line is longer');
});
