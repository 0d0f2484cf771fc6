import { z } from 'zod';

/** A system has one model for each of its seeds. */
export const seedsSchema = z
  .array(z.int32())
  .min(1)
  .refine((seeds) => new Set(seeds).size === seeds.length, 'a seed is given twice')
  .default([1]);
