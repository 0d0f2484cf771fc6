import { join } from 'node:path';
import type { Languages } from '../../mt/corpus/pair.js';
import { saveSeen } from '../../mt/corpus/seen.js';
import type { Lessons } from '../../mt/corpus/seen.js';
import { count } from '../../mt/format.js';

/** Lists what a model has been trained or tuned on. */
export async function run(lessons: Lessons, languages: Languages, out: string): Promise<{ summary: string }> {
  const inherited = lessons.inherited.map((folder) => join(folder, 'file'));
  return { summary: count(await saveSeen({ ...lessons, inherited }, languages, join(out, 'file')), 'segment') };
}
