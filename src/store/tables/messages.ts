import type { Seat } from '../../match/match.ts';
import type { Connection } from '../connection.ts';
import type { Subject } from '../subject.ts';

const TOKENS_PER_STEP = 500;

/** A reminder comes before a tournament, a call before a round, and a recall after an interruption. */
export type CallKind = 'reminder' | 'call' | 'recall';

/**
 * A game, a settle or a season has its public `board`, and a game a private copy for each seat. A tournament
 * has its `main` message, its result, and its calls, which come in parts and are forgotten once posted.
 */
export type Role = 'board' | `seat-${Seat}` | 'main' | `${CallKind}-${number}` | 'result';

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
  /** How often it has been asked to the bottom of its channel, since it was last posted there. */
  readonly burials: number;
}

export const isPrivateRole = (role: Role): boolean => role.startsWith('seat-');
export const callKindOf = (role: Role): CallKind | undefined =>
  (['reminder', 'call', 'recall'] as const).find((kind) => role.startsWith(kind));

const KEY = 'subject = @subject AND role = @role';
const INSERT =
  'INSERT INTO messages (subject, role, server, channel, locale) VALUES (@subject, @role, @server, @channel, @locale)';
const NEW_NONCE = 'nonce = hex(randomblob(8))';

export function messageStore(db: Connection) {
  const find = db.row<[Subject, Role], Omit<StoredMessage, 'pings'> & { pings: string }>(`
    SELECT subject, role, server, channel, locale, message, token, token_at AS tokenAt, is_follow_up AS isFollowUp,
      pings, nonce, deletions, burials
    FROM messages WHERE subject = ? AND role = ?`);
  const add = db.run(`${INSERT} ON CONFLICT DO NOTHING`);
  const setPings = db.run(`UPDATE messages SET pings = @pings, ${NEW_NONCE} WHERE ${KEY}`);
  const setAddress = db.run(`
    UPDATE messages SET channel = @channel, locale = @locale, message = @message, token = @token,
      token_at = @tokenAt, is_follow_up = @isFollowUp
    WHERE ${KEY}`);
  const remove = db.run<[Pick<MessagePlace, 'subject' | 'role'>]>(`DELETE FROM messages WHERE ${KEY}`);
  const dropTokens = db.rows<[number], StoredMessage & { isUseless: number }>(`
    UPDATE messages SET token = '' WHERE token != '' AND token_at < ?
    RETURNING subject, role, (role GLOB 'seat-*' OR server = '') AND pings = '[]' AS isUseless
    LIMIT ${TOKENS_PER_STEP}`);

  return {
    find(subject: Subject, role: Role): StoredMessage | undefined {
      const row = find(subject, role);
      return row && { ...row, pings: JSON.parse(row.pings) };
    },
    /** Whether it is that message, has a token from that time or later, and need not be posted again. */
    isAsStored: db.exists<[Subject, Role, message: string, since: number]>(`
      SELECT 1 FROM messages
      WHERE subject = ? AND role = ? AND message = ? AND token != '' AND token_at >= ? AND pings = '[]'
        AND burials = 0`),
    roles: db.values<[Subject], Role>('SELECT role FROM messages WHERE subject = ?'),
    /** Adds the message, as yet to be posted, unless it is known. Sets whom its next post pings. */
    setPings(place: MessagePlace, pings: readonly number[]): void {
      add(place);
      setPings({ ...place, pings: JSON.stringify(pings) });
    },
    setAddress(place: MessagePlace, address: Address): void {
      add(place);
      setAddress({ ...place, ...address });
    },
    bury: db.run<[MessagePlace]>(`UPDATE messages SET burials = burials + 1 WHERE ${KEY}`),
    /** Unless it was buried again while it was being posted. */
    unbury: db.run<[StoredMessage]>(`UPDATE messages SET burials = 0 WHERE ${KEY} AND burials = @burials`),
    markDeleted: db.run<[MessagePlace]>(
      `UPDATE messages SET message = NULL, token = '', deletions = deletions + 1, ${NEW_NONCE} WHERE ${KEY}`,
    ),
    remove,
    removeAll: db.run<[Subject]>('DELETE FROM messages WHERE subject = ?'),
    /** Forgets some dead tokens, and the messages that nothing else can edit. Says how many. */
    dropTokensBefore(time: number): number {
      const rows = dropTokens(time);
      for (const row of rows) if (row.isUseless) remove(row);
      return rows.length;
    },
  };
}
