import type { Reader } from '../../src/opponents/reader/reader.ts';
import type { ThrowId } from '../../src/rules/rule-set.ts';
import { parseLetter } from './letters.ts';

export type Recording = readonly { readonly person: ThrowId; readonly other: ThrowId }[];

export function parseRecording(person: string, other: string, where: string): Recording {
  const [persons = [], others = []] = [person, other].map((letters) =>
    [...letters].map((letter) => parseLetter(letter, where)),
  );
  if (persons.length !== others.length) {
    throw new Error(`${where}: the person has ${persons.length} throws and the other side ${others.length}.`);
  }
  return persons.map((id, round) => ({ person: id, other: others[round] ?? id }));
}

/** Asks before each round, then shows it to the reader with the other side's throw as its own. */
export function replay<T>(recording: Recording, reader: Reader, ask: (person: ThrowId) => T): T[] {
  return recording.map(({ person, other }) => {
    const answer = ask(person);
    reader.observe(person, other);
    return answer;
  });
}
