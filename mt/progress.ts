/** Told how much of a job is done, in the job's own unit; cheap enough to call once per batch. */
export type Progress = (done: number, total?: number) => void;
