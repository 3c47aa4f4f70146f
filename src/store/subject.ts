/** What a message shows, and what a deadline is for: a kind and an id, such as `game:1`. */
export type Subject = `${string}:${number}`;

export const idOf = (subject: Subject): number => Number(subject.slice(subject.indexOf(':') + 1));

/** How one kind of subject is stored, for the code that deletes and exports every kind. Conditions are SQL on its table. */
export interface SubjectRecords {
  readonly table: string;
  /** The tables that belong to it, each with the column that holds its id. */
  readonly parts: Readonly<Record<string, string>>;
  /** The personal text that goes with it, and the column of the player who typed that. */
  readonly text?: { readonly kind: string; readonly author: string };
  /** It has a column `rules`, which keeps a retired rule set stored. */
  readonly hasRules: boolean;
  /** Between them, these find all that name the player `@key`. Each must be served by an index. */
  readonly ofPlayer: readonly string[];
  /** Those that are the player `@key`'s alone, and so are deleted with their data. */
  readonly ofPlayerAlone?: string;
  /** Those of the server `@key`, for a kind that names no player. */
  readonly ofServer?: string;
  /** Those that are of no more use at the time `@key`. */
  readonly spent?: string;
  /** Short sections of the player `@player`'s export, by name. */
  readonly exported?: Readonly<Record<string, string>>;
}
