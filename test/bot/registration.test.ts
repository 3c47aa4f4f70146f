import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../commands/index.ts';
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
    headers: { authorization: `Bot ${harness.discord.token}`, 'content-type': 'application/json' },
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

test('a server that the bot is not in is named', async () => {
  const harness = await startHarness({ started: false });
  harness.expectedRefusals = [50001, 10004];
  await expect(harness.start({ guildId: '123456789012345678' })).rejects.toThrow(
    /not in server 123456789012345678/,
  );
});
