/** A ratio between two things measured in the same run, and its target. */
export interface Result {
  readonly label: string;
  readonly ratio: number;
  readonly atMost: number;
}

/** What each file in `measures/` exports as `measure`. It is given an empty folder on a disk. */
export type Measure = (folder: string) => Promise<Result[]>;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}
