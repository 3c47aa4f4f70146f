import type { Connection } from '../connection.ts';

const NOTICES_SHOWN = 8;

/** Why the bot cannot give a role. Each lasts until it is mended. */
const ROLE_TROUBLES = [
  'role-needs-permission',
  'role-needs-two-factor',
  'role-too-high',
  'role-unsafe',
] as const;
export type RoleTrouble = (typeof ROLE_TROUBLES)[number];

export interface Notice {
  readonly kind:
    | RoleTrouble
    | 'role-deleted'
    | 'role-not-mentionable'
    | 'role-not-taken'
    | 'podium-channel-deleted'
    | 'podium-not-posted'
    | 'series-quiet'
    | 'series-unreachable';
  /** A role or a channel. */
  readonly target: string;
  readonly at: number;
}

const IS_TROUBLE = `kind IN (${ROLE_TROUBLES.map((kind) => `'${kind}'`)})`;

/** What has stopped working in a server, for `/settings` to show. */
export function noticeStore(db: Connection) {
  return {
    /** Newest first. */
    of: db.rows<[server: string], Notice>(
      `SELECT kind, target, at FROM notices WHERE server = ? ORDER BY at DESC LIMIT ${NOTICES_SHOWN}`,
    ),
    add: db.run<[server: string, Notice]>('REPLACE INTO notices VALUES (?, @target, @kind, @at)'),
    troubleWith: db.value<[server: string, role: string], RoleTrouble>(
      `SELECT kind FROM notices WHERE server = ? AND target = ? AND ${IS_TROUBLE}`,
    ),
    /** Those that a look at the role can settle. */
    dropAbout: db.run<[server: string, role: string]>(
      "DELETE FROM notices WHERE server = ? AND target = ? AND kind != 'role-not-taken'",
    ),
    dropAboutPodiums: db.run<[server: string]>(
      "DELETE FROM notices WHERE server = ? AND kind GLOB 'podium-*'",
    ),
    /** Deletes some, and says how many. */
    dropBefore: db.changes<[time: number]>('DELETE FROM notices WHERE at < ? LIMIT 1000'),
  };
}
