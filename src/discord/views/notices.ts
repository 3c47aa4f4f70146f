import { channelMention, roleMention } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { QUIET_NIGHTS_BEFORE_STOP } from '../../schedule/schedule.ts';
import type { Notice } from '../../store/tables/notices.ts';

/** What has stopped working, with its cure if it has one. */
export function noticeLine(
  kind: Notice['kind'] | 'cannot-post' | 'role-unchecked',
  target: string,
  say: Say,
): string {
  const values = {
    role: roleMention(target),
    channel: channelMention(target),
    nights: QUIET_NIGHTS_BEFORE_STOP,
  };
  return `⚠️ ${say(`notice.${kind}`, values)}`;
}
