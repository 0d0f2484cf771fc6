import { Option } from 'commander';
import type { Command } from 'commander';
import type { ReportOptions } from '../runs/report.js';

const FORMATS: ReportOptions['table'][] = ['markdown', 'latex', 'csv', 'json'];

export function register(program: Command): void {
  program
    .command('report')
    .description("Bring a run's report up to date, print its path and open it. The run need not have finished.")
    .argument('[run]', 'an id from `dubhashi runs` (default: the latest)')
    .addOption(new Option('--table <format>', 'print the results table instead').choices(FORMATS as string[]))
    .option('--no-open', 'do not open the page; it is only ever opened from a terminal')
    .action(async (id: string | undefined, options: ReportOptions) =>
      (await import('../runs/report.js')).report(id, options),
    );
}
