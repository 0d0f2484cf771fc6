import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { recipeJsonSchema } from '../../api/recipe/json-schema.js';
import type { Languages } from '../../mt/corpus/pair.js';
import { InputError } from '../../mt/errors.js';
import { languagesOf } from '../language-option.js';
import { commandLine } from '../print.js';
import { survey } from './survey.js';
import type { Survey } from './survey.js';
import { recipeText, SCHEMA_FILE } from './template.js';

export interface InitFlags extends Partial<Languages> {
  out: string;
  schema?: boolean;
}

export async function init(paths: string[], flags: InitFlags): Promise<void> {
  const { out } = flags;
  const schemaFile = join(dirname(out), SCHEMA_FILE);
  const writeSchema = (): Promise<void> => writeFile(schemaFile, `${JSON.stringify(recipeJsonSchema, null, 2)}\n`);
  if (!existsSync(dirname(out))) throw new InputError(`there is no folder ${dirname(out)}`);
  if (flags.schema) return writeSchema().then(() => console.log(schemaFile));
  if (existsSync(out)) throw new InputError(`${out} is there already; name another file with --out`);

  const languages = languagesOf(flags);
  const found = await survey(paths.length > 0 ? paths : ['.'], languages).catch((error: Error) => {
    if (!(error instanceof InputError) || paths.length > 0) throw error;
    throw new InputError(`${error.message}\nName the files to use: ${commandLine(['init', 'train.hi', 'train.en'])}`);
  });
  await writeFile(out, recipeText(out, found, languages), { flag: 'wx' });
  await writeSchema();
  console.log(out);
  const next = found.train.length > 0 ? 'Look it over' : 'No training files were found. Put their names into it';
  console.error([...describe(found), `${next}, then: ${commandLine(['run', out])}`].join('\n'));
}

function describe({ treebank, monolingual, ...corpora }: Survey): string[] {
  const parts = { ...corpora, monolingual, treebank: [...treebank.train, ...treebank.dev.slice(0, 1)] };
  return Object.entries(parts).flatMap(([part, files]) =>
    files.length > 0 ? `${part}: ${files.flat().join(', ')}` : [],
  );
}
