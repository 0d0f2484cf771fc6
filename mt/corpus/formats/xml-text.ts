import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { InputError } from '../../errors.js';
import { headOf } from '../document.js';
import type { Document } from '../document.js';

/** The encoding that XML's first bytes declare (XML 1.0, appendix F). */
export function xmlEncoding(head: Buffer): string {
  const start = head.toString('hex', 0, 2);
  if (start === 'fffe' || start === '3c00') return 'utf-16le';
  if (start === 'feff' || start === '003c') return 'utf-16be';
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(head.toString('latin1'))?.[1];
  // A declaration that can be read as ASCII is not in UTF-16, whatever it still says after an editor saved it.
  return declared === undefined || /^utf-?16/i.test(declared) ? 'utf-8' : declared;
}

/** Yields an XML file's text. `line` tells how far the reader has come. */
export async function* xmlText(document: Document, line: () => number): AsyncGenerator<string> {
  const encoding = xmlEncoding(await headOf(document));
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw InputError.at(document.name, 1, `unknown encoding ${encoding}`);
  }
  // Fed alike, it shows where in a chunk the strict one failed.
  const lenient = new TextDecoder(encoding);
  for await (const chunk of createReadStream(document.path)) {
    const text = lenient.decode(chunk, { stream: true });
    try {
      decoder.decode(chunk, { stream: true });
    } catch {
      const before = text.slice(0, text.indexOf('\uFFFD')).split('\n').length - 1;
      throw InputError.at(document.name, line() + before, `bytes that are not valid ${encoding.toUpperCase()}`);
    }
    yield text;
  }
}
