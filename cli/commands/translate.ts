import type { Command } from 'commander';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Subprocess } from '../../activities/subprocess.js';
import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { InputError } from '../../mt/errors.js';
import { lineBatches } from '../../mt/io/lines.js';
import { DEFAULT_BEAM, MAX_BEAM } from '../../mt/neural/decoding/limits.js';
import { FILES } from '../../mt/neural/files.js';
import { fileOrStdin } from '../input.js';

export function register(program: Command): void {
  program
    .command('translate')
    .description('Translate raw text into finished sentences, line for line.')
    .argument('[file]', 'one segment a line (default: standard input)')
    .requiredOption('--model <model>', "a model's folder, as `run` prints it")
    .option('--beam <size>', 'hypotheses kept at each step', Number, DEFAULT_BEAM)
    .action(async (file: string | undefined, { model, beam }: { model: string; beam: number }) => {
      if (!Number.isInteger(beam) || beam < 1 || beam > MAX_BEAM) throw new InputError(`--beam takes 1 to ${MAX_BEAM}`);
      const missing = [FILES.codec, FILES.weights].find((name) => !existsSync(join(model, name)));
      if (missing) throw new InputError(`${model} is not a model's folder: it has no ${missing}`);
      const translator = new Subprocess<typeof import('../translator-process.js')>(
        'cli/translator-process',
        await tensorflowEnvironment(),
      );
      try {
        await translator.call('load', [model]);
        for await (const lines of lineBatches(fileOrStdin(file))) {
          const translations = await translator.call('translate', [lines, beam]);
          if (!process.stdout.write(translations.map((line) => `${line}\n`).join('')))
            await once(process.stdout, 'drain');
        }
      } finally {
        await translator.stop();
      }
    });
}
