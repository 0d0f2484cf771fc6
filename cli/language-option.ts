import { Option } from 'commander';
import { LANGUAGE_CODES } from '../mt/text/languages.js';

/** The required `--lang` of a text command. */
export function languageOption(): Option {
  return new Option('--lang <code>', 'the language of the text').choices(LANGUAGE_CODES).makeOptionMandatory();
}
