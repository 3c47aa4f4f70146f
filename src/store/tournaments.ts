import type { Statement } from 'better-sqlite3';
import type { Entrant, Tournament } from '../tournament/tournament.ts';
import { clockIds } from './clock-ids.ts';
import type { Connection } from './database.ts';
import { nameOf, personalText, personalTextStore, userIdOf } from './personal-text.ts';
import type { SharedTables } from './shared-tables.ts';
import { tournamentSubject } from './subject.ts';

const LOBBIES_PER_STEP = 50;

type Row = Omit<Tournament, 'host' | 'rules' | 'play' | 'entrants'> & {
  host: number;
  hostUser: string;
  hostName: string;
  rules: string;
  play: string | null;
};

export function tournamentStore(db: Connection, { ruleSets, outdated }: SharedTables) {
  const find = db.prepare<[number], Row>(`
    SELECT id, server, channel, locale, host, ${userIdOf('host')} AS hostUser, ${nameOf('host')} AS hostName,
      ${personalText('host', 'title', 'id')} AS title, format, rules, best_of AS bestOf, seconds, play,
      ending, ended_at AS endedAt, champion, award
    FROM tournaments WHERE id = ?`);
  const entrants = db.prepare<[number], Omit<Entrant, 'hasThrown'> & { hasThrown: number }>(`
    SELECT player AS id, ${userIdOf('entrants.player')} AS userId, ${nameOf('entrants.player')} AS name,
      has_thrown AS hasThrown
    FROM entrants WHERE tournament = ? ORDER BY entrants.id`);
  const open = db.prepare<[string], { id: number; host: number }>(
    'SELECT id, host FROM tournaments WHERE server = ? AND ending IS NULL',
  );
  const countTitles = db
    .prepare<[number], number>("SELECT count(*) FROM tournaments WHERE champion = ? AND award = 'title'")
    .pluck();
  const titlesOf = db.prepare<[number, number, number], { id: number; endedAt: number }>(`
    SELECT id, ended_at AS endedAt FROM tournaments WHERE champion = ? AND award = 'title'
    ORDER BY ended_at DESC LIMIT +? OFFSET ?`);
  const titleBetween = db.prepare(
    "SELECT 1 FROM tournaments WHERE champion = ? AND award IN ('title', 'voided') AND ended_at >= ? AND ended_at < ?",
  );
  const unstarted = db.prepare<[number], { id: number; server: string; host: number }>(
    `SELECT id, server, host FROM tournaments WHERE ending IS NOT NULL AND play IS NULL
      AND NOT EXISTS (SELECT 1 FROM messages WHERE subject = 'tournament:' || id) LIMIT +?`,
  );
  const drops = ['entrants WHERE tournament', 'tournaments WHERE id'].map((rows) =>
    db.prepare(`DELETE FROM ${rows} = ?`),
  );
  const texts = personalTextStore(db);
  const newId = clockIds(db, 'tournaments');
  const insert = db.prepare(`
    INSERT INTO tournaments (id, server, channel, locale, host, format, rules, best_of, seconds)
    VALUES (@id, @server, @channel, @locale, @host, @format, @rules, @bestOf, @seconds)`);
  const save = db.prepare(`
    UPDATE tournaments SET play = @play, ending = @ending, ended_at = @endedAt, champion = @champion, award = @award
    WHERE id = @id`);
  const join = db.prepare('INSERT INTO entrants (tournament, player) VALUES (?, ?)');
  const leave = db.prepare('DELETE FROM entrants WHERE tournament = ? AND player = ?');
  const setThrown = db.prepare('UPDATE entrants SET has_thrown = ? WHERE tournament = ? AND player = ?');
  const change = (id: number, statement: Statement, ...values: unknown[]): void => {
    statement.run(...values);
    outdated.mark(tournamentSubject(id));
  };

  return {
    find(id: number): Tournament | undefined {
      const row = find.get(id);
      if (!row) return undefined;
      const { host, hostUser, hostName, ...rest } = row;
      return {
        ...rest,
        rules: ruleSets.get(row.rules),
        host: { id: host, userId: hostUser, name: hostName },
        play: JSON.parse(row.play ?? 'null'),
        entrants: entrants.all(id).map((entrant) => ({ ...entrant, hasThrown: entrant.hasThrown === 1 })),
      };
    },
    /** The server's tournaments that have not ended. */
    open: (server: string): { id: number; host: number }[] => open.all(server),
    countTitles: (player: number): number => countTitles.get(player) ?? 0,
    /** Newest first. */
    titlesOf: (player: number, offset: number, limit: number): { id: number; endedAt: number }[] =>
      titlesOf.all(player, limit, offset),
    /** Whether the player was given a title in that time, even one that is voided by now. */
    hasTitleBetween: (player: number, since: number, until: number): boolean =>
      titleBetween.get(player, since, until) !== undefined,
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
      change(tournament.id, save, {
        ...tournament,
        play: tournament.play && JSON.stringify(tournament.play),
      }),
    join: (id: number, player: number): void => change(id, join, id, player),
    leave: (id: number, player: number): void => change(id, leave, id, player),
    setThrown: (id: number, player: number, hasThrown: boolean): void =>
      void setThrown.run(Number(hasThrown), id, player),
  };
}
