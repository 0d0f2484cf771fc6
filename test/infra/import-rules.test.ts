import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['mt/text/a.ts', "export { a } from '@temporalio/client';", true],
  ['mt/a.ts', "export { a } from '@aws-sdk/client-s3';", true],
  ['mt/text/a.ts', "export { a } from '../../cli/print.js';", true],
  ['mt/text/a.ts', "export { a } from 'node:fs';", false],
  ['workflows/a.ts', "export { a } from 'node:fs';", true],
  ['api/runs/a.ts', "export { a } from '../../cli/print.js';", true],
  ['store/a.ts', "export { a } from '../activities/stage.js';", true],
  ['cli/a.ts', "export { a } from '../api/index.js';", false],
  ['workflows/a.ts', "export { a } from 'path';", true],
  ['workflows/a.ts', "export { a } from '../activities/index.js';", true],
  ['workflows/a.ts', "export type { A } from '../activities/index.js';", false],
])('in %s, the linter judges %s', async (filePath, code, refused) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(refused ? ['no-restricted-imports'] : []);
});
