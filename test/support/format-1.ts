import { copyFileSync, readFileSync } from 'node:fs';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { packagePath } from '../../src/package-path.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { Member, startHarness } from './harness.ts';

const fixture = (file: string) => packagePath('test/fixtures/format-1', file);

/** The database that the first release wrote, on a stand-in that has its server, people and messages. */
export async function openFormat1({ started = true } = {}) {
  const stored = JSON.parse(readFileSync(fixture('discord.json'), 'utf8'));
  const harness = await startHarness({ started: false });
  const { discord } = harness;
  copyFileSync(fixture('throwdown.db'), harness.path);
  // Past the life of the stored tokens, which this stand-in never gave out.
  harness.clock.time = stored.time + 20 * 60_000;
  const server = discord.withId(stored.server, () => discord.addServer({ name: 'Club' }));
  const channel = discord.withId(stored.channel, () => server.addChannel({ name: 'games' }));
  const people: Record<string, Member> = {};
  for (const [name, id] of Object.entries<string>(stored.people)) {
    const person = discord.withId(id, () => discord.addPerson({ name }));
    people[name.toLowerCase()] = new Member(harness, person, channel);
  }
  server.setPermissions(people.mod.person, PermissionFlagsBits.ManageGuild);
  const messages: Record<string, Message> = {};
  for (const [name, { id, onlyFor, components }] of Object.entries(stored.messages)) {
    const viewer = onlyFor ? people[onlyFor.toLowerCase()].person : null;
    messages[name] = discord.withId(id, () => discord.addMessage(channel, components, viewer));
  }
  if (started) await harness.start();
  return { harness, server, channel, messages, ...people };
}
