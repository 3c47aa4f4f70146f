export interface Person {
  readonly userId: string;
  /** Any text, which others may share. */
  readonly name: string;
  /** Unique on Discord. Null for someone who has deleted their data, or has not played since the first release. */
  readonly username: string | null;
}

/** Discord's limit for a name. */
const WHOLE = 32;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{C}\p{M}\p{Z}\u2800\u{1d159}]/gu;

/**
 * Names for one message, clipped to `longest` letters. Whoever's would be blank, or the same as another's
 * or as one of the `reserved` words, goes by their username.
 */
export function tellApart(
  people: readonly Person[],
  longest = WHOLE,
  reserved: readonly string[] = [],
): (person: Person) => string {
  const owners = new Map<string, string | null>(reserved.map((word) => [lookOf(word), null]));
  const looks = new Map(people.map(({ userId, name }) => [userId, lookOf(clip(name, longest))]));
  for (const [userId, look] of looks) owners.set(look, owners.has(look) ? null : userId);
  return (person) => {
    const look = looks.get(person.userId) ?? '';
    // A name that begins like a username could pass for someone else's.
    const isClear = look !== '' && !look.startsWith('@') && owners.get(look) !== null;
    return isClear ? clip(person.name, longest) : handleOf(person, longest);
  };
}

/** What stands for a name that will not do. Where even the username will not, the end of the id is added. */
export function handleOf(person: Person, longest = WHOLE): string {
  const { userId, name, username } = person;
  if (isErased(person)) return name;
  if (username !== null && username.length <= longest) return `@${username}`;
  return `${clip(username === null ? name : `@${username}`, longest - 5)} #${userId.slice(-4)}`.trim();
}

/** Whoever has deleted their data has an id that nobody has on Discord. */
export function isErased({ userId }: Person): boolean {
  return userId.startsWith('-');
}

export function isBlank(name: string): boolean {
  return lookOf(name) === '';
}

export function clip(name: string, longest: number): string {
  if (name.length <= longest) return name;
  const letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : name;
}

function lookOf(name: string): string {
  return name.normalize('NFKC').replace(UNSEEN, '').toLowerCase();
}
