export const FORMATS = ['lines', 'tsv', 'csv', 'jsonl', 'tmx', 'sgm', 'parquet'] as const;

export type Format = (typeof FORMATS)[number];
