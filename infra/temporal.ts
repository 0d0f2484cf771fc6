import { join } from 'node:path';
import { condaEnvironment } from './conda.js';

/** The path of Temporal's command-line program, which holds its development server and UI. */
export async function temporalProgram(): Promise<string> {
  return join(await condaEnvironment('temporal-1.7', ['temporalio-cli=1.7']), 'bin', 'temporal');
}
