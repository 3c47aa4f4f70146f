import { rmSync } from 'node:fs';
import { DefaultUserAgent } from 'discord.js';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../commands/index.ts';
import { MINUTE } from '../../src/app/process/clock.ts';
import { type Harness, startHarness } from '../support/harness.ts';

const NAMES = COMMANDS.map(({ definition }) => definition.name).sort();
const offered = (harness: Harness) =>
  harness.discord
    .commands(harness.server)
    .map(({ name }) => name)
    .sort();
const puts = (harness: Harness) => harness.discord.requests.filter(({ method }) => method === 'PUT').length;

test.each([false, true])('unchanged commands are not registered again (in one server: %s)', async (inOne) => {
  const harness = await startHarness({ started: false });
  const settings = { guildId: inOne ? harness.server.id : undefined };
  await harness.start(settings);
  await harness.restart(0, settings);
  expect(puts(harness)).toBe(1);
  expect(offered(harness)).toEqual(NAMES);
});

test('a command that differs from Discord’s copy is registered again', async () => {
  const harness = await startHarness();
  const [first, ...rest] = harness.discord.registeredCommands();
  await fetch(`${harness.discord.apiUrl}/v10/applications/${harness.discord.applicationId}/commands`, {
    method: 'PUT',
    headers: {
      authorization: `Bot ${harness.discord.token}`,
      'content-type': 'application/json',
      'user-agent': DefaultUserAgent,
    },
    body: JSON.stringify(
      [first, ...rest].map((command) => ({
        name: command?.name,
        type: command?.type,
        description: command?.description,
      })),
    ),
  });
  await harness.restart();
  expect(harness.discord.registeredCommands()[0]?.options).toEqual(first?.options);
  expect(puts(harness)).toBe(3);
});

test('moving between one server and everywhere leaves each command once', async () => {
  const harness = await startHarness({ started: false });
  for (const guildId of [harness.server.id, undefined, harness.server.id]) {
    await harness.restart(0, { guildId });
    expect(offered(harness)).toEqual(NAMES);
    expect(harness.discord.registeredCommands().length).toBe(guildId ? 0 : NAMES.length);
  }
  await harness.stop();
  rmSync(harness.path);
  await harness.start();
  expect(offered(harness)).toEqual(NAMES);
});

const errors = ({ logs }: Harness) => logs.filter(({ level }) => level === 'error').map(({ msg }) => msg);

test('with DISCORD_GUILD_ID, a kick is named once, and a new invite brings the commands back', async () => {
  const harness = await startHarness({ started: false });
  Object.assign(harness, { expectedRefusals: [50001], expectsErrors: true });
  await harness.start({ guildId: harness.server.id });
  harness.server.removeBot();
  for (const _ of [1, 2, 3]) await harness.pass(MINUTE);
  expect(errors(harness)).toEqual([expect.stringContaining(`not in server ${harness.server.id}. Invite it`)]);
  harness.server.installBot();
  expect(offered(harness)).toEqual([]);
  await harness.pass(MINUTE);
  expect(offered(harness)).toEqual(NAMES);
});

test('a new application, which has no User Install, gets every command for servers', async () => {
  const harness = await startHarness({ started: false });
  harness.discord.application.installTypes = [0];
  await harness.start();
  await harness.restart();
  expect([offered(harness), puts(harness)]).toEqual([NAMES, 1]);
  expect(harness.discord.commands().find(({ name }) => name === 'play')).toMatchObject({
    integration_types: [0],
    contexts: [0, 1],
  });
  harness.discord.application.installTypes = [0, 1];
  await harness.restart();
  expect(harness.discord.commands()[0]).toMatchObject({ integration_types: [0, 1], contexts: [0, 1, 2] });
});

test('an application for user installs alone gets no command that needs a server', async () => {
  const harness = await startHarness({ started: false });
  harness.discord.application.installTypes = [1];
  await harness.start();
  expect(NAMES.filter((name) => !offered(harness).includes(name))).toEqual([
    'referee',
    'settings',
    'tournament',
  ]);
});

test.each([false, true])('an Entry Point command stays (in one server: %s)', async (inOne) => {
  const harness = await startHarness({ started: false });
  harness.discord.addEntryPoint();
  const [entryPoint] = harness.discord.commands();
  await harness.start();
  for (const _ of [1, 2]) await harness.restart(0, { guildId: inOne ? harness.server.id : undefined });
  expect(offered(harness)).toEqual([...NAMES, 'launch'].sort());
  expect(harness.discord.commands().at(-1)).toMatchObject({ id: entryPoint.id, handler: 2 });
  expect(puts(harness)).toBe(inOne ? 3 : 1);
});

test('the bot starts although Discord refuses its commands, says why, and tries again', async () => {
  const harness = await startHarness({ started: false });
  harness.expectsErrors = true;
  harness.discord.inject({ when: ({ method }) => method === 'PUT', fail: { status: 400, code: 50035 } });
  await harness.start();
  expect(errors(harness)).toEqual([expect.stringContaining('Discord did not take the commands')]);
  await harness.pass(10 * MINUTE);
  expect(offered(harness)).toEqual(NAMES);
});
