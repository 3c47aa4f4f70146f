import type { Seat } from '../match/match.ts';
import type { Connection } from './database.ts';
import type { Subject } from './subject.ts';

const TOKENS_PER_STEP = 500;

/**
 * A game has its public `board`, and a private copy for each seat. A tournament has its `main` message,
 * and some that are posted once: a round's call, a recall after an outage (both in parts), and the result.
 */
export type Role = 'board' | `seat-${Seat}` | 'main' | `${'call' | 'recall'}-${number}` | 'result';

export interface MessagePlace {
  readonly subject: Subject;
  readonly role: Role;
  readonly server: string;
  readonly channel: string;
  readonly locale: string;
}

/** A message on Discord, and the token of an interaction that can edit it, or ''. */
export interface Address {
  readonly message: string;
  readonly token: string;
  readonly tokenAt: number;
  /** It is not the message that the interaction itself made or came from. */
  readonly isFollowUp: 0 | 1;
}

export interface StoredMessage extends MessagePlace, Omit<Address, 'message'> {
  /** Null while it is yet to be posted. */
  readonly message: string | null;
  /** The players whom the next post is to ping. */
  readonly pings: readonly number[];
  /** Discord makes one message per nonce, so a repeat after a lost answer or a restart makes no second. */
  readonly nonce: string;
  readonly deletions: number;
}

export const isPrivateRole = (role: Role): boolean => role.startsWith('seat-');

const KEY = 'subject = @subject AND role = @role';
const INSERT =
  'INSERT INTO messages (subject, role, server, channel, locale) VALUES (@subject, @role, @server, @channel, @locale)';
const NEW_NONCE = 'nonce = hex(randomblob(8))';

export function messageStore(db: Connection) {
  const find = db.prepare<[Subject, Role], Omit<StoredMessage, 'pings'> & { pings: string }>(`
    SELECT subject, role, server, channel, locale, message, token, token_at AS tokenAt, is_follow_up AS isFollowUp,
      pings, nonce, deletions
    FROM messages WHERE subject = ? AND role = ?`);
  const roles = db.prepare<[Subject], Role>('SELECT role FROM messages WHERE subject = ?').pluck();
  const add = db.prepare(`${INSERT} ON CONFLICT DO NOTHING`);
  const setPings = db.prepare(`UPDATE messages SET pings = @pings, ${NEW_NONCE} WHERE ${KEY}`);
  const setAddress = db.prepare(`
    UPDATE messages SET channel = @channel, locale = @locale, message = @message, token = @token,
      token_at = @tokenAt, is_follow_up = @isFollowUp
    WHERE ${KEY}`);
  const forget = db.prepare(
    `UPDATE messages SET message = NULL, token = '', deletions = deletions + 1, ${NEW_NONCE} WHERE ${KEY}`,
  );
  const remove = db.prepare(`DELETE FROM messages WHERE ${KEY}`);
  const removeAll = db.prepare('DELETE FROM messages WHERE subject = ?');
  const dropTokens = db.prepare<[number], StoredMessage & { isUseless: number }>(`
    UPDATE messages SET token = '' WHERE token != '' AND token_at < ?
    RETURNING subject, role, (role GLOB 'seat-*' OR server = '') AND pings = '[]' AS isUseless
    LIMIT ${TOKENS_PER_STEP}`);

  return {
    find(subject: Subject, role: Role): StoredMessage | undefined {
      const row = find.get(subject, role);
      return row && { ...row, pings: JSON.parse(row.pings) };
    },
    roles: (subject: Subject): Role[] => roles.all(subject),
    /** Adds the message, as yet to be posted, unless it is known. Sets whom its next post pings. */
    setPings(place: MessagePlace, pings: readonly number[]): void {
      add.run(place);
      setPings.run({ ...place, pings: JSON.stringify(pings) });
    },
    setAddress(place: MessagePlace, address: Address): void {
      add.run(place);
      setAddress.run({ ...place, ...address });
    },
    markDeleted: (place: MessagePlace): void => void forget.run(place),
    remove: (place: Pick<MessagePlace, 'subject' | 'role'>): void => void remove.run(place),
    removeAll: (subject: Subject): void => void removeAll.run(subject),
    /** Forgets some dead tokens, and the messages that nothing else can edit. Says how many. */
    dropTokensBefore(time: number): number {
      const rows = dropTokens.all(time);
      for (const row of rows) if (row.isUseless) remove.run(row);
      return rows.length;
    },
  };
}
