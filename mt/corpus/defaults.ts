// Kept apart from the schemas in options.ts, since loading zod would double the time that `clean` takes to start.
import { CLEANING_RULES } from './rules.js';

export const LENGTH_LIMITS = { maxLength: 100, ratio: 3 };

/** The descriptions of the cleaning rules that can be switched off. */
export const OPTIONAL_RULES = Object.fromEntries(
  Object.entries(CLEANING_RULES).flatMap(([name, { description, required }]) =>
    required ? [] : [[name, description]],
  ),
);
