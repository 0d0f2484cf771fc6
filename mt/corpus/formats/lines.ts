import { inStep } from '../aligned.js';
import { linesOf } from '../document.js';
import type { Document } from '../document.js';
import type { PairBatches } from '../pair.js';

/** Reads files that match by line number: the source, then each reference. */
export async function* readAligned(documents: Document[]): PairBatches {
  const streams = documents.map((document) => ({ name: document.name, batches: linesOf(document) }));
  const file = documents[0].name;
  let line = 0;
  for await (const sides of inStep(streams)) {
    yield sides[0].map((_, i) => ({ texts: sides.map((lines) => lines[i]), file, line: ++line }));
  }
}
