import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { holdNextRequest } from '../support/hold.ts';
import { openHost } from '../support/program.ts';
import { hashesOfOpenings, lastRoundOn, roundsPlayedOn, scoreOn, sealOn } from '../support/reading.ts';

const oneLine = (pattern: RegExp) => new RegExp(`^throwdown: .*${pattern.source}.*\n$`);

test('starts from a .env as Notepad saves it, and logs its version, link and database as JSON', async () => {
  const { folder, discord, launch } = await openHost();
  writeFileSync(
    join(folder, '.env'),
    `\ufeffDISCORD_TOKEN = "${discord.token}" \r\n\r\nDATABASE_PATH=\r\nLOG_LEVEL=INFO\r\n`,
  );
  const bot = launch({});
  await bot.ready();
  const messages = bot.output.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).msg);
  expect(messages[0]).toMatch(/^Throwdown \d+\.\d+\.\d+/);
  expect(messages).toContain(`Database: ${join(folder, 'data', 'throwdown.db')} (new)`);
  expect(messages).toContainEqual(
    expect.stringMatching(`client_id=${discord.applicationId}&.*permissions=274878008320`),
  );
});

test('no token, a bad token and an unusable path are one line each, and a failing exit', async () => {
  const { folder, discord, launch } = await openHost();
  writeFileSync(join(folder, 'file'), '');
  const cases = [
    [{ DISCORD_TOKEN: '' }, /DISCORD_TOKEN is not set.*\.env/],
    [{ DISCORD_TOKEN: 'a.wrong.one' }, /rejected DISCORD_TOKEN \(from the environment\)/],
    [{ DISCORD_TOKEN: discord.token, DATABASE_PATH: 'file/games.db' }, /Cannot use the database.*games\.db/],
  ] as const;
  for (const [env, line] of cases) {
    expect(await launch(env).exited).toMatchObject({ code: 1, stderr: expect.stringMatching(oneLine(line)) });
  }
});

test('an old variable over a good file is named, and nobody is told to reset the token', async () => {
  const { folder, discord, launch } = await openHost();
  writeFileSync(join(folder, '.env'), `DISCORD_TOKEN=${discord.token}`);
  const { code, stdout, stderr } = await launch({ DISCORD_TOKEN: 'an.old.one' }).exited;
  expect(code).toBe(1);
  expect(stderr).toMatch(
    oneLine(/from the environment, which overrides line 1 of .*\.env\. Remove the variable/),
  );
  for (const text of ['Reset Token', discord.token, 'an.old.one'])
    expect(stdout + stderr).not.toContain(text);
});

test('with only a token, it backs itself up beside the database', async () => {
  const { folder, launch } = await openHost();
  await launch().printed('Took a backup');
  expect(readdirSync(join(folder, 'data', 'backups'))).toEqual([expect.stringMatching(/^daily-.*\.db$/)]);
});

test('a match goes on after a kill at 1–1, and its seal opens', async () => {
  const { discord, channel, ada, launch } = await openHost();
  const first = launch();
  await first.ready();
  // The real program's computer cannot be scripted, so games are started until one stands at 1–1.
  let board = null;
  const isLevel = () => board && scoreOn(board)?.wins.join() === '1,1';
  for (let game = 0; !isLevel(); game++) {
    const player = game === 0 ? ada : discord.addPerson({ name: 'Ada' });
    board = (await discord.run(player, channel, 'best-of', { n: 3 })).message;
    while (board && !isLevel() && board.buttons.some(({ label }) => label === 'Rock'))
      await discord.press(player, board, 'Rock');
  }
  const seal = sealOn(board.text);
  first.child.kill('SIGKILL');
  await first.exited;

  await launch().ready();
  const player = board.invokedBy?.person ?? ada;
  await discord.press(player, board, 'Paper');
  const { message: proof } = await discord.press(player, board, 'Proof');
  expect(hashesOfOpenings(proof)[0]).toBe(seal);
  expect(lastRoundOn(board)?.throws[0]).toBe('throw.paper');
});

test('SIGTERM finishes the click in hand and closes the database', async () => {
  const { folder, discord, channel, ada, launch } = await openHost();
  const bot = launch();
  await bot.ready();
  const release = holdNextRequest(discord);
  const answer = discord.run(ada, channel, 'throw', { choice: 'rock' });
  await vi.waitUntil(() => discord.inFlight === 1, { timeout: 10_000 });
  bot.child.kill('SIGTERM');
  await bot.printed('Stopping');
  release();
  expect(roundsPlayedOn((await answer).message)).toBe(1);
  expect((await bot.exited).code).toBe(0);
  expect(existsSync(join(folder, 'data', 'throwdown.db-wal'))).toBe(false);
});

test.each(['/applications/@me', '/gateway/bot', '/commands', '/users/@me/guilds'])(
  'a 429 of hours on %s at the start is one line, with the wait and its likely cause',
  async (route) => {
    const { discord, launch } = await openHost();
    const fail = { status: 429, retryAfter: 5 * 3600 };
    discord.inject({ when: ({ path }) => path.endsWith(route), times: Infinity, fail });
    const bot = launch();
    await bot.printed('to wait 5 hours');
    bot.child.kill('SIGTERM');
    const { code, stdout } = await bot.exited;
    expect([code, stdout.match(/"warn".*to wait 5 hours.*shared host/g)?.length]).toEqual([0, 1]);
  },
);

test('a fatal gateway close ends the process with the reason', async () => {
  const { discord, launch } = await openHost();
  const bot = launch();
  await bot.ready();
  discord.closeGateway(4014);
  expect(await bot.exited).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(oneLine(/4014 DisallowedIntents/)),
  });
});

test('the demo serves its page, and leaves the real database alone', async () => {
  const { folder, launch } = await openHost();
  const demo = launch({ DATABASE_PATH: 'real.db' }, ['demo']);
  await demo.printed('Ctrl-C');
  const [url = ''] = /http:\/\/127\.0\.0\.1:\d+\S*/.exec(demo.output.stdout) ?? [];
  expect((await fetch(url)).status).toBe(200);
  demo.child.kill('SIGINT');
  expect((await demo.exited).code).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test('--help, --version and an unknown command', async () => {
  const { launch } = await openHost();
  expect((await launch({}, ['--help']).exited).stdout).toContain('Usage: throwdown');
  expect((await launch({}, ['--version']).exited).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(await launch({}, ['dance']).exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"dance"'),
  });
});
