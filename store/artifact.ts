/** A set of files by name, each as the SHA-256 of its content. Workflows pass these around, never the text. */
export type Artifact = Record<string, string>;

/** What a finished stage leaves in the store under its key. */
export interface StageRecord<Result> {
  files: Artifact;
  result: Result;
}
