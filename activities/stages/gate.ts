import { join } from 'node:path';
import type { Languages } from '../../mt/corpus/pair.js';
import { keepUnseen } from '../../mt/corpus/seen.js';
import type { Unseen } from '../../mt/corpus/seen.js';
import { count, whole } from '../../mt/format.js';

/** Takes out of a test set what any of the models has seen. */
export async function run(
  { set, seen }: { set: string; seen: string[] },
  languages: Languages,
  out: string,
): Promise<Unseen & { summary: string }> {
  const files = seen.map((folder) => join(folder, 'file'));
  const unseen = await keepUnseen(set, files, languages, out);
  return { ...unseen, summary: `kept ${whole(unseen.kept)} of ${count(unseen.total, 'sentence')}` };
}
