import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { describeModel } from '../../mt/engines/describe.js';
import { InputError } from '../../mt/errors.js';
import { packModel } from '../../store/model-archive.js';
import { openModel } from '../../store/models.js';
import { scratchFolder } from '../scratch.js';

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Returns the file's path. */
export async function exportModel(address: string, out?: string): Promise<string> {
  const { folder, registered } = await openModel(address, { scratch: scratchFolder });
  const { name, version, origin } = registered ?? {};
  const file = out ?? `${registered ? `${name}-${version}` : basename(resolve(address))}.tar`;
  if (isFolder(file)) throw new InputError(`${file} is a folder; give --out a file's name`);
  if (!isFolder(dirname(file))) throw new InputError(`there is no folder ${dirname(file)}`);
  const made = origin && { run: origin.run, system: origin.system, seed: origin.seed, scores: origin.scores };
  await packModel(folder, { name, version, ...(await describeModel(folder)), ...made }, file);
  return file;
}
