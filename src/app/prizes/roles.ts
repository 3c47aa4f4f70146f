import { monthAfter } from '../../stats/period.ts';
import type { Season } from '../../stats/season.ts';
import type { Subject } from '../../store/subject.ts';
import type { RoleTrouble } from '../../store/tables/notices.ts';
import type { DueChecks, Holder } from '../../store/tables/prize-roles.ts';
import { seasonSubject } from '../../store/tables/seasons.ts';
import { tournamentSubject } from '../../store/tables/tournaments.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { App, Writing } from '../app.ts';
import { DAY, MINUTE } from '../process/clock.ts';

/** The pause doubles from a minute to a day, so the tries span a month. */
const MOST_FAILURES = 40;
/** Later than this, the role may have come to mean something that nobody offered. */
const PRIZE_LIFE = 30 * DAY;

export interface Prize {
  readonly role: string;
  /** Why the bot cannot give it yet. The role can be offered all the same. */
  readonly trouble: RoleTrouble | null;
  /** It may have powers in channels that are hidden from the bot. */
  readonly isUnchecked: boolean;
}

interface Win {
  readonly wonIn: Subject;
  readonly at: number;
}

/** One role that a server has named, and what it would take to put it with the right people. */
export interface RolePlan {
  readonly role: string;
  /** Somebody is yet to win it. */
  readonly isOnOffer: boolean;
  readonly isToBePinged: boolean;
  /** Each has its stored `isGiven`. */
  readonly toGive: readonly Holder[];
  readonly toTake: readonly Holder[];
}

/** Follows from what is stored now, so a late or repeated look at the roles does no harm. */
export function rolePlans(app: App, server: string): RolePlan[] {
  const { tournaments, seasons, prizeRoles, players } = app.store;
  const open = tournaments.open(server);
  const holders = prizeRoles.holders(server);
  const onOffer = [...open.map(({ prize }) => prize), seasons.running(server)?.role];
  const named = [
    ...onOffer,
    ...open.map(({ ping }) => ping),
    ...tournaments.prizes(server),
    ...holders.map(({ role }) => role),
  ];
  return [...new Set(named.flatMap((role) => role ?? []))].map((role) => {
    const winners = winnersOf(app, server, role);
    const held = holders.filter((holder) => holder.role === role);
    const toGive = [...winners].flatMap(([player, { wonIn, at }]) => {
      const known = held.find((holder) => holder.player === player);
      const { userId } = players.get(player);
      return known?.wonIn === wonIn || isTooLate(app, at)
        ? []
        : { server, role, player, userId, wonIn, isGiven: known?.isGiven ?? 0 };
    });
    return {
      role,
      isOnOffer: onOffer.includes(role),
      isToBePinged: open.some(({ ping }) => ping === role),
      toGive,
      toTake: held.filter(({ player }) => !winners.has(player)),
    };
  });
}

export function isPrizeLapsed(app: App, { id, server, prize, champion, endedAt }: Tournament): boolean {
  if (!prize || endedAt === null || !isTooLate(app, endedAt)) return false;
  if (app.store.tournaments.lastWonFor(server, prize)?.id !== id) return false;
  return !app.store.prizeRoles
    .holders(server)
    .some(({ role, player }) => role === prize && player === champion);
}

function isTooLate({ clock }: App, wonAt: number): boolean {
  return clock.now() - wonAt > PRIZE_LIFE;
}

/** The role's winners, each with the season or else the tournament in which they won it. */
function winnersOf(app: App, server: string, role: string): Map<number, Win> {
  const { tournaments, seasons, players } = app.store;
  const winners = new Map<number, Win>();
  const won = tournaments.lastWonFor(server, role);
  if (won) winners.set(won.champion, { wonIn: tournamentSubject(won.id), at: won.endedAt });
  const season = seasonWonFor(app, server, role);
  if (season)
    for (const { player, place } of seasons.places(season.id))
      if (place === 1) winners.set(player, { wonIn: seasonSubject(season.id), at: season.closedAt ?? 0 });
  return new Map([...winners].filter(([player]) => !players.isErased(player) && !players.isBarred(player)));
}

function seasonWonFor({ store: { seasons } }: App, server: string, role: string): Season | undefined {
  const running = seasons.running(server);
  return running?.role === role ? seasons.ofMonth(server, monthAfter(running.month, -1)) : undefined;
}

/** The roles that the bot has given someone, in every server. */
export function rolesGivenTo({ store }: App, userId: string): Holder[] {
  return store.players.everywhere(userId).flatMap(({ id }) => store.prizeRoles.givenTo(id));
}

export function forgetRole(app: Writing, server: string, role: string): void {
  const { tournaments, seasons, prizeRoles, notices } = app.store;
  const running = seasons.running(server);
  redrawThoseWith(app, server, role);
  tournaments.forgetRole(server, role);
  if (running?.role === role) seasons.save({ ...running, role: null });
  for (const holder of prizeRoles.holders(server)) if (holder.role === role) prizeRoles.remove(holder);
  notices.dropAbout(server, role);
  notices.add(server, { kind: 'role-deleted', target: role, at: app.clock.now() });
}

export function noteRoleTrouble(
  app: Writing,
  server: string,
  role: string,
  trouble: RoleTrouble | null,
): void {
  const { notices } = app.store;
  if (trouble !== (notices.troubleWith(server, role) ?? null)) redrawThoseWith(app, server, role);
  notices.dropAbout(server, role);
  if (trouble) notices.add(server, { kind: trouble, target: role, at: app.clock.now() });
}

export function finishChecks({ store, clock }: Writing, checks: DueChecks, isDone: boolean): void {
  const { server, failures } = checks;
  store.prizeRoles.finishChecks(checks);
  if (!isDone && failures < MOST_FAILURES)
    store.prizeRoles.queueCheck(server, clock.now() + Math.min(MINUTE * 2 ** failures, DAY), failures + 1);
}

function redrawThoseWith(app: Writing, server: string, role: string): void {
  const { store } = app;
  const season = seasonWonFor(app, server, role);
  if (season) store.outdated.mark(seasonSubject(season.id));
  const open = store.tournaments.open(server).filter(({ prize }) => prize === role);
  for (const { id } of [open, store.tournaments.lastWonFor(server, role) ?? []].flat())
    store.outdated.mark(tournamentSubject(id));
}
