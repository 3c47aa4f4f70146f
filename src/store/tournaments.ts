import type { Entrant, Tournament } from '../tournament/tournament.ts';
import { clockIds } from './clock-ids.ts';
import type { Connection } from './database.ts';
import { nameOf, personalText, personalTextStore, userIdOf } from './personal-text.ts';
import type { RuleSetStore } from './rule-sets.ts';

const LOBBIES_PER_STEP = 50;

type Row = Omit<Tournament, 'host' | 'rules' | 'play' | 'entrants' | 'isSettled'> & {
  isSettled: number;
  host: number;
  hostUser: string;
  hostName: string;
  rules: string;
  play: string | null;
};

export function tournamentStore(db: Connection, ruleSets: RuleSetStore) {
  const ids = (where: string): ((...values: unknown[]) => number[]) => {
    const statement = db.prepare<unknown[], number>(`SELECT id FROM tournaments WHERE ${where}`).pluck();
    return (...values) => statement.all(...values);
  };
  const find = db.prepare<[number], Row>(`
    SELECT id, server, channel, message, locale, host, ${userIdOf('host')} AS hostUser, ${nameOf('host')} AS hostName,
      ${personalText('host', 'title', 'id')} AS title, format, rules, best_of AS bestOf, seconds, play,
      due_at AS dueAt, recall_at AS recallAt, ending, ended_at AS endedAt, champion, award, is_settled AS isSettled
    FROM tournaments WHERE id = ?`);
  const entrants = db.prepare<[number], Omit<Entrant, 'hasThrown'> & { hasThrown: number }>(`
    SELECT player AS id, ${userIdOf('entrants.player')} AS userId, ${nameOf('entrants.player')} AS name,
      has_thrown AS hasThrown
    FROM entrants WHERE tournament = ? ORDER BY entrants.id`);
  const open = db.prepare<[string], { id: number; host: number }>(
    'SELECT id, host FROM tournaments WHERE is_settled = 0 AND server = ? AND ending IS NULL',
  );
  const countTitles = db
    .prepare<[number], number>("SELECT count(*) FROM tournaments WHERE champion = ? AND award = 'title'")
    .pluck();
  const titlesOf = db.prepare<[number, number, number], { id: number; endedAt: number }>(`
    SELECT id, ended_at AS endedAt FROM tournaments WHERE champion = ? AND award = 'title'
    ORDER BY ended_at DESC LIMIT +? OFFSET ?`);
  const titlesBetween = ids(
    "champion = ? AND award IN ('title', 'voided') AND ended_at >= ? AND ended_at < ? LIMIT 1",
  );
  const unstarted = db.prepare<[number], { id: number; server: string; host: number }>(
    'SELECT id, server, host FROM tournaments WHERE is_settled = 1 AND play IS NULL LIMIT +?',
  );
  const drops = ['entrants WHERE tournament', 'tournaments WHERE id'].map((rows) =>
    db.prepare(`DELETE FROM ${rows} = ?`),
  );
  const texts = personalTextStore(db);
  const newId = clockIds(db, 'tournaments');
  const insert = db.prepare(`
    INSERT INTO tournaments (id, server, channel, locale, host, format, rules, best_of, seconds, due_at)
    VALUES (@id, @server, @channel, @locale, @host, @format, @rules, @bestOf, @seconds, @dueAt)`);
  const save = db.prepare(`
    UPDATE tournaments SET message = @message, play = @play, due_at = @dueAt, recall_at = @recallAt, ending = @ending,
      ended_at = @endedAt, champion = @champion, award = @award
    WHERE id = @id`);
  const markSettled = db.prepare('UPDATE tournaments SET is_settled = 1 WHERE id = ?');
  const postpone = db.prepare('UPDATE tournaments SET due_at = ? WHERE id = ? AND due_at IS NOT NULL');
  const join = db.prepare('INSERT INTO entrants (tournament, player) VALUES (?, ?)');
  const leave = db.prepare('DELETE FROM entrants WHERE tournament = ? AND player = ?');
  const markThrown = db.prepare(
    'UPDATE entrants SET has_thrown = 1 WHERE tournament = ? AND player = ? AND NOT has_thrown',
  );
  const recallPlayers = db.prepare(
    'UPDATE tournaments SET recall_at = ? WHERE id IN (SELECT tournament FROM games WHERE due_at < ?)',
  );
  const restartClocks = db.prepare(`
    UPDATE tournaments SET due_at = ? + iif(play IS NULL, ?, seconds * 1000) WHERE is_settled = 0 AND due_at IS NOT NULL`);

  return {
    find(id: number): Tournament | undefined {
      const row = find.get(id);
      if (!row) return undefined;
      const { host, hostUser, hostName, ...rest } = row;
      return {
        ...rest,
        rules: ruleSets.get(row.rules),
        isSettled: row.isSettled === 1,
        host: { id: host, userId: hostUser, name: hostName },
        play: JSON.parse(row.play ?? 'null'),
        entrants: entrants.all(id).map((entrant) => ({ ...entrant, hasThrown: entrant.hasThrown === 1 })),
      };
    },
    /** The server's tournaments that have not ended. */
    open: (server: string): { id: number; host: number }[] => open.all(server),
    /** Tournaments that are open, or whose last messages are still owed. */
    unsettled: ids('is_settled = 0'),
    due: ids('is_settled = 0 AND due_at <= ?'),
    countTitles: (player: number): number => countTitles.get(player) ?? 0,
    /** Newest first. */
    titlesOf: (player: number, offset: number, limit: number): { id: number; endedAt: number }[] =>
      titlesOf.all(player, limit, offset),
    /** Whether the player was given a title in that time, even one that is voided by now. */
    hasTitleBetween: (player: number, since: number, until: number): boolean =>
      titlesBetween(player, since, until).length > 0,
    hasUnstarted: (): boolean => unstarted.get(1) !== undefined,
    /** Deletes some of the lobbies that closed before they started. Returns their servers. */
    dropUnstarted(): string[] {
      const lobbies = unstarted.all(LOBBIES_PER_STEP);
      for (const { id, host } of lobbies) {
        for (const statement of drops) statement.run(id);
        texts.put(host, 'title', null, id);
      }
      return [...new Set(lobbies.map(({ server }) => server))];
    },
    insert(tournament: Tournament, now: number): Tournament {
      const { host, rules, title } = tournament;
      const id = newId(now);
      insert.run({ ...tournament, id, host: host.id, rules: rules.id });
      texts.put(host.id, 'title', title, id);
      return { ...tournament, id };
    },
    save: (tournament: Tournament): void =>
      void save.run({ ...tournament, play: tournament.play && JSON.stringify(tournament.play) }),
    markSettled: (id: number): void => void markSettled.run(id),
    join: (id: number, player: number): void => void join.run(id, player),
    leave: (id: number, player: number): void => void leave.run(id, player),
    markThrown: (id: number, player: number): void => void markThrown.run(id, player),
    postpone: (id: number, until: number): void => void postpone.run(until, id),
    /** Marks the knockouts that have a match whose time ran out before `overdue`. */
    recallPlayers: (overdue: number, now: number): void => void recallPlayers.run(now, overdue),
    restartClocks: (now: number, lobbyPatience: number): void => void restartClocks.run(now, lobbyPatience),
  };
}
