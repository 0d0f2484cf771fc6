import { Option } from 'commander';
import type { Command } from 'commander';
import type { Languages } from '../mt/corpus/pair.js';
import { InputError } from '../mt/errors.js';
import { LANGUAGE_CODES } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';

/** The required `--lang` of a text command. */
export function languageOption(): Option {
  return new Option('--lang <code>', 'the language of the text').choices(LANGUAGE_CODES).makeOptionMandatory();
}

export function withDirectionOptions(command: Command): Command {
  const option = (flags: string, help: string): Option => new Option(flags, help).choices(LANGUAGE_CODES);
  return command
    .addOption(option('--source <lang>', 'the source language; hi unless that is the target'))
    .addOption(option('--target <lang>', 'the target language; the other one unless given'));
}

export function languagesOf(flags: Partial<Languages>): Languages {
  const other = (code?: LanguageCode): LanguageCode => LANGUAGE_CODES.filter((known) => known !== code)[0];
  const source = flags.source ?? other(flags.target);
  if (source === flags.target) throw new InputError('--source and --target must differ');
  return { source, target: flags.target ?? other(source) };
}
