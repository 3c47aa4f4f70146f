import { type Entrant, earnsTitle, type Tournament } from '../tournament/tournament.ts';
import type { Connection } from './database.ts';
import type { RuleSetStore } from './rule-sets.ts';

export interface TournamentStore {
  find(id: number): Tournament | undefined;
  /** The server's events that have not ended. */
  open(server: string): { id: number; host: number }[];
  /** Events that are open, or whose last messages are still owed. */
  unsettled(): number[];
  due(now: number): number[];
  titlesOf(player: number): number;
  insert(tournament: Tournament, now: number): Tournament;
  save(tournament: Tournament): void;
  markSettled(id: number): void;
  join(id: number, player: number): void;
  leave(id: number, player: number): void;
  markThrown(id: number, player: number): void;
  postpone(id: number, until: number): void;
  /** Marks the knockouts that have a match whose time ran out before `overdue`. */
  recallPlayers(overdue: number, now: number): void;
  restartClocks(now: number, lobbyPatience: number): void;
}

type Row = Omit<Tournament, 'host' | 'rules' | 'play' | 'entrants' | 'isSettled'> & {
  isSettled: number;
  host: number;
  hostUser: string;
  hostName: string;
  rules: string;
  play: string | null;
};

export function tournamentStore(db: Connection, ruleSets: RuleSetStore): TournamentStore {
  const ids = (where: string): ((...values: unknown[]) => number[]) => {
    const statement = db.prepare<unknown[], number>(`SELECT id FROM tournaments WHERE ${where}`).pluck();
    return (...values) => statement.all(...values);
  };
  const find = db.prepare<[number], Row>(`
    SELECT tournaments.id, tournaments.server, channel, message, locale, host, user_id AS hostUser, name AS hostName,
      title, format, rules, best_of AS bestOf, seconds, play, due_at AS dueAt, recall_at AS recallAt, ending, champion,
      is_settled AS isSettled
    FROM tournaments JOIN players ON players.id = host WHERE tournaments.id = ?`);
  const entrants = db.prepare<[number], Omit<Entrant, 'hasThrown'> & { hasThrown: number }>(`
    SELECT player AS id, user_id AS userId, name, has_thrown AS hasThrown
    FROM entrants JOIN players ON players.id = player WHERE tournament = ? ORDER BY entrants.id`);
  const open = db.prepare<[string], { id: number; host: number }>(
    'SELECT id, host FROM tournaments WHERE is_settled = 0 AND server = ? AND ending IS NULL',
  );
  const titlesOf = ids('champion = ? AND is_title = 1');
  const insert = db.prepare(`
    INSERT INTO tournaments (id, server, channel, locale, host, title, format, rules, best_of, seconds, due_at)
    VALUES (max(@now, (SELECT coalesce(max(id), 0) + 1 FROM tournaments)),
      @server, @channel, @locale, @host, @title, @format, @rules, @bestOf, @seconds, @dueAt)`);
  const save = db.prepare(`
    UPDATE tournaments SET message = @message, play = @play, due_at = @dueAt, recall_at = @recallAt, ending = @ending,
      champion = @champion, is_title = @isTitle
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
    find(id) {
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
    open: (server) => open.all(server),
    unsettled: ids('is_settled = 0'),
    due: ids('is_settled = 0 AND due_at <= ?'),
    titlesOf: (player) => titlesOf(player).length,
    insert(tournament, now) {
      const { lastInsertRowid } = insert.run({
        ...tournament,
        now,
        host: tournament.host.id,
        rules: tournament.rules.id,
      });
      return { ...tournament, id: Number(lastInsertRowid) };
    },
    save(tournament) {
      const play = tournament.play && JSON.stringify(tournament.play);
      save.run({ ...tournament, play, isTitle: Number(earnsTitle(tournament)) });
    },
    markSettled: (id) => void markSettled.run(id),
    join: (id, player) => void join.run(id, player),
    leave: (id, player) => void leave.run(id, player),
    markThrown: (id, player) => void markThrown.run(id, player),
    postpone: (id, until) => void postpone.run(until, id),
    recallPlayers: (overdue, now) => void recallPlayers.run(now, overdue),
    restartClocks: (now, lobbyPatience) => void restartClocks.run(now, lobbyPatience),
  };
}
