// JavaScript programs get no help from the types, and a string would pass for a list of its characters.
import { InputError } from '../mt/errors.js';

export function checkStrings(name: string, list: unknown): asserts list is string[] {
  if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return;
  throw new InputError(`${name} must be an array of strings`);
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) throw new InputError(`${name} cannot be ${value}; expected ${choices.join(', ')}`);
}
