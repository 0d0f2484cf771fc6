import type { Command } from 'commander';
import { detokenizeFile } from '../../mt/text/detokenize-file.js';
import type { LanguageCode } from '../../mt/text/languages.js';
import { fileOrStdin } from '../input.js';
import { languageOption } from '../language-option.js';

export function register(program: Command): void {
  program
    .command('detokenize')
    .description('Join tokens into running text, line for line.')
    .argument('[file]', 'tokens with spaces between them (default: standard input)')
    .addOption(languageOption())
    .action((file: string | undefined, { lang }: { lang: LanguageCode }) =>
      detokenizeFile(fileOrStdin(file), process.stdout, lang),
    );
}
