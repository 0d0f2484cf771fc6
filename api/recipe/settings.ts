import { parseDocument } from 'yaml';
import { InputError } from '../../mt/errors.js';
import { suggest } from './explain.js';
import { maskVariables } from './variables.js';

/** A copy of the recipe with one `PATH=VALUE` applied. The value is YAML, `null` removes the key, and `*` is every key. */
export function applySetting(recipe: unknown, setting: string): unknown {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (!path) throw new InputError(`--set ${setting}: expected PATH=VALUE, such as systems.plain.steps=500`);
  const document = parseDocument(maskVariables(text), { prettyErrors: false });
  if (document.errors.length > 0) throw new InputError(`--set ${path}: ${document.errors[0].message}`);

  function put(into: unknown, [key, ...rest]: string[], literal = false): unknown {
    if (key === undefined) return document.toJS();
    const parent = (typeof into === 'object' && into ? into : {}) as Record<string, unknown>;
    if (key === '*' && !literal) {
      if (Object.keys(parent).length === 0)
        throw new InputError(`--set ${path}: the recipe has nothing for * to match`);
      return Object.keys(parent).reduceRight<unknown>((changed, each) => put(changed, [each, ...rest], true), parent);
    }
    const value = put(parent[key], rest);
    if (!Array.isArray(parent)) {
      return Object.fromEntries(Object.entries({ ...parent, [key]: value }).filter(([, kept]) => kept !== null));
    }
    if (!/^\d+$/.test(key) || Number(key) > parent.length) {
      throw new InputError(`--set ${path}: expected an index from 0 to ${parent.length}, not ${key}`);
    }
    return parent.toSpliced(Number(key), 1, ...(value === null ? [] : [value]));
  }
  return put(recipe, path.split('.'));
}

/** Settings may add a system, but one that they leave with no engine is a misspelt name. */
export function checkSetSystems(before: unknown, after: unknown): void {
  const systemsOf = (recipe: unknown): [string, { engine?: unknown }][] =>
    Object.entries(Object((recipe as { systems?: unknown }).systems));
  const names = systemsOf(before).map(([name]) => name);
  const [added] = systemsOf(after).find(([name, system]) => !names.includes(name) && !system?.engine) ?? [];
  if (added === undefined || names.length === 0) return;
  throw new InputError(
    `--set: systems.${added}: there is no such system, and a new one needs an engine; ${suggest(added, names)}`,
  );
}
