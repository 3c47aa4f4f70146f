/** A game or a tournament: what a message shows, and what a deadline is for. */
export type Subject = `${'game' | 'tournament'}:${number}`;

export const gameSubject = (id: number): Subject => `game:${id}`;
export const tournamentSubject = (id: number): Subject => `tournament:${id}`;

export const isGame = (subject: Subject): boolean => subject.startsWith('game:');
export const idOf = (subject: Subject): number => Number(subject.slice(subject.indexOf(':') + 1));
