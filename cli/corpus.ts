// What `import`, `clean` and `stats` share: their input options, and a scratch folder to import into.
import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CATALOGUE_NAMES, CORPORA } from '../mt/corpus/catalogue.js';
import { FORMATS } from '../mt/corpus/formats/names.js';
import type { CorpusFile, ImportReport } from '../mt/corpus/import.js';
import { displayAddress, isRemote } from '../mt/corpus/locations.js';
import type { Location } from '../mt/corpus/locations.js';
import type { Source } from '../mt/corpus/options.js';
import { tsvRow } from '../mt/corpus/pair.js';
import type { Languages } from '../mt/corpus/pair.js';
import { InputError } from '../mt/errors.js';
import { count } from '../mt/format.js';
import { LANGUAGE_CODES } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { languagesOf, withDirectionOptions } from './language-option.js';
import { scratchFolder } from './scratch.js';

export interface CorpusFlags extends Partial<Languages>, Pick<Source, 'format' | 'member' | 'columns'> {
  monolingual?: boolean;
}

export function corpusCommand(program: Command, name: string): Command {
  return withDirectionOptions(program.command(name))
    .argument('[file...]', 'paths, https:// or s3:// addresses, or catalogue names (default: standard input)')
    .addOption(new Option('--format <name>', 'the format, if not to be told from the content').choices(FORMATS))
    .option('--member <glob>', "the members of an archive to read, such as 'dev.*'")
    .option(
      '--columns <list>',
      'columns by name or number, such as hi=2,en=1; repeat a language for references',
      columns,
    );
}

function columns(list: string): Source['columns'] {
  const chosen: Partial<Record<LanguageCode, (string | number)[]>> = {};
  for (const item of list.split(',')) {
    const [, key, column] = /^\s*(\w+)=(.+)$/.exec(item) ?? [];
    const code = LANGUAGE_CODES.find((known) => known === key);
    if (!code) throw new InvalidArgumentError('Expected a list such as hi=2,en=1 or hi=hindi,en=english.');
    (chosen[code] ??= []).push(/^\d+$/.test(column) ? Number(column) : column);
  }
  return chosen;
}

/** Imports what the command line names into a scratch folder. */
export async function importArguments(names: string[], flags: CorpusFlags): Promise<ImportReport & { folder: string }> {
  const { source, target } = languagesOf(flags);
  if (names.length === 0 && process.stdin.isTTY) throw new InputError('name the corpus files, or pipe one in');
  const files: CorpusFile[] = [];
  for (const name of names.length > 0 ? names : ['-']) {
    const file = await fetchArgument(name);
    files.push({ ...file, member: flags.member ?? file.member });
  }
  const { importFiles } = await import('../mt/corpus/import.js');
  const folder = scratchFolder();
  const report = await importFiles(files, { ...flags, codes: flags.monolingual ? [target] : [source, target] }, folder);
  if (report.skipped > 0) console.error(`Skipped ${count(report.skipped, 'unit')} with a language missing.`);
  return { ...report, folder };
}

async function fetchArgument(name: string): Promise<CorpusFile> {
  if (isRemote(name)) return downloaded({ address: name });
  const stats = name !== '-' && existsSync(name) ? statSync(name) : undefined;
  if (stats?.isFile()) return { address: name, path: name };
  if (CATALOGUE_NAMES.includes(name)) {
    const { licence, citation, member } = CORPORA[name];
    console.error(`${name}: ${citation}. Licence: ${licence}.`);
    return { ...(await downloaded(CORPORA[name])), member };
  }
  if (stats?.isDirectory()) throw new InputError(`${name}: is a folder; name the files in it`);
  if (!stats && name !== '-')
    throw new InputError(`${name}: no such file, and not a name in \`dubhashi import --list\``);
  // A pipe can be read only once, and importing looks at a file before it reads it.
  const path = join(scratchFolder(), 'piped');
  await pipeline(stats ? createReadStream(name) : process.stdin, createWriteStream(path));
  return { address: stats ? name : 'standard input', path };
}

async function downloaded(location: Location): Promise<CorpusFile> {
  const { download } = await import('../store/download.js');
  const { default: ora } = await import('ora');
  const path = join(scratchFolder(), 'download');
  const text = `Downloading ${displayAddress(location.address)}`;
  const spinner = ora({ text, discardStdin: false }).start();
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const { sha256 } = await download(location, path, (done, total) => {
    spinner.text = `${text}: ${megabytes(done)}${total ? ` of ${megabytes(total)}` : ''} MB`;
  }).finally(() => spinner.stop());
  console.error(`Its sha256 is ${sha256}.`);
  return { address: location.address, path };
}

/** Prints a corpus as TSV, each text passed through `edit`. */
export async function printCorpus(folder: string, edit = (text: string): string => text): Promise<void> {
  const { readCorpus } = await import('../mt/corpus/folder.js');
  for await (const batch of readCorpus(folder)) {
    const rows = batch.map(({ texts }) => `${tsvRow(texts.map(edit))}\n`);
    if (!process.stdout.write(rows.join(''))) await once(process.stdout, 'drain');
  }
}
