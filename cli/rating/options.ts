export const DEFAULT_SENTENCES = 120;
export const DEFAULT_SEED = 1;

export interface RateOptions {
  rater?: string[];
  test?: string;
  system?: string[];
  sentences?: number;
  seed?: number;
  host: string;
  port?: number;
  export?: boolean;
  import?: string[];
  finish?: boolean;
}
