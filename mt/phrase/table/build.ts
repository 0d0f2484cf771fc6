import { join } from 'node:path';
import { FILES } from '../../model/files.js';
import type { Progress } from '../../progress.js';
import { sourceForms, targetForms } from '../forms.js';
import { saveSettings } from '../settings.js';
import type { TableSettings } from '../settings.js';
import { readBitext } from './bitext.js';
import type { AlignedFiles } from './bitext.js';
import { extractPhrases } from './extract.js';
import { saveTable } from './table.js';

export interface TableOptions extends Omit<TableSettings, 'casing'> {
  maxPhraseLength: number;
}

/** Writes the phrase table of an aligned corpus, and its settings, into `folder`. Returns its number of pairs. */
export async function buildTable(
  files: AlignedFiles,
  { maxPhraseLength, ...settings }: TableOptions,
  folder: string,
  progress?: Progress,
): Promise<number> {
  const { forms, truecaser } = await targetForms(settings.text, files.target);
  const bitext = await readBitext(files, [sourceForms(settings.text), forms]);
  const table = extractPhrases(bitext, maxPhraseLength, progress);
  await saveTable(join(folder, FILES.phrases), table);
  await saveSettings(folder, { ...settings, casing: truecaser && [...truecaser.exceptions] });
  return table.positions.length;
}
