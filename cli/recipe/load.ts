import { isMap, isNode, LineCounter, parse, parseDocument } from 'yaml';
import type { Document } from 'yaml';
import { InputError } from '../../mt/errors.js';
import { readLines } from '../../mt/io/lines.js';
import { recipeSchema } from '../../workflows/recipe.js';
import type { Recipe } from '../../workflows/recipe.js';
import { explainIssues } from './explain.js';
import type { Fault } from './explain.js';
import { mapStrings } from './strings.js';
import type { Path } from './strings.js';

export interface LoadedRecipe {
  recipe: Recipe;
  /** An error that gives each fault its file, line and key. */
  refuse(faults: Fault[]): InputError;
}

/** Reads a recipe, applies `PATH=VALUE` settings and `${NAME}` variables, and checks it. */
export async function loadRecipe(file: string, settings: string[] = []): Promise<LoadedRecipe> {
  const lineCounter = new LineCounter();
  const document = parseDocument((await readLines(file)).join('\n'), { lineCounter, merge: true, prettyErrors: false });
  const [syntax] = document.errors;
  if (syntax) throw InputError.at(file, lineCounter.linePos(syntax.pos[0]).line, syntax.message);

  function refuse(faults: Fault[]): InputError {
    const lines = faults.map(({ path, message }) => {
      const key = path.join('.');
      const set = settings.some((setting) => `${key}.`.startsWith(`${setting.split('=')[0]}.`));
      const place = set ? '--set' : `${file}:${lineCounter.linePos(offsetOf(document, path)).line}`;
      return [place, key, message].filter(Boolean).join(': ');
    });
    return new InputError(lines.join('\n'));
  }

  const given = settings.reduce(applySetting, toValue(document, file));
  const expanded = await mapStrings(given, (text, path) =>
    text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
      const value = process.env[name];
      if (value === undefined) throw refuse([{ path, message: `the environment variable ${name} is not set` }]);
      return value;
    }),
  );
  const parsed = recipeSchema.safeParse(expanded);
  if (!parsed.success) throw refuse(explainIssues(parsed.error.issues, expanded));
  return { recipe: parsed.data, refuse };
}

/** Through JSON, so that what YAML's aliases share is copied and a setting changes one place only. */
function toValue(document: Document, file: string): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS()));
  } catch (error) {
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
}

/** Where the key starts in the text, or the nearest one above it that is there. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const [above, key] = [path.slice(0, -1), path.at(-1)];
  const parent = document.getIn(above, true);
  const node = isMap(parent) ? parent.items.find((item) => String(item.key) === key)?.key : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, above);
}

/** The value is read as YAML; `null` removes the key. */
function applySetting(recipe: unknown, setting: string): unknown {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (!path) throw new InputError(`--set ${setting}: expected PATH=VALUE, such as systems.plain.steps=500`);
  const { errors } = parseDocument(text, { prettyErrors: false });
  if (errors.length > 0) throw new InputError(`--set ${path}: ${errors[0].message}`);
  function put(into: unknown, [key, ...rest]: string[]): unknown {
    if (key === undefined) return parse(text);
    const parent = (typeof into === 'object' && into ? into : {}) as Record<string, unknown>;
    const value = put(parent[key], rest);
    if (Array.isArray(parent)) {
      if (!(Number(key) <= parent.length))
        throw new InputError(`--set ${path}: expected an index from 0 to ${parent.length}`);
      return parent.toSpliced(Number(key), 1, ...(value === null ? [] : [value]));
    }
    return Object.fromEntries(
      Object.entries({ ...parent, [key]: value }).filter(([name]) => name !== key || value !== null),
    );
  }
  return put(recipe, path.split('.'));
}
