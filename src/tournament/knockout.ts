import type { BySeat } from '../match/match.ts';

export interface Pairing {
  /** Player ids. Null is an empty place: a bye in the first round, or a match that nobody won. */
  readonly players: BySeat<number | null>;
  /** Null until the round has been announced, and for a pairing that needs no match. */
  readonly game: number | null;
  readonly isDecided: boolean;
  readonly winner: number | null;
}

export interface Knockout {
  readonly kind: 'knockout';
  /** The rounds so far. The last is in play. */
  readonly rounds: readonly (readonly Pairing[])[];
  readonly removed: readonly number[];
}

/** Seeds come best first. The best meet last, and get the byes. */
export function startKnockout(seeds: readonly number[]): Knockout {
  let order = [0];
  while (order.length < Math.max(seeds.length, 2)) {
    const size = order.length * 2;
    order = order.flatMap((seed) => [seed, size - 1 - seed]);
  }
  return proceed({
    kind: 'knockout',
    rounds: [pairUp(order.map((seed) => seeds[seed] ?? null))],
    removed: [],
  });
}

export function currentRound({ rounds }: Knockout): readonly Pairing[] {
  return rounds.at(-1) ?? [];
}

export function roundCount({ rounds }: Knockout): number {
  return Math.log2(rounds[0]?.length ?? 1) + 1;
}

export function undecided(knockout: Knockout): Pairing[] {
  return currentRound(knockout).filter(({ isDecided }) => !isDecided);
}

export function pairingOf(knockout: Knockout, player: number): Pairing | undefined {
  return currentRound(knockout).find(({ players }) => players.includes(player));
}

export function stillIn(knockout: Knockout): number[] {
  return currentRound(knockout)
    .flatMap(({ isDecided, winner, players }) => (isDecided ? [winner] : players))
    .filter((player): player is number => player !== null && !knockout.removed.includes(player));
}

/** A round that is decided gives way to the next at once, so only a decided final stays. */
export function isOver(knockout: Knockout): boolean {
  return currentRound(knockout).every(({ isDecided }) => isDecided);
}

export function withGames(knockout: Knockout, createGame: (players: BySeat<number>) => number): Knockout {
  return changeRound(knockout, (pairing) => {
    const [first, second] = pairing.players;
    const needsGame = !pairing.isDecided && pairing.game === null && first !== null && second !== null;
    return needsGame ? { ...pairing, game: createGame([first, second]) } : pairing;
  });
}

export function decide(knockout: Knockout, game: number, winner: number | null): Knockout {
  return proceed(
    changeRound(knockout, (pairing) =>
      pairing.game === game && !pairing.isDecided ? { ...pairing, isDecided: true, winner } : pairing,
    ),
  );
}

export function removeFromKnockout(knockout: Knockout, player: number): Knockout {
  const without = changeRound({ ...knockout, removed: [...knockout.removed, player] }, (pairing) => {
    if (pairing.isDecided || !pairing.players.includes(player)) return pairing;
    return { ...pairing, isDecided: true, winner: pairing.players.find((other) => other !== player) ?? null };
  });
  return proceed(without);
}

function proceed(knockout: Knockout): Knockout {
  const round = currentRound(knockout);
  if (round.length === 1 || !isOver(knockout)) return knockout;
  const winners = round.map(({ winner }) =>
    winner === null || knockout.removed.includes(winner) ? null : winner,
  );
  return proceed({ ...knockout, rounds: [...knockout.rounds, pairUp(winners)] });
}

function pairUp(places: readonly (number | null)[]): Pairing[] {
  return Array.from({ length: places.length / 2 }, (_, index) => {
    const [first = null, second = null] = places.slice(index * 2);
    const isDecided = first === null || second === null;
    return { players: [first, second], game: null, isDecided, winner: isDecided ? (first ?? second) : null };
  });
}

function changeRound(knockout: Knockout, change: (pairing: Pairing) => Pairing): Knockout {
  return { ...knockout, rounds: knockout.rounds.with(-1, currentRound(knockout).map(change)) };
}
