import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { Document } from 'yaml';
import { InputError } from '../../mt/errors.js';
import { readLines } from '../../mt/io/lines.js';
import { recipeSchema } from '../../workflows/recipe.js';
import type { Recipe } from '../../workflows/recipe.js';
import { explainIssues } from './explain.js';
import type { Fault } from './explain.js';
import { applySetting, checkSetSystems } from './settings.js';
import { respell } from './shape.js';
import { mapStrings } from './strings.js';
import type { Path } from './strings.js';
import { expandVariables, maskVariables } from './variables.js';

export interface LoadedRecipe {
  recipe: Recipe;
  /** An error that gives each fault its file, line and key. */
  refuse(faults: Fault[]): InputError;
}

/** Reads a recipe, applies `PATH=VALUE` settings and `${NAME}` variables, and checks it. */
export async function loadRecipe(file: string, settings: string[] = []): Promise<LoadedRecipe> {
  const lineCounter = new LineCounter();
  // Text pasted from a web page has no-break spaces for its indentation and after its colons.
  const spaced = (line: string): string => line.replace(/^[\s-]+|:\s+/g, (gap) => gap.replaceAll('\u00a0', ' '));
  const text = maskVariables((await readLines(file)).map(spaced).join('\n'));
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const [syntax] = document.errors;
  if (syntax ? !/\.(ya?ml|json)$/i.test(file) : isScalar(document.contents) && document.contents.value) {
    throw new InputError(`${file} is not a recipe, which is a YAML map; \`dubhashi init\` writes one for your files`);
  }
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

  const written = respell(toValue(document, file));
  const given = settings.reduce((recipe, setting) => respell(applySetting(recipe, setting)), written);
  checkSetSystems(written, given);
  const expanded = await mapStrings(given, (value, path) =>
    expandVariables(value, (name) => refuse([{ path, message: `the environment variable ${name} is not set` }])),
  );
  const parsed = recipeSchema.safeParse(expanded);
  if (!parsed.success) throw refuse(explainIssues(parsed.error.issues, expanded));
  return { recipe: parsed.data, refuse };
}

/** A key with nothing after it counts as absent. What aliases share is copied, so that a setting changes one place. */
function toValue(document: Document, file: string): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS() ?? {}, (_, value) => value ?? undefined));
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
