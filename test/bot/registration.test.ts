import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../commands/index.ts';
import { type Club, openClub } from '../support/club.ts';

const NAMES = COMMANDS.map(({ definition }) => definition.name).sort();
const offered = (club: Club) =>
  club.discord
    .commands(club.server)
    .map(({ name }) => name)
    .sort();
const puts = (club: Club) => club.discord.requests.filter(({ method }) => method === 'PUT').length;

test.each([false, true])('unchanged commands are not registered again (in one server: %s)', async (inOne) => {
  const club = await openClub({ started: false });
  const settings = { guildId: inOne ? club.server.id : undefined };
  await club.start(settings);
  await club.restart(0, settings);
  expect(puts(club)).toBe(1);
  expect(offered(club)).toEqual(NAMES);
});

test('a command that differs from Discord’s copy is registered again', async () => {
  const club = await openClub();
  const [first, ...rest] = club.discord.registeredCommands();
  await fetch(`${club.discord.apiUrl}/v10/applications/${club.discord.applicationId}/commands`, {
    method: 'PUT',
    headers: { authorization: `Bot ${club.discord.token}`, 'content-type': 'application/json' },
    body: JSON.stringify(
      [first, ...rest].map((command) => ({
        name: command?.name,
        type: command?.type,
        description: command?.description,
      })),
    ),
  });
  await club.restart();
  expect(club.discord.registeredCommands()[0]?.options).toEqual(first?.options);
  expect(puts(club)).toBe(3);
});

test('moving between one server and everywhere leaves each command once', async () => {
  const club = await openClub({ started: false });
  for (const guildId of [club.server.id, undefined, club.server.id]) {
    await club.restart(0, { guildId });
    expect(offered(club)).toEqual(NAMES);
    expect(club.discord.registeredCommands().length).toBe(guildId ? 0 : NAMES.length);
  }
  await club.stop();
  rmSync(club.path);
  await club.start();
  expect(offered(club)).toEqual(NAMES);
});

test('a server that the bot is not in is named', async () => {
  const club = await openClub({ started: false });
  club.expectedRefusals = [50001, 10004];
  await expect(club.start({ guildId: '123456789012345678' })).rejects.toThrow(
    /not in server 123456789012345678/,
  );
});
