export interface Person {
  readonly id: string;
  /** The global display name: any text. */
  name: string;
  locale: string;
  readonly bot: boolean;
}
