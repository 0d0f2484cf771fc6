export interface Entry {
  name: string;
  bytes: number;
  /** In milliseconds since 1970. */
  modified: number;
}

export interface WriteOptions {
  /** Write only if this is still the object's version; `null`, only if there is no object. */
  replaces?: string | null;
  /** For its owner's eyes alone, where the backend has owners. */
  secret?: boolean;
}

/** Where a store keeps its objects. Names are paths with `/`, and every write appears whole or not at all. */
export interface Backend {
  /** The folder or URL, for messages. */
  readonly address: string;
  read(name: string): Promise<{ content: Buffer; version: string } | undefined>;
  /** False if the condition did not hold. It may also be false after a write whose reply was lost. */
  write(name: string, content: Buffer | string, options?: WriteOptions): Promise<boolean>;
  /** Stores a file of any size from scratch. It may take the file away. */
  upload(name: string, path: string): Promise<void>;
  /** False if there is no such object. */
  download(name: string, path: string): Promise<boolean>;
  /** Everything below a folder, whose name ends in `/`. */
  list(folder: string): Promise<Entry[]>;
  remove(name: string): Promise<void>;
}
