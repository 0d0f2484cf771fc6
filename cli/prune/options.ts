export const DEFAULT_DAYS = 30;

export interface PruneOptions {
  dryRun?: boolean;
  keepDays?: number;
  keepLast?: number;
  keep?: string[];
}
