import type english from '../../locales/en.json';

type CodeOf<Key> = Key extends `refusal.${infer Code}` ? Code : never;

/** There is a refusal for each `refusal.` sentence of the catalogue. */
export type RefusalCode = CodeOf<keyof typeof english>;

/**
 * An expected "no", which the player reads as one private sentence. Thrown inside a write, it undoes
 * that write. Strings among the details are plain text, and are escaped when shown.
 */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    readonly details: Readonly<Record<string, string | number>> = {},
  ) {
    super(code);
  }
}
