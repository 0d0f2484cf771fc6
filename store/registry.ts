import { InputError } from '../mt/errors.js';
import { checkVersion } from '../mt/io/version.js';
import type { Artifact } from './artifact.js';
import { hashValue } from './hash.js';
import type { Decision, ModelVersion } from './model-version.js';
import type { Store } from './store.js';

const FORMAT = 1;
const PREFIX = 'registry/';

/** All that is known of one name. It is one document, so that every change to it is atomic. */
export interface Entry {
  name: string;
  production?: number;
  /** The versions that production replaced, oldest first: where a rollback can go. */
  earlier: number[];
  versions: ModelVersion[];
  /** The highest version so far. A removed version's number is never given again. */
  latest: number;
  decisions: Decision[];
}

type Stored = Entry & { format: number };

export const sameFiles = (a: Artifact, b: Artifact): boolean => hashValue(a) === hashValue(b);

function opened({ format, ...entry }: Stored): Entry {
  checkVersion(`the registry's entry for ${entry.name}`, format, FORMAT);
  return entry;
}

/** One of an entry's versions; the one in production, unless another is asked for. */
export function versionOf({ name, versions, production }: Entry, wanted = production): ModelVersion {
  const found = versions.find(({ version }) => version === wanted);
  if (found) return found;
  const lack = wanted === undefined ? 'no version in production' : `no version ${wanted}`;
  throw new InputError(`the model ${name} has ${lack}; \`dubhashi models list ${name}\` shows its versions`);
}

/** Named models, their versions, and which of them is in production. */
export class Registry {
  constructor(private readonly store: Store) {}

  async find(name: string): Promise<Entry | undefined> {
    const stored = await this.store.documents.read<Stored>(PREFIX + name);
    return stored && opened(stored);
  }

  async get(name: string): Promise<Entry> {
    const entry = await this.find(name);
    if (!entry) throw new InputError(`there is no model named ${name}; \`dubhashi models list\` shows the names`);
    return entry;
  }

  async all(): Promise<Entry[]> {
    const names = await this.store.documents.list(PREFIX);
    return (await Promise.all(names.map((name) => this.find(name.slice(PREFIX.length))))).flatMap((e) => e ?? []);
  }

  /** The same files are one version, however often they are offered. It keeps the fuller account of their data. */
  async register(name: string, model: Omit<ModelVersion, 'version' | 'registered'>): Promise<ModelVersion> {
    const isModel = ({ files }: ModelVersion): boolean => sameFiles(files, model.files);
    const { versions } = await this.change(name, (entry) => {
      const known = entry.versions.find(isModel);
      if (!known) entry.versions.push({ version: ++entry.latest, registered: new Date().toISOString(), ...model });
      else if (model.unchecked.length <= known.unchecked.length) {
        Object.assign(known, model, { origin: known.origin?.data ? known.origin : model.origin });
      }
    });
    return versions.find(isModel) as ModelVersion;
  }

  /**
   * Records a decision and carries it out, unless production is no longer the version that it was made against.
   * Returns whether it stands. A decision that is sent twice counts once.
   */
  async decide(name: string, decision: Decision): Promise<boolean> {
    const { id, outcome, version, against } = decision;
    const isRecorded = ({ decisions }: Entry): boolean => decisions.some((made) => made.id === id);
    const after = await this.change(name, (entry) => {
      if (isRecorded(entry) || entry.production !== against) return;
      versionOf(entry, version);
      entry.decisions.push(decision);
      if (outcome === 'refused') return;
      if (outcome === 'restored') entry.earlier = entry.earlier.slice(0, entry.earlier.lastIndexOf(version));
      // A version that wins its place back is no longer one to go back to.
      else if (against !== undefined) entry.earlier = [...entry.earlier, against].filter((other) => other !== version);
      entry.production = version;
    });
    return isRecorded(after);
  }

  /** Its decisions stay, as a record. */
  async removeVersion(name: string, version: number): Promise<void> {
    await this.change(name, (entry) => {
      const removed = versionOf(entry, version);
      if (version === entry.production) throw new InputError(`${name}@${version} is in production; roll it back first`);
      entry.versions = entry.versions.filter((other) => other !== removed);
      entry.earlier = entry.earlier.filter((other) => other !== version);
    });
  }

  /** `edit` changes a copy, and is called again if another process has written meanwhile. */
  private change(name: string, edit: (entry: Entry) => void): Promise<Entry> {
    return this.store.documents.update<Stored>(PREFIX + name, (stored) => {
      const entry = stored
        ? structuredClone(opened(stored))
        : { name, earlier: [], versions: [], latest: 0, decisions: [] };
      edit(entry);
      return { format: FORMAT, ...entry };
    });
  }
}
