import { type BoardStore, boardStore } from './boards.ts';
import { openDatabase } from './database.ts';
import { type FactStore, factStore } from './facts.ts';
import { type GameStore, gameStore } from './games.ts';
import { type PlayerStore, playerStore } from './players.ts';
import { type StandingStore, standingStore } from './standings.ts';
import { type TallyStore, tallyStore } from './tallies.ts';

export interface Store {
  readonly isNew: boolean;
  readonly boards: BoardStore;
  readonly facts: FactStore;
  readonly games: GameStore;
  readonly players: PlayerStore;
  readonly standings: StandingStore;
  readonly tallies: TallyStore;
  /** Runs `change` wholly or not at all, and resolves once it is on disk. */
  write<T>(change: () => T): Promise<T>;
  close(): void;
}

export function openStore(path: string): Store {
  const { db, isNew } = openDatabase(path);
  const transaction = db.transaction((change: () => unknown) => change());
  return {
    isNew,
    boards: boardStore(db),
    facts: factStore(db),
    games: gameStore(db),
    players: playerStore(db),
    standings: standingStore(db),
    tallies: tallyStore(db),
    write: async <T>(change: () => T) => transaction.immediate(change) as T,
    close: () => void db.close(),
  };
}
