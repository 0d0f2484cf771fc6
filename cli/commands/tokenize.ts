import type { Command } from 'commander';
import { tokenizeFile } from '../../mt/text/tokenize-file.js';
import type { TokenizeOptions } from '../../mt/text/tokenize-file.js';
import { fileOrStdin } from '../input.js';
import { languageOption } from '../language-option.js';

export function register(program: Command): void {
  program
    .command('tokenize')
    .description('Normalise text and split it into tokens, line for line.')
    .argument('[file]', 'UTF-8 text, plain or gzipped (default: standard input)')
    .addOption(languageOption())
    .option('--compat', 'give the bytes that Indic NLP (Hindi) or Moses with -no-escape (English) gives')
    .action((file: string | undefined, options: TokenizeOptions) =>
      tokenizeFile(fileOrStdin(file), process.stdout, options),
    );
}
