import { z } from 'zod';
import { recipeSchema } from '../../workflows/recipe.js';

/** A recipe as users write it. Editors' YAML support knows draft 7 best. */
export const recipeJsonSchema = z.toJSONSchema(recipeSchema, { io: 'input', target: 'draft-7' });
