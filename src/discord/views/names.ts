import { userMention } from 'discord.js';
import { isErased, type Person, tellApart } from '../../match/person.ts';
import { plain } from './markdown.ts';
import type { View } from './view.ts';

/** Gives a person's name as markdown. */
export type NameOf = (person: Person) => string;

export function namesOf(...apart: Parameters<typeof tellApart>): NameOf {
  const nameOf = tellApart(...apart);
  return (person) => plain(nameOf(person));
}

/** It holds no text of theirs, and pings nobody unless the view says so. A deleted person has no id to mention. */
export const mention: NameOf = (person) => (isErased(person) ? person.name : userMention(person.userId));

/** Tells the people apart. If AutoMod objects to a name, the view mentions them all instead. */
export function withNames(people: readonly Person[], draw: (nameOf: NameOf) => View): View {
  return { withoutUserText: () => draw(mention), ...draw(namesOf(people)) };
}
