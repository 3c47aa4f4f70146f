import type { Log } from '../log.ts';
import type { Player } from '../match/game.ts';
import type { Person } from '../match/person.ts';
import type { Random } from '../opponents/random.ts';
import type { Store } from '../store/store.ts';
import { Outages } from './deadlines/outages.ts';
import { CheckedClock } from './process/checked-clock.ts';
import { Chores } from './process/chores.ts';
import { type Clock, DAY, MINUTE, SECOND, systemClock } from './process/clock.ts';
import { Jobs } from './process/jobs.ts';
import { PublicPosts } from './process/public-posts.ts';
import { RateLimit } from './process/rate-limit.ts';
import { Tasks } from './process/tasks.ts';

const RATES = {
  actions: { burst: 60, every: SECOND / 12 },
  starts: { burst: 20, every: 2 * SECOND },
  exports: { burst: 3, every: 10 * MINUTE },
  rolePings: { burst: 2, every: 30 * MINUTE },
  roleLookUps: { burst: 10, every: 3 * SECOND },
  refusals: { burst: 3, every: 3 * MINUTE },
  scrubs: { burst: 3, every: MINUTE },
  largeScrubs: { burst: 1, every: DAY },
};

/** What every use case is given. */
export interface App {
  readonly store: Store;
  readonly clock: CheckedClock;
  readonly random: Random;
  readonly log: Log;
  readonly tasks: Tasks;
  readonly jobs: Jobs;
  readonly chores: Chores;
  readonly outages: Outages;
  readonly publicPosts: PublicPosts;
  readonly limits: Readonly<Record<keyof typeof RATES, RateLimit>>;
}

declare const WRITING: unique symbol;

/** The app inside a transaction. Only `write` makes one, so whatever asks for it cannot be called outside. */
export type Writing = App & { readonly [WRITING]: true };

/**
 * Runs `change` wholly or not at all, and resolves once it is on disk. A repeatable change is cheaper: it uses
 * up nothing outside the database, so it may be undone and run again.
 */
export function write<T>(app: App, change: (app: Writing) => T, isRepeatable = false): Promise<T> {
  return app.store.writer.write(() => change(app as Writing), isRepeatable);
}

export interface Place {
  readonly server: string;
  readonly channel: string;
  /** The bot may answer there, but cannot count on posting by itself. */
  readonly isHidden?: boolean;
  readonly isPrivateThread?: boolean;
}

/** The person behind a command or a click, and where they are. */
export interface Actor extends Person, Place {
  /** In a DM with the bot. */
  readonly isAlone: boolean;
}

export function enrol({ store }: Writing, server: string, person: Person): Player {
  return store.players.enrol(server, person);
}

export function createApp(store: Store, machineClock: Clock, random: Random, log: Log): App {
  const clock = new CheckedClock(machineClock);
  const entries = Object.entries(RATES).map(([name, rate]) => [name, new RateLimit(clock, rate)]);
  const limits = Object.fromEntries(entries);
  const tasks = new Tasks(log);
  const [jobs, publicPosts] = [new Jobs(clock, tasks, log), new PublicPosts(clock)];
  const outages = new Outages(log);
  const chores = new Chores(clock, tasks, (since) => outages.begin(null, since, 'the process stood still'));
  return { store, clock, random, log, tasks, jobs, chores, outages, publicPosts, limits };
}

/** The same database at a given time, for work that is dated as it was when it first happened. */
export function appAt({ store, random, log }: App, now: () => number): App {
  return createApp(store, { ...systemClock, now, monotonic: now }, random, log);
}
