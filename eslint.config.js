import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

/** Each imports code only from those after it. */
const LAYERS = ['cli', 'api', 'workers', 'activities', 'infra', 'store', 'workflows', 'mt'];

const OUTSIDE = {
  mt: {
    regex: '^(@temporalio/|@aws-sdk/|commander$)',
    message: 'mt/ is a plain library: it knows nothing of Temporal, S3 or the CLI.',
  },
  workflows: {
    regex: `^node:|^(${builtinModules.join('|')})$`,
    message: "Workflows run in Temporal's sandbox, which has no Node built-ins.",
  },
};

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default defineConfig(
  { ignores: ['dist', '.dubhashi'] },
  js.configs.recommended,
  ts.configs.strict,
  // The type checker finds undefined names.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['test/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  ...LAYERS.map((layer, index) => ({
    files: [`${layer}/**`],
    rules: forbid(
      {
        regex: `^(\\.\\./)+(${[...LAYERS.slice(0, index), 'bench'].join('|')})/`,
        allowTypeImports: layer !== 'mt',
        message: `Code is imported one way: ${LAYERS.join(', ')}.`,
      },
      ...(OUTSIDE[layer] ? [OUTSIDE[layer]] : []),
    ),
  })),
);
