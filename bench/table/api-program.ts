// What a user of the API would write in the place of a command.
import { readFileSync } from 'node:fs';
import { detokenize, loadModel, score, startRun, tokenize } from '../../api/index.js';
import type { LanguageCode } from '../../api/index.js';

const linesOf = (file: string): string[] => readFileSync(file, 'utf8').split('\n').slice(0, -1);

const PROGRAMS: Record<string, (...args: string[]) => string[] | Promise<string[]>> = {
  tokenize: (lang, file) => linesOf(file).map((line) => tokenize(line, lang as LanguageCode).join(' ')),
  detokenize: (lang, file) => linesOf(file).map((line) => detokenize(line.split(' '), lang as LanguageCode)),
  score: (hypotheses, references) => [JSON.stringify(score(linesOf(hypotheses), linesOf(references)))],
  async translate(path, file) {
    const model = await loadModel(path);
    return model.translate(linesOf(file)).finally(() => model.close());
  },
  run: async (recipe) => [JSON.stringify(await (await startRun(recipe)).result())],
};

const [name, ...args] = process.argv.slice(2);
console.log((await PROGRAMS[name](...args)).join('\n'));
