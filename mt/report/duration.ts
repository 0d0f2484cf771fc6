import prettyMs from 'pretty-ms';

export function duration(seconds: number): string {
  return seconds < 10
    ? `${Number(seconds.toFixed(1))}s`
    : prettyMs(seconds * 1000, { secondsDecimalDigits: 0, unitCount: 2 });
}
