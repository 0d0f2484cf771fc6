// A new user's first hour: the README's commands in a copy of the checkout, then the API's examples on its tarball.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';
import { packagePath } from '../../mt/io/compiled.js';
import { scratch } from '../support/index.js';

const root = join(scratch(), 'मेरा काम');
const [checkout, work, prefix] = ['checkout', 'mine', 'global'].map((name) => join(root, name));
const inherited = Object.entries(process.env).filter(
  ([name]) =>
    !/^(npm_(package|lifecycle|config_(local_)?prefix)|VITEST|NODE_ENV|INIT_CWD|TEMPORAL_|DUBHASHI_(HOME|STORE))/.test(
      name,
    ),
);
const env = {
  ...Object.fromEntries(inherited),
  PATH: `${prefix}/bin:${process.env.PATH}`,
  npm_config_prefix: prefix,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

function blocksOf(page: string, language: string) {
  const fenced = readFileSync(packagePath(page), 'utf8').matchAll(
    new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'),
  );
  return [...fenced].map(([, code]) => code);
}

/** A command that serves a page is stopped once that page has answered. */
async function shell(command: string, cwd: string, serves = false) {
  const child = spawn('sh', ['-c', serves ? `exec ${command}` : command], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  const ended = once(child, 'close');
  if (serves) {
    const address = await vi.waitFor(() => /http:\/\/127\.0\.0\.1\S+/.exec(stdout)![0], { timeout: 120_000 });
    expect(await (await fetch(address)).text()).toMatch(/<html/i);
    child.kill('SIGINT');
  }
  expect((await ended)[0], `${command}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

function layOut() {
  const listed = execFileSync('git', ['ls-files', '-zco', '--exclude-standard'], {
    cwd: packagePath('.'),
    encoding: 'utf8',
  });
  for (const file of listed.split('\0').filter(Boolean)) cpSync(packagePath(file), join(checkout, file));
  mkdirSync(work);
  for (const [part, size] of [
    ['train', 400],
    ['dev', 10],
    ['test', 10],
  ] as const) {
    const pairs = syntheticPairs(part).slice(0, size);
    for (const lang of ['hi', 'en'] as const)
      writeFileSync(join(work, `${part}.${lang}`), pairs.map((pair) => `${pair[lang]}\n`).join(''));
  }
}

describe('the manual', () => {
  test("the README's commands work, in their order", async () => {
    layOut();
    const printed: Record<string, string> = {};
    for (const line of blocksOf('README.md', 'sh').join('').trim().split('\n')) {
      const ran = printed['dubhashi run recipe.yaml'] ?? '';
      const shown = line.split('#')[0].trim();
      const command = shown
        .replace('MODEL', () => /translate --model (\S+)/.exec(ran)![1])
        .replace('RUN', () => /dubhashi report (\S+)/.exec(ran)![1])
        // All the tests would include this one.
        .replace(/^npm test/, 'npm test -- test/io/lines.test.ts');
      printed[shown] = await shell(command, shown.startsWith('npm') ? checkout : work, line.includes('Ctrl-C'));
    }
    const tenSentences = expect.stringMatching(/^([A-Z][^\n]+\n){10}$/);
    expect(printed).toMatchObject({
      'npm start': expect.stringMatching(/^factored +\d\d\.\d\d/m),
      'npm test': expect.stringContaining('passed'),
      'dubhashi run recipe.yaml': expect.stringMatching(/^classic +\d\d\.\d\d .*baseline[^]*^plain /m),
      'dubhashi report': expect.stringMatching(/report\.html\n$/),
      'dubhashi translate --model MODEL test.hi': tenSentences,
      'dubhashi translate --model mine test.hi': tenSentences,
      'dubhashi models export mine': 'mine-1.tar\n',
    });
  }, 840_000);

  test("the API's examples have the right types and print what they say, with the package installed from its tarball", async () => {
    await shell(`npm pack --ignore-scripts --pack-destination ../mine`, checkout);
    await shell('npm init --yes && npm install --ignore-scripts ./dubhashi-*.tgz', work);
    const examples = blocksOf('docs/api.md', 'js');
    expect(examples).toHaveLength(4);
    for (const [i, code] of examples.entries()) {
      for (const extension of ['mjs', 'mts']) writeFileSync(join(work, `example${i}.${extension}`), code);
      const promised = [...code.matchAll(/^console\.log.*; \/\/ (.*)$/gm)].map(([, line]) =>
        line.startsWith('such as:') ? expect.stringMatching(/^(?!undefined)\w/) : line,
      );
      expect((await shell(`node example${i}.mjs`, work)).trimEnd().split('\n')).toEqual(promised);
    }
    writeFileSync(
      join(work, 'wrong.mts'),
      "import { tokenize } from 'dubhashi';\n// @ts-expect-error\ntokenize('', 'fr');\n",
    );
    await shell('../checkout/node_modules/.bin/tsc --strict --noEmit --module nodenext *.mts', work);
  });
});
