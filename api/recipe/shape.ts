// Which keys and values a recipe may have at each place, read off its JSON Schema.
import type { z } from 'zod';
import { recipeJsonSchema } from './json-schema.js';
import type { Path } from './strings.js';

type Schema = z.core.JSONSchema.JSONSchema;

function alternatives(schema: unknown): Schema[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return ((schema as Schema).anyOf ?? (schema as Schema).oneOf)?.flatMap(alternatives) ?? [schema as Schema];
}

const root = alternatives(recipeJsonSchema);

function schemasAt(path: Path): Schema[] {
  const below = (schemas: Schema[], key: string | number): Schema[] =>
    schemas.flatMap((schema) => alternatives(schema.properties?.[key] ?? schema.items ?? schema.additionalProperties));
  return path.reduce(below, root);
}

export function keysAt(path: Path): string[] {
  const keys = schemasAt(path).flatMap(
    ({ properties = {}, propertyNames }) => alternatives(propertyNames)[0]?.enum ?? Object.keys(properties),
  );
  return [...new Set(keys.map(String))];
}

/** The sections in which a key is valid. */
export function placesOf(key: string): string[] {
  const sections = [[], ...keysAt([]).map((section) => (section === 'systems' ? [section, 'NAME'] : [section]))];
  return sections.filter((path) => keysAt(path).includes(key)).map((path) => [...path, key].join('.'));
}

/** A copy with the schema's own letter case in its keys and choices, and with numbers as text where text is wanted. */
export function respell(value: unknown, path: Path = []): unknown {
  const match = (text: string, valid: unknown[]): unknown =>
    valid.find((name) => String(name).toLowerCase() === text.toLowerCase()) ?? text;
  const schemas = schemasAt(path);
  if (typeof value === 'string')
    return match(
      value,
      schemas.flatMap((schema) => schema.enum ?? schema.const ?? []),
    );
  if (typeof value === 'number' && schemas.length === 1 && schemas[0].type === 'string') return String(value);
  if (Array.isArray(value)) return value.map((item, i) => respell(item, [...path, i]));
  if (typeof value !== 'object' || value === null) return value;
  // Two spellings of one key stay two, so that neither is lost unseen.
  const free = keysAt(path).filter((key) => !(key in value));
  const entries = Object.entries(value).map(([given, part]) => {
    const key = match(given, free) as string;
    if (key !== given) free.splice(free.indexOf(key), 1);
    return [key, respell(part, [...path, key])];
  });
  return Object.fromEntries(entries);
}
