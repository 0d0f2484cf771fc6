/// <reference lib="esnext.disposable" preserve="true" />
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openModel } from '../store/models.js';
import { checkStrings } from './arguments.js';
import { checkRange, MAX_N_BEST, openTranslator } from './translator.js';
import type { Translation, Translator } from './translator.js';

export interface ModelOptions {
  /** Hypotheses kept at each step: 5, or a phrase-based model's own, unless given. */
  beam?: number;
}

/** Calls that are made at the same time take turns. `await using` closes it. */
export interface Model extends AsyncDisposable {
  /** Raw text to finished sentences, one for each line. */
  translate(lines: string[]): Promise<string[]>;
  /** Up to `count` different translations of each line, best first. */
  nBest(lines: string[], count: number): Promise<Translation[][]>;
  /** Waits for the calls that were made, then ends the model's threads or processes, which keep a program alive. */
  close(): Promise<void>;
}

/** `address` is a model's folder, an exported file, or NAME or NAME@VERSION in the registry. */
export async function loadModel(address: string, { beam }: ModelOptions = {}): Promise<Model> {
  await using held = new AsyncDisposableStack();
  const scratch = (): string => held.use(mkdtempDisposableSync(join(tmpdir(), 'dubhashi-'))).path;
  const translator = await openTranslator((await openModel(address, { scratch })).folder, beam);
  held.defer(() => translator.stop());
  // A neural model loads in another process, and a damaged one is to be refused here.
  await translator.nBest([''], 1);
  return inTurns(translator, held.move());
}

function inTurns(translator: Translator, held: AsyncDisposableStack): Model {
  let latest: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;

  async function nBest(lines: string[], count: number): Promise<Translation[][]> {
    checkStrings('lines', lines);
    checkRange('count', count, MAX_N_BEST);
    if (closing) throw new Error('the model has been closed');
    // The caller may reuse its array while this call waits.
    const given = [...lines];
    const found = latest.then(() => translator.nBest(given, count));
    latest = found.catch(Boolean);
    return found;
  }

  const close = (): Promise<void> => (closing ??= latest.then(() => held.disposeAsync()));
  return {
    translate: async (lines) => (await nBest(lines, 1)).map(([best]) => best.text),
    nBest,
    close,
    [Symbol.asyncDispose]: close,
  };
}
