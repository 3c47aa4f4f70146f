import { type BoardStore, boardStore } from './boards.ts';
import { openDatabase } from './database.ts';
import { type DeadlineStore, deadlineStore } from './deadlines.ts';
import { type DuelStore, duelStore } from './duels.ts';
import { type FactStore, factStore } from './facts.ts';
import { type GameStore, gameStore } from './games.ts';
import { type PlayerStore, playerStore } from './players.ts';
import { type PreferenceStore, preferenceStore } from './preferences.ts';
import { type RatingStore, ratingStore } from './ratings.ts';
import { type ReaderStore, readerStore } from './reader.ts';
import { type RepairStore, repairStore } from './repairs.ts';
import { type RuleSetStore, ruleSetStore } from './rule-sets.ts';
import { type RulingStore, rulingStore } from './rulings.ts';
import { type TallyStore, tallyStore } from './tallies.ts';
import { type TournamentStore, tournamentStore } from './tournaments.ts';

export interface Store {
  readonly isNew: boolean;
  readonly boards: BoardStore;
  readonly facts: FactStore;
  readonly games: GameStore;
  readonly players: PlayerStore;
  readonly deadlines: DeadlineStore;
  readonly duels: DuelStore;
  readonly preferences: PreferenceStore;
  readonly ratings: RatingStore;
  readonly reader: ReaderStore;
  readonly repairs: RepairStore;
  readonly ruleSets: RuleSetStore;
  readonly rulings: RulingStore;
  readonly tallies: TallyStore;
  readonly tournaments: TournamentStore;
  /** Runs `change` wholly or not at all, and resolves once it is on disk. */
  write<T>(change: () => T): Promise<T>;
  close(): void;
}

export function openStore(path: string): Store {
  const { db, isNew } = openDatabase(path);
  const transaction = db.transaction((change: () => unknown) => change());
  const ruleSets = ruleSetStore(db);
  return {
    isNew,
    boards: boardStore(db),
    facts: factStore(db),
    games: gameStore(db, ruleSets),
    players: playerStore(db),
    deadlines: deadlineStore(db),
    duels: duelStore(db),
    preferences: preferenceStore(db),
    ratings: ratingStore(db),
    reader: readerStore(db),
    repairs: repairStore(db),
    ruleSets,
    rulings: rulingStore(db),
    tallies: tallyStore(db),
    tournaments: tournamentStore(db, ruleSets),
    write: async <T>(change: () => T) => transaction.immediate(change) as T,
    close: () => void db.close(),
  };
}
