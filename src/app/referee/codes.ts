/** What a referee can void: a duel, or the title won in a tournament. */
export interface Code {
  readonly kind: 'duel' | 'title';
  readonly id: number;
}

export function makeCode({ kind, id }: Code): string {
  return `${kind === 'title' ? 't-' : ''}${id.toString(36)}`;
}

export function parseCode(typed: string): Code | null {
  const [, title, digits] = /^(t-)?([0-9a-z]{1,10})$/i.exec(typed.replace(/[\s`#]/g, '')) ?? [];
  return digits ? { kind: title ? 'title' : 'duel', id: Number.parseInt(digits, 36) } : null;
}
