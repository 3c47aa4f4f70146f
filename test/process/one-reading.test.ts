import { chownSync, existsSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { backUp, restore } from '../../src/store/backup.ts';
import { type Club, expectPrivate, idOf, labels, openClub, UNCHECKED } from '../support/club.ts';
import { openFormat1 } from '../support/format-1.ts';
import { openHost } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

const YEAR = 365 * DAY;
const departed = (club: Club) =>
  vi.waitUntil(() => club.query('SELECT 1 FROM departures').length > 0, { timeout: 10_000 });
const filesBeside = ({ path }: Club) => readdirSync(dirname(path));

describe('another application’s token', () => {
  test('is refused before it logs in or writes, until the database is adopted', async () => {
    const [club, host] = [await openClub(), await openHost()];
    await club.playRounds(club.ada, 'W');
    await club.stop();
    const env = { DISCORD_TOKEN: host.discord.token, DATABASE_PATH: club.path };
    const { applicationId } = host.discord;
    expect(await host.launch(env).exited).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        `belongs to application ${club.discord.applicationId}.*adopt ${applicationId}\n$`,
      ),
    });
    expect([host.discord.identifies, club.query('SELECT * FROM departures')]).toEqual([0, []]);

    expect((await host.launch(env, ['adopt', 'mine']).exited).stderr).toContain('17 to 20 digits');
    expect((await host.launch(env, ['adopt', applicationId]).exited).code).toBe(0);
    await host.launch(env).printed('Its data goes in 30 days');
  });

  test('is refused on a database of format 1 too, which names no owner', async () => {
    const [{ club, ada }, host] = [await openFormat1({ started: false }), await openHost()];
    expect(
      await host.launch({ DISCORD_TOKEN: host.discord.token, DATABASE_PATH: club.path }).exited,
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('in 0 of its 2 servers'),
    });
    await club.start();
    expect(await ada.read('stats')).toContain('best 4');
  });
});

describe('a clock that is a year ahead', () => {
  test.each(['while the bot runs', 'at its start'])('%s deletes nothing and ends nothing', async (when) => {
    const club = await openClub();
    const { ada, ben } = club;
    const former = club.discord.addServer({ name: 'Former' });
    await ada.in(former.addChannel({ name: 'games' })).run('throw', { choice: 'rock' });
    former.removeBot();
    await departed(club);
    await club.pass(DAY);
    await club.beat(ada, ben);
    const duel = await ada.press(await club.round(await club.duel(ada, ben), ada, ben), 'Rock');
    const copy = `${club.path}.before-restore-2026-06-15T12-00-00.000Z`;
    writeFileSync(copy, '');
    const players = club.query('SELECT * FROM players');

    club.clock.error = YEAR;
    if (when === 'at its start') await club.restart();
    for (let second = 0; second < 5; second++) await club.pass(SECOND);
    expect(labels(duel)).toContain('Resign');
    await club.pass(HOUR);
    expect([club.query('SELECT * FROM players'), existsSync(copy)]).toEqual([players, true]);
    expect(await ada.read('leaderboard', { board: 'rating' })).toContain('Ada');
    expect(Number(idOf(await ada.run('play'), 'Rules').split(':')[2])).toBe(club.clock.time);
    expect(club.logs).toContainEqual(expect.objectContaining({ level: 'warn', secondsAhead: YEAR / SECOND }));
  });

  test('has left ids in the future, from which new ones do not count on', async () => {
    const club = await openClub();
    const { ada, ben } = club;
    await ada.run('play');
    await club.stop();
    club.query('DELETE FROM boards');
    club.query('UPDATE games SET id = id + ?', YEAR);
    const backup = join(scratchFolder(), 'backup.db');
    backUp(club.path, backup);
    await club.start();
    const solo = await ada.run('play');
    await club.stop();
    restore(club.path, backup, club.clock.time);
    await club.restart(MINUTE);
    const duel = await club.duel(ada, ben);
    expectPrivate(await ada.press(solo, idOf(solo, 'Rock'), UNCHECKED), ada, 'no longer exists');
    expect(duel.text).toContain('both to throw');
  });

  test('has dated a copy ahead, which still goes after 30 days', async () => {
    const club = await openClub();
    writeFileSync(`${club.path}.before-restore-2027-06-15T12-00-00.000Z`, '');
    await club.pass(HOUR);
    await club.pass(30 * DAY);
    expect(filesBeside(club).filter((file) => file.includes('before'))).toEqual([]);
  });
});

