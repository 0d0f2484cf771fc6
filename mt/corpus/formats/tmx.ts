import { SaxesParser } from 'saxes';
import { InputError } from '../../errors.js';
import { MAX_LINE_BYTES } from '../../io/blocks.js';
import type { Document } from '../document.js';
import { languageCalled, wordsOf } from '../identify.js';
import type { Pair, PairBatches } from '../pair.js';
import { oneLine } from './reading.js';
import type { Reading } from './reading.js';
import { xmlText } from './xml-text.js';

/** Inline elements whose content is the original document's formatting, not text. */
const CODES = new Set(['bpt', 'ept', 'it', 'ph', 'ut']);

export async function* readTmx(document: Document, reading: Reading): PairBatches {
  const parser = new SaxesParser({ position: false, xmlns: false as const });
  const pairs: Pair[] = [];
  let unit = { line: 0, texts: reading.codes.map(() => '') };
  let side = -1;
  let segment: string | undefined;
  let codeDepth = 0;
  let sinceUnit = 0;

  const fail = (cause: string): never => {
    throw InputError.at(document.name, parser.line, cause);
  };
  const addText = (text: string): void => {
    if (segment !== undefined && codeDepth === 0) segment += text;
  };
  parser.on('error', ({ message }) => fail(`not well-formed XML: ${message}`));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'tu') unit = { line: parser.line, texts: reading.codes.map(() => '') };
    else if (name === 'seg') segment = '';
    else if (CODES.has(name)) codeDepth++;
    else if (name === 'tuv') {
      const [tag = ''] = wordsOf(attributes['xml:lang'] ?? attributes.lang ?? '');
      side = reading.codes.findIndex((code) => code === languageCalled(tag));
    }
  });
  parser.on('closetag', ({ name }) => {
    if (CODES.has(name)) codeDepth--;
    else if (name === 'seg') {
      if (side >= 0) unit.texts[side] ||= oneLine(segment ?? '');
      segment = undefined;
    } else if (name === 'tu') {
      if (unit.texts.includes('')) reading.skipped++;
      else pairs.push({ ...unit, file: document.name });
      sinceUnit = 0;
    }
  });

  for await (const text of xmlText(document, () => parser.line)) {
    if ((sinceUnit += text.length) > MAX_LINE_BYTES)
      fail(`a unit is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB`);
    parser.write(text);
    yield pairs.splice(0);
  }
  parser.close();
}
