import { openModel } from '../store/models.js';
import { scratchFolder } from './scratch.js';

export const MODEL_ADDRESS = "a model's folder, an exported file, or NAME or NAME@VERSION in the registry";

/** A folder with the model's files, which lasts until the command ends. */
export async function modelFolder(address: string): Promise<string> {
  return (await openModel(address, { scratch: scratchFolder })).folder;
}
