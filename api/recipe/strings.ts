export type Path = (string | number)[];

/** A copy of a JSON value with each string in it replaced. */
export async function mapStrings<T>(
  value: T,
  map: (text: string, path: Path) => string | number | Promise<string>,
  path: Path = [],
): Promise<T> {
  if (typeof value === 'string') return (await map(value, path)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries: [string, unknown][] = [];
  for (const [key, part] of Object.entries(value)) entries.push([key, await mapStrings(part, map, [...path, key])]);
  return (Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries)) as T;
}
