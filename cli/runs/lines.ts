// How a run's stages read in the terminal.
import { styleText } from 'node:util';
import { whole } from '../../mt/format.js';
import { describeValidation } from '../../mt/neural/training/history.js';
import type { Validation } from '../../mt/neural/training/history.js';
import { describeRound } from '../../mt/phrase/tuning/history.js';
import type { Round } from '../../mt/phrase/tuning/history.js';
import { duration } from '../../mt/report/duration.js';
import type { FinishedStage } from '../../workflows/run-state.js';
import type { ActiveStage } from '../../api/runs/inspect.js';

const BAR_WIDTH = 16;

type Style = Parameters<typeof styleText>[0];
/** Colour only where both streams are terminals, since these lines go to either. */
const paint = (style: Style, text: string): string => (process.stderr.isTTY ? styleText(style, text) : text);

export function stageLine({ name, subject, summary, cached, seconds }: FinishedStage): string {
  const time = paint('dim', `(${cached ? 'cached' : duration(seconds)})`);
  return `${paint('green', '✓')} ${paint('bold', name)} ${subject}: ${summary} ${time}`;
}

export function validationLine(model: string, validation: Validation | Round): string {
  const figures = 'round' in validation ? describeRound(validation) : describeValidation(validation);
  return `  ${paint('dim', model)} ${figures}`;
}

export function activeLine({ label, done = 0, total, unit, rate, tokenRate, attempt, failure }: ActiveStage): string {
  const parts = [`${paint('cyan', '…')} ${label}`];
  if (total) {
    const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / total));
    const amount =
      unit && unit !== 'bytes' ? `${whole(done)}/${whole(total)} ${unit}` : `${Math.floor((100 * done) / total)}%`;
    parts.push(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${amount}`);
  }
  if (tokenRate) parts.push(`${whole(tokenRate)} tokens/s`);
  else if (rate && unit) parts.push(unit === 'bytes' ? `${(rate / 1e6).toFixed(1)} MB/s` : `${whole(rate)} ${unit}/s`);
  if (rate && total) parts.push(`${duration(Math.ceil((total - done) / rate))} left`);
  if (failure) parts.push(paint('yellow', `attempt ${attempt}, after: ${failure.split('\n')[0]}`));
  return parts.join('  ');
}
