import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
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

/** Calls that are made at the same time take turns. */
export interface Model {
  /** Raw text to finished sentences, one for each line. */
  translate(lines: string[]): Promise<string[]>;
  /** Up to `count` different translations of each line, best first. */
  nBest(lines: string[], count: number): Promise<Translation[][]>;
  /** Waits for the calls that were made, then ends the model's threads or processes, which keep a program alive. */
  close(): Promise<void>;
}

/** `address` is a model's folder, an exported file, or NAME or NAME@VERSION in the registry. */
export async function loadModel(address: string, { beam }: ModelOptions = {}): Promise<Model> {
  let unpacked: string | undefined;
  const scratch = (): string => (unpacked = mkdtempSync(join(tmpdir(), 'dubhashi-')));
  const tidy = async (): Promise<void> => void (unpacked && (await rm(unpacked, { recursive: true, force: true })));
  let translator: Translator | undefined;
  try {
    translator = await openTranslator((await openModel(address, { scratch })).folder, beam);
    // A neural model loads in another process, and a damaged one is to be refused here.
    await translator.nBest([''], 1);
    return inTurns(translator, tidy);
  } catch (error) {
    await translator?.stop();
    await tidy();
    throw error;
  }
}

function inTurns(translator: Translator, tidy: () => Promise<void>): Model {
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

  return {
    translate: async (lines) => (await nBest(lines, 1)).map(([best]) => best.text),
    nBest,
    close: () => (closing ??= latest.then(() => translator.stop()).finally(tidy)),
  };
}
