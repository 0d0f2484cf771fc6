import js from '@eslint/js';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

const forbid = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });

export default ts.config(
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
  {
    files: ['mt/**'],
    rules: forbid({
      regex: '^(@temporalio/|@aws-sdk/|commander$)|^(\\.\\./)+(activities|cli|infra|store|workers|workflows)/',
      message: 'mt/ is a plain library: it knows nothing of Temporal, S3, the store or the CLI.',
    }),
  },
  {
    files: ['workflows/**'],
    rules: forbid(
      {
        regex: `^node:|^(${builtinModules.join('|')})$`,
        message: "Workflows run in Temporal's sandbox, which has no Node built-ins.",
      },
      {
        regex: '^(\\.\\./)+(activities|cli|infra|store|workers)/',
        allowTypeImports: true,
        message: 'Workflows import activities as types only.',
      },
    ),
  },
);
