import { Option } from 'commander';
import type { Command } from 'commander';
import { annotateText } from '../../mt/analyser/annotate.js';
import { FORMATS } from '../../mt/analyser/formats/index.js';
import type { FormatName } from '../../mt/analyser/formats/index.js';
import { fileOrStdin } from '../input.js';

interface Flags {
  analyser: string;
  tokenized?: boolean;
  format: FormatName;
  annotated?: string[];
}

export function register(program: Command): void {
  program
    .command('annotate')
    .description("Give each token its lemma, part of speech and morphology, in the treebank's own labels.")
    .argument('[file]', 'text, one sentence a line (default: standard input)')
    .requiredOption('--analyser <file>', 'made by "dubhashi analyser train"')
    .option('--tokenized', 'the text is already split into tokens by spaces')
    .addOption(
      new Option('--format <format>', 'what to print; factored is word|lemma|pos|morph')
        .choices(Object.keys(FORMATS).sort())
        .default('conllu'),
    )
    .option(
      '--annotated <file>',
      'text annotated elsewhere, used for each sentence that it holds; may be repeated',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .action(async (file: string | undefined, { tokenized, ...options }: Flags) => {
      const text = tokenized ? 'tokenized' : 'raw';
      const coverage = await annotateText(fileOrStdin(file), process.stdout, { ...options, text });
      if (coverage)
        console.error(`Sentences annotated elsewhere: ${coverage.outside}; by the analyser: ${coverage.analyser}.`);
    });
}
