import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkVersion } from '../io/version.js';
import { FILES } from '../model/files.js';
import type { TextSettings } from '../text/settings.js';
import type { CaseExceptions } from './casing.js';
import type { DecoderSettings } from './decoder/decoder.js';

const VERSION = 1;

/** What a phrase table was made from. */
export interface TableSettings {
  text: TextSettings;
  preorder: boolean;
  /** Absent where the text is lower-cased. */
  casing?: CaseExceptions;
}

export type PhraseSettings = TableSettings & DecoderSettings;

export function saveSettings(folder: string, settings: TableSettings | PhraseSettings): Promise<void> {
  return writeFile(join(folder, FILES.phraseSettings), JSON.stringify({ version: VERSION, ...settings }, null, 2));
}

export async function loadSettings(folder: string): Promise<PhraseSettings> {
  const file = join(folder, FILES.phraseSettings);
  const { version, ...settings } = JSON.parse(await readFile(file, 'utf8'));
  checkVersion(file, version, VERSION);
  return settings;
}
