import type { Connection } from '../connection.ts';
import { userIdOf } from './personal-text.ts';

export interface Holder {
  readonly server: string;
  readonly role: string;
  readonly player: number;
  readonly userId: string;
  /** What they hold it for. Empty while it is not known whether Discord has given it. */
  readonly wonIn: string;
  /** The bot gave it, and so may take it. */
  readonly isGiven: 0 | 1;
}

/** The queued checks that are done by reading a server's roles once. */
export interface DueChecks {
  readonly server: string;
  readonly lastId: number;
  readonly failures: number;
  readonly by: number;
}

const SELECT = `
  SELECT server, role, player, ${userIdOf('role_holders.player')} AS userId, won_in AS wonIn, is_given AS isGiven
  FROM role_holders`;

/** Who holds a role as a prize, and when a server's roles are next to be looked at. */
export function prizeRoleStore(db: Connection) {
  const queue = db.run('INSERT INTO role_checks (server, due_at, failures) VALUES (?, ?, ?)');
  return {
    holders: db.rows<[server: string], Holder>(`${SELECT} WHERE server = ?`),
    givenTo: db.rows<[player: number], Holder>(`${SELECT} WHERE player = ? AND is_given`),
    /** Somebody may delete their data while Discord is being asked. */
    put: db.run<[Holder]>(`
      REPLACE INTO role_holders SELECT @server, @role, id, @wonIn, @isGiven FROM players WHERE id = @player AND NOT is_erased`),
    remove: db.run<[Holder]>(
      'DELETE FROM role_holders WHERE server = @server AND role = @role AND player = @player',
    ),
    queueCheck: (server: string, dueAt: number, failures = 0): void =>
      queue(server, Math.round(dueAt), failures),
    /** The most overdue first. */
    dueServers: db.values<[now: number, limit: number], string>(
      'SELECT DISTINCT server FROM role_checks WHERE due_at <= ? ORDER BY due_at LIMIT +?',
    ),
    /** Retries are included even if they are not due yet. */
    dueChecks: db.row<[{ server: string; by: number }], DueChecks>(`
      SELECT @server AS server, @by AS "by", coalesce(max(id), 0) AS lastId, coalesce(min(failures), 0) AS failures
      FROM role_checks WHERE server = @server AND (due_at <= @by OR failures > 0)`),
    finishChecks: db.run<[DueChecks]>(
      'DELETE FROM role_checks WHERE server = @server AND id <= @lastId AND (due_at <= @by OR failures > 0)',
    ),
  };
}
