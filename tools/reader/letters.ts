import { CLASSIC } from '../../src/rules/built-in.ts';
import type { ThrowId } from '../../src/rules/rule-set.ts';

export function letterOf(id: ThrowId): string {
  return id.charAt(0).toUpperCase();
}

/** `where` begins the complaint about anything but R, P or S, in either case. */
export function parseLetter(letter: string, where: string): ThrowId {
  const found = CLASSIC.throws.find(({ id }) => letter === letterOf(id) || letter === id.charAt(0));
  if (!found) throw new Error(`${where}: ${JSON.stringify(letter)} is not R, P or S.`);
  return found.id;
}