test('a removal while the clock is a year behind still gets its 30 days, and its end is logged', async () => {
  const club = await openClub();
  await club.playRounds(club.ada, 'W');
  club.clock.error = -YEAR;
  await club.restart();
  club.server.removeBot();
  await departed(club);
  club.clock.error = 0;
  await club.restart(29 * DAY);
  expect(club.query('SELECT 1 FROM players')).toHaveLength(1);
  await club.pass(DAY);
  expect(club.query('SELECT 1 FROM players')).toEqual([]);
  expect(club.logs).toContainEqual(expect.objectContaining({ level: 'warn', server: club.server.id }));
});

describe('a database that is deleted under the bot', () => {
  test.each(['', '.db'])(
    'confirms no more rounds, and is written again whole (files ending in "%s")',
    async (ending) => {
      const club = await openClub();
      club.expectsErrors = true;
      const board = await club.playRounds(club.ada, 'WW');
      for (const file of filesBeside(club)) if (file.endsWith(ending)) rmSync(join(dirname(club.path), file));
      expectPrivate(await club.ada.press(board, 'Rock'), club.ada, 'cannot save right now');
      await club.pass(SECOND);
      expect((await club.bot?.lost)?.message).toContain('written again');
      await club.restart();
      expect((await club.ada.press(board, 'Rock')).text).toContain('3 played');
    },
  );

  test('and replaced is saved beside its place, also at a stop', async () => {
    const club = await openClub();
    club.expectsErrors = true;
    await club.playRounds(club.ada, 'W');
    for (const file of filesBeside(club)) rmSync(join(dirname(club.path), file));
    writeFileSync(club.path, '');
    await club.stop();
    const copy = /throwdown restore (.*)$/.exec(club.logs.at(-1)?.msg ?? '')?.[1] ?? '';
    restore(club.path, copy, club.clock.time);
    await club.start();
    expect(await club.ada.read('stats')).toContain('1 won');
  });
});

test.runIf(process.getuid?.() === 0).each([true, false])(
  'restore as root leaves every file to the service (a database is there: %s)',
  async (isThere) => {
    const club = await openClub();
    const backup = join(scratchFolder(), 'backup.db');
    await club.stop();
    backUp(club.path, backup);
    const paths = () => filesBeside(club).map((file) => join(dirname(club.path), file));
    for (const path of paths()) if (!isThere || path.endsWith('.lock')) rmSync(path);
    for (const path of [dirname(club.path), ...paths()]) chownSync(path, 1234, 1234);
    restore(club.path, backup, club.clock.time);
    expect(new Set(paths().map((path) => statSync(path).uid))).toEqual(new Set([1234]));
  },
);

test('what a killed backup left goes with the next one into that folder, and nobody else’s file does', async () => {
  const club = await openClub();
  const folder = scratchFolder();
  const [busy, foreign] = ['other.db.9.throwdown-partial', 'film.mp4.3.partial'];
  for (const file of ['today.db.7.partial', 'yesterday.db.8.throwdown-partial', foreign, busy]) {
    writeFileSync(join(folder, file), '');
    if (file !== busy) utimesSync(join(folder, file), 0, 0);
  }
  backUp(club.path, join(folder, 'today.db'));
  expect(readdirSync(folder).sort()).toEqual([foreign, busy, 'today.db']);
});
