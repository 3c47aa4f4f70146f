import {
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { RATED_PER_PAIR } from '../../src/rating/ladder.ts';
import { backUp, restore } from '../../src/store/file/backup.ts';
import { openFormat1 } from '../support/format-1.ts';
import { expectPrivate, type Harness, idOf, labels, startHarness, UNCHECKED } from '../support/harness.ts';
import { openHost } from '../support/program.ts';
import { ratingChangesOn, roundsPlayedOn } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';

const YEAR = 365 * DAY;
const filesBeside = ({ path }: Harness) => readdirSync(dirname(path));

async function departed(harness: Harness) {
  await harness.pass(HOUR);
  expect(harness.query('SELECT 1 FROM departures')).toHaveLength(1);
}

describe('another application’s token', () => {
  test('is refused before it logs in or writes, until the database is adopted', async () => {
    const [harness, host] = [await startHarness(), await openHost()];
    await harness.playRounds(harness.ada, 'W');
    await harness.stop();
    const env = { DISCORD_TOKEN: host.discord.token, DATABASE_PATH: harness.path };
    const { applicationId } = host.discord;
    expect(await host.launch(env).exited).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        `belongs to application ${harness.discord.applicationId}.*adopt ${applicationId}\n$`,
      ),
    });
    expect([host.discord.identifies, harness.query('SELECT * FROM departures')]).toEqual([0, []]);

    expect((await host.launch(env, ['adopt', 'mine']).exited).stderr).toContain('17 to 20 digits');
    expect((await host.launch(env, ['adopt', applicationId]).exited).code).toBe(0);
    await host.launch(env).printed('Its data goes in 30 days');
  });

  test('is refused on a database of format 1 too, which names no owner and is not upgraded', async () => {
    const [{ harness, ada }, host] = [await openFormat1({ started: false }), await openHost()];
    const before = readFileSync(harness.path);
    expect(
      await host.launch({ DISCORD_TOKEN: host.discord.token, DATABASE_PATH: harness.path }).exited,
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('in 0 of its 2 servers'),
    });
    expect(readFileSync(harness.path).equals(before)).toBe(true);
    expect(filesBeside(harness).filter((file) => file.includes('before'))).toEqual([]);
    await harness.start();
    expect(await ada.read('stats')).toContain('best 4');
  });
});

describe('a clock that is a year ahead', () => {
  test.each(['while the bot runs', 'at its start'])('%s deletes nothing and ends nothing', async (when) => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const former = harness.discord.addServer({ name: 'Former' });
    await ada.in(former.addChannel({ name: 'games' })).run('throw', { choice: 'rock' });
    former.removeBot();
    await departed(harness);
    await harness.pass(DAY);
    await harness.beat(ada, ben);
    const duel = await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
    const copy = `${harness.path}.before-restore-2026-06-15T12-00-00.000Z`;
    writeFileSync(copy, '');
    const players = harness.query('SELECT * FROM players');

    harness.clock.error = YEAR;
    if (when === 'at its start') await harness.restart();
    for (let second = 0; second < 5; second++) await harness.pass(SECOND);
    expect(labels(duel)).toContain('Resign');
    await harness.pass(HOUR);
    expect([harness.query('SELECT * FROM players'), existsSync(copy)]).toEqual([players, true]);
    expect(await ada.read('leaderboard', { board: 'rating' })).toContain('Ada');
    expect(Number(idOf(await ada.run('play'), 'Rules').split(':')[2])).toBe(harness.clock.time);
    expect(harness.logs).toContainEqual(
      expect.objectContaining({ level: 'warn', secondsAhead: YEAR / SECOND }),
    );
  });

  test('is set right by the first answer at login, before anything is dated', async () => {
    const harness = await startHarness();
    await harness.ada.run('play');
    await harness.stop();
    harness.server.removeBot();
    harness.clock.error = YEAR;
    // The request that checks the clock from then on.
    harness.discord.inject({
      when: ({ path }) => path === '/users/@me',
      times: Infinity,
      loseAnswer: true,
    });
    await harness.start();
    expect(harness.query('SELECT at FROM departures')).toEqual([{ at: harness.clock.time }]);
  });

  test('has dated rated results ahead, which hold no place under their pair’s cap', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    for (let duel = 0; duel < RATED_PER_PAIR; duel++) await harness.beat(ada, ben);
    expect(await harness.beat(ada, ben)).toSay('rated-status.pair-cap');
    harness.query('UPDATE games SET ended_at = ended_at + ?', YEAR);
    expect(ratingChangesOn(await harness.beat(ada, ben))).toHaveLength(2);
  });

  test('has left ids in the future, from which new ones do not count on', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    await ada.run('play');
    await harness.stop();
    for (const table of ['messages', 'outdated', 'deadlines']) harness.query(`DELETE FROM ${table}`);
    harness.query('UPDATE games SET id = id + ?', YEAR);
    const backup = join(scratchFolder(), 'backup.db');
    backUp(harness.path, backup);
    await harness.start();
    const solo = await ada.run('play');
    await harness.stop();
    await restore(harness.path, backup, harness.clock.time);
    await harness.restart(MINUTE);
    const duel = await harness.duel(ada, ben);
    expectPrivate(await ada.press(solo, idOf(solo, 'Rock'), UNCHECKED), ada, 'no longer exists');
    expect(duel).toSay('challenge.may-throw');
  });

  test('has dated a copy ahead, which still goes after 30 days', async () => {
    const harness = await startHarness();
    writeFileSync(`${harness.path}.before-restore-2027-06-15T12-00-00.000Z`, '');
    await harness.pass(HOUR);
    await harness.pass(30 * DAY);
    expect(filesBeside(harness).filter((file) => file.includes('before'))).toEqual([]);
  });
});

