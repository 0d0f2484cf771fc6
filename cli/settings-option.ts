import { Option } from 'commander';

export function settingsOption(): Option {
  return new Option('--set <path=value>', 'change a key of the recipe, such as systems.plain.steps=500')
    .argParser((next, all: string[]) => [...all, next])
    .default([]);
}
