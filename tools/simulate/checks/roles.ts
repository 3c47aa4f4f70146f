import assert from 'node:assert/strict';
import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { DAY } from '../../../src/app/process/clock.ts';
import type { Role } from '../../../src/sandbox/index.ts';
import type { Scene } from '../scene.ts';
import type { MakeCheck } from './check.ts';

const PRIZE_LIFE = 30 * DAY;

const WINNERS = `
  WITH wins AS (
    SELECT * FROM (
      SELECT champion AS player, ended_at AS at FROM tournaments JOIN players ON players.id = champion
      WHERE prize = @role AND award IN ('title', 'too-few', 'had-one-today') AND NOT is_barred
      ORDER BY ended_at DESC LIMIT 1)
    UNION ALL
    SELECT player, last.closed_at FROM seasons running
      JOIN seasons last ON last.server = running.server AND last.month = strftime('%Y-%m', running.month || '-01', '-1 month')
      JOIN podium_places ON season = last.id AND place = 1
    WHERE running.closed_at IS NULL AND running.role = @role)
  SELECT text AS userId, max(at) AS at FROM wins JOIN players ON id = wins.player AND NOT is_barred
    JOIN (SELECT * FROM personal_0 UNION ALL SELECT * FROM personal_1) USING (player)
  WHERE kind = 'user-id' GROUP BY text`;

/** Each role that the bot gave is with exactly those who have won it, or the server's managers are told why not. */
export const checkRoles: MakeCheck = (scene) => {
  const { host, town } = scene;
  const absentAt = new Map<string, number>();
  const hinderedAt = new Map<Role, { since: number; until: number }>();
  return {
    afterStep({ requests }) {
      const { now } = scene;
      for (const server of town.servers)
        for (const person of town.people)
          if (!server.hasMember(person)) absentAt.set(server.id + person.id, now);
      for (const role of town.roles.filter(isHindered)) {
        const known = hinderedAt.get(role);
        hinderedAt.set(role, { since: known && known.until > now - 2 * DAY ? known.since : now, until: now });
      }
      for (const { method, path, status } of requests) {
        const [, userId, id] = /members\/(\d+)\/roles\/(\d+)/.exec(path) ?? [];
        const role = town.roles.find((one) => one.id === id);
        if (method !== 'PUT' || status !== 204 || !role) continue;
        const win = winnersOf(scene, role).find((winner) => winner.userId === userId);
        assert(
          win && now - win.at <= PRIZE_LIFE,
          `${role.name} was given to someone who had not just won it.`,
        );
        assert.equal(role.permissions, 0n, `${role.name} was given while it had powers.`);
      }
    },

    atRest() {
      for (const role of town.roles) {
        const { server } = role;
        const waiting = host.query<{ due_at: number }>(
          'SELECT due_at FROM role_checks WHERE server = ? AND (due_at <= ? OR failures > 0)',
          server.id,
          scene.now,
        );
        if (!server.botInstalled || waiting.some(({ due_at }) => due_at <= scene.now)) continue;
        const notices = host.query<{ kind: string }>('SELECT kind FROM notices WHERE target = ?', role.id);
        const winners = winnersOf(scene, role);
        const extra = role.holders.filter(({ id }) => !winners.some(({ userId }) => userId === id));
        const missing = winners.filter(
          ({ userId, at }) =>
            !role.holders.some(({ id }) => id === userId) &&
            scene.now - at < PRIZE_LIFE - DAY &&
            (absentAt.get(server.id + userId) ?? 0) < at,
        );
        const { since = 0, until = 0 } = hinderedAt.get(role) ?? {};
        // The bot gives up after a month, and has said so throughout. A manager then does it by hand.
        if (until - since > PRIZE_LIFE - 5 * DAY || notices.some(({ kind }) => kind === 'role-not-taken'))
          role.take(...extra);
        else if (waiting.length === 0 && extra.length + missing.length > 0)
          assert.fail(
            `${role.name} in ${server.name} is with [${role.holders.map(({ id }) => id)}], but was won by ${JSON.stringify(winners)}.`,
          );
        else if (missing.length > 0 && isHindered(role) && scene.now - since > 2 * DAY)
          assert(notices.length > 0, `Nobody is told why ${role.name} in ${server.name} is not given.`);
      }
    },
  };
};

function winnersOf({ host }: Scene, role: Role): { userId: string; at: number }[] {
  return host.query(WINNERS, { role: role.id });
}

function isHindered(role: Role): boolean {
  const { server } = role;
  if (!server.botInstalled || server.requiresTwoFactor || role.permissions !== 0n) return true;
  return !(server.botRole.permissions & Permission.ManageRoles) || role.isAbove(server.botRole);
}
