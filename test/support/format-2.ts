import { copyFileSync, readFileSync } from 'node:fs';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { packagePath } from '../../src/package-path.ts';
import type { Channel, Message } from '../../src/sandbox/index.ts';
import { Member, startHarness } from './harness.ts';

const fixture = (file: string) => packagePath('test/fixtures/format-2', file);

/** The database that release 0.2.0 wrote, on a stand-in that has its server, people and messages. */
export async function openFormat2({ downtime = 20 * 60_000, started = true } = {}) {
  const stored = JSON.parse(readFileSync(fixture('discord.json'), 'utf8'));
  const harness = await startHarness({ started: false });
  const { discord } = harness;
  copyFileSync(fixture('throwdown.db'), harness.path);
  harness.clock.time = stored.time + downtime;
  // This stand-in has another application, and never gave out the stored tokens.
  harness.query("UPDATE installation SET value = ? WHERE name = 'application'", discord.applicationId);
  harness.query('UPDATE messages SET token_at = 0');

  // Nor has it the server that removed the bot, or the boards that the owed void corrects.
  harness.expectedRefusals = [10003, 10008];

  const each = <T>(ids: Record<string, string>, add: (name: string) => T): Record<string, T> =>
    Object.fromEntries(
      Object.entries(ids).map(([name, id]) => [name.toLowerCase(), discord.withId(id, () => add(name))]),
    );
  const server = discord.withId(stored.server, () => discord.addServer({ name: 'Club' }));
  const channels = each<Channel>(stored.channels, (name) => server.addChannel({ name }));
  const roles = each(stored.roles, (name) => server.addRole({ name, mentionable: true }));
  const people = each(
    stored.people,
    (name) => new Member(harness, discord.addPerson({ name }), channels.games),
  );
  server.grantBot(Permission.ManageRoles);
  server.botRole.edit({ position: 9 });
  server.setPermissions(people.mod.person, Permission.ManageGuild);
  roles.champion.give(people.ada.person);
  const messages: Record<string, Message> = {};
  for (const [name, { id, channel, onlyFor, components }] of Object.entries(stored.messages)) {
    const viewer = onlyFor ? people[onlyFor.toLowerCase()].person : null;
    messages[name] = discord.withId(id, () => discord.addMessage(channels[channel], components, viewer));
  }
  if (started) await harness.start();
  return { harness, stored, channels, roles, messages, people, ...people };
}
