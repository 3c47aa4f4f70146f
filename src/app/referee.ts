import { type Duel, type Player, seatOf } from '../match/game.ts';
import type { BySeat, Seat } from '../match/match.ts';
import type { DuelResult } from '../store/duels.ts';
import type { Ruling } from '../store/rulings.ts';
import { type Actor, type App, enrol, type Person } from './app.ts';
import { Refusal } from './refusal.ts';
import { isBarredIn } from './stakes.ts';

const PAGE_SIZE = 10;

export interface PastDuel extends DuelResult {
  readonly duel: Duel;
  readonly seat: Seat;
}

/** A game's id as a referee reads and types it. */
export function matchCode(game: number): string {
  return game.toString(36);
}

/** Pages count from 1. */
export function recentDuels({ store }: App, server: string, userId: string, page: number): PastDuel[] {
  const player = store.players.find(server, userId);
  if (!player) return [];
  return store.duels.results(player.id, (page - 1) * PAGE_SIZE, PAGE_SIZE).flatMap((result) => {
    const duel = store.games.find(result.game);
    return duel?.kind === 'duel' ? { ...result, duel, seat: seatOf(duel, userId) ?? 0 } : [];
  });
}

export function rulingLog({ store }: App, server: string, page: number): Ruling<string>[] {
  return store.rulings.log(server, (page - 1) * PAGE_SIZE, PAGE_SIZE);
}

export function voidMatch(app: App, referee: Actor, typed: string): Promise<Ruling<string>> {
  return app.store.write(() => {
    const code = /^[\s`#]*([0-9a-z]{1,10})[\s`]*$/i.exec(typed)?.[1];
    const duel = code ? app.store.games.find(Number.parseInt(code, 36)) : undefined;
    if (duel?.kind !== 'duel' || duel.server !== referee.server || !duel.opponent) {
      throw new Refusal('unknown-match', { typed });
    }
    if (!duel.match.ending) throw new Refusal('match-still-running');
    return voidDuels(app, referee, [duel.player, duel.opponent], 0, duel.id);
  });
}

export function voidPair(
  app: App,
  referee: Actor,
  people: BySeat<Person>,
  since: number,
): Promise<Ruling<string>> {
  return app.store.write(() => {
    if (people[0].userId === people[1].userId) throw new Refusal('same-person-twice');
    const pair = [enrol(app, referee.server, people[0]), enrol(app, referee.server, people[1])] as const;
    return voidDuels(app, referee, pair, since, null);
  });
}

export function setBarred(
  app: App,
  referee: Actor,
  person: Person,
  isBarred: boolean,
): Promise<Ruling<string>> {
  return app.store.write(() => {
    if (isBarredIn(app, referee.server, person.userId) === isBarred) {
      throw new Refusal(isBarred ? 'already-barred' : 'not-barred', { name: person.name });
    }
    if (isBarred) app.store.marks.add(referee.server, person.userId, 'barred', null);
    else app.store.marks.remove(referee.server, person.userId, 'barred');
    const player = enrol(app, referee.server, person);
    return record(app, referee, {
      action: isBarred ? 'bar' : 'restore',
      player,
      other: null,
      game: null,
      count: 0,
    });
  });
}

function voidDuels(
  app: App,
  referee: Actor,
  pair: BySeat<Player>,
  since: number,
  game: number | null,
): Ruling<string> {
  const { duels, repairs } = app.store;
  const [player, other] = pair;
  const { count, firstRated } = duels.void([player.id, other.id], since, game);
  if (count === 0) throw new Refusal('nothing-to-void');
  for (const { id } of pair) repairs.queueRecount(id);
  if (firstRated !== null) repairs.queueReplay(referee.server, firstRated);
  return record(app, referee, { action: game === null ? 'void-pair' : 'void', player, other, game, count });
}

function record(app: App, actor: Actor, ruling: Omit<Ruling<Player>, 'at' | 'referee'>): Ruling<string> {
  const { player, other } = ruling;
  const referee = enrol(app, actor.server, actor);
  const at = app.clock.now();
  app.store.rulings.record(actor.server, {
    ...ruling,
    at,
    referee: referee.id,
    player: player.id,
    other: other?.id ?? null,
  });
  return { ...ruling, at, referee: referee.name, player: player.name, other: other?.name ?? null };
}
