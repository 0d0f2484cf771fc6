import { InputError } from '../mt/errors.js';
import { DamagedFile, StoreRefusal } from '../store/errors.js';

/** The classes that an error keeps on its way out of a subprocess, the most particular first. */
export const ERROR_KINDS = [StoreRefusal, InputError, DamagedFile, Error];
