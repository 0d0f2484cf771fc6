// `npm start -- ARGS` is `dubhashi ARGS`, and `npm start` alone runs the starter recipe.
import './setup.js';

// npm moves to the package's folder, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
if (process.argv.length === 2) process.argv.push('run');
await import(new URL('../dist/cli/main.js', import.meta.url).href);