test('a removal while the clock is a year behind still gets its 30 days, and its end is logged', async () => {
  const harness = await startHarness();
  harness.expectedRefusals = [10004];
  await harness.ada.press(await harness.playRounds(harness.ada, 'W'), 'button.finish');
  harness.clock.error = -YEAR;
  await harness.restart();
  harness.server.removeBot();
  await departed(harness);
  harness.clock.error = 0;
  await harness.restart(29 * DAY);
  expect(harness.query('SELECT 1 FROM players')).toHaveLength(1);
  await harness.pass(DAY);
  expect(harness.query('SELECT 1 FROM players')).toEqual([]);
  expect(harness.logs).toContainEqual(expect.objectContaining({ level: 'warn', server: harness.server.id }));
});

describe('a database that is deleted under the bot', () => {
  test.each(['', '.db'])(
    'confirms no more rounds, and is written again whole (files ending in "%s")',
    async (ending) => {
      const harness = await startHarness();
      harness.expectsErrors = true;
      const board = await harness.playRounds(harness.ada, 'WW');
      for (const file of filesBeside(harness))
        if (file.endsWith(ending)) rmSync(join(dirname(harness.path), file));
      expectPrivate(await harness.ada.press(board, 'Rock'), harness.ada, 'cannot save right now');
      await harness.pass(SECOND);
      expect((await harness.bot?.lost)?.message).toContain('written again');
      await harness.restart();
      expect(roundsPlayedOn(await harness.ada.press(board, 'Rock'))).toBe(3);
    },
  );

  test('and replaced is saved beside its place, also at a stop', async () => {
    const harness = await startHarness();
    harness.expectsErrors = true;
    await harness.playRounds(harness.ada, 'W');
    for (const file of filesBeside(harness)) rmSync(join(dirname(harness.path), file));
    writeFileSync(harness.path, '');
    await harness.stop();
    const copy = /throwdown restore (.*)$/.exec(harness.logs.at(-1)?.msg ?? '')?.[1] ?? '';
    await restore(harness.path, copy, harness.clock.time);
    await harness.start();
    expect(await harness.ada.read('stats')).toContain('1 won');
  });
});

test.runIf(process.getuid?.() === 0).each([true, false])(
  'restore as root leaves every file to the service (a database is there: %s)',
  async (isThere) => {
    const harness = await startHarness();
    const backup = join(scratchFolder(), 'backup.db');
    await harness.stop();
    backUp(harness.path, backup);
    const paths = () => filesBeside(harness).map((file) => join(dirname(harness.path), file));
    for (const path of paths()) if (!isThere || path.endsWith('.lock')) rmSync(path);
    for (const path of [dirname(harness.path), ...paths()]) chownSync(path, 1234, 1234);
    await restore(harness.path, backup, harness.clock.time);
    expect(new Set(paths().map((path) => statSync(path).uid))).toEqual(new Set([1234]));
  },
);

test('what a killed backup left goes with the next one into that folder, and nobody else’s file does', async () => {
  const harness = await startHarness();
  const folder = scratchFolder();
  const [busy, foreign] = ['other.db.9.throwdown-partial', 'film.mp4.3.partial'];
  for (const file of ['today.db.7.throwdown-partial', 'yesterday.db.8.throwdown-partial', foreign, busy]) {
    writeFileSync(join(folder, file), '');
    if (file !== busy) utimesSync(join(folder, file), 0, 0);
  }
  backUp(harness.path, join(folder, 'today.db'));
  expect(readdirSync(folder).sort()).toEqual([foreign, busy, 'today.db']);
});

describe('a server that the list of servers leaves out', () => {
  async function playInSecond() {
    const harness = await startHarness();
    const second = harness.discord.addServer({ name: 'Second' });
    await harness.ada.in(second.addChannel({ name: 'games' })).run('play');
    const quietDays = async () => {
      for (let day = 0; day < 33; day++) await harness.pass(DAY);
      return harness.query('SELECT server FROM players');
    };
    return { harness, second, quietDays };
  }

  test('is found on the page after a short one', async () => {
    const { harness, second, quietDays } = await playInSecond();
    harness.discord.serversPerPage = 1;
    expect(await quietDays()).toEqual([{ server: second.id }]);
    expect(harness.bot.status().servers).toBe(2);
  });

  test('is asked about before its data goes', async () => {
    const { harness, second, quietDays } = await playInSecond();
    harness.discord.serversPerPage = 0;
    expect(await quietDays()).toEqual([{ server: second.id }]);
  });

  test('keeps its data while Discord does not say that the bot has left it', async () => {
    const { harness, second, quietDays } = await playInSecond();
    harness.expectedRefusals = [10004, 50001];
    second.removeBot();
    const isAboutIt = ({ path }) => path === `/guilds/${second.id}`;
    const heal = harness.discord.inject({ when: isAboutIt, times: Infinity, fail: { status: 500 } });
    expect(await quietDays()).toHaveLength(1);
    heal();
    await harness.pass(DAY);
    expect(harness.query('SELECT 1 FROM players')).toEqual([]);
  });
});
