import { existsSync, readFileSync } from 'node:fs';
import { ButtonStyle, PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createApp } from '../../src/app/app.ts';
import { recountAll } from '../../src/app/check.ts';
import { DAY } from '../../src/app/clock.ts';
import { deletePerson, finishDeleting } from '../../src/app/privacy/delete.ts';
import { exportData } from '../../src/app/privacy/export.ts';
import { createLog } from '../../src/log.ts';
import { openStore } from '../../src/store/store.ts';
import { type Club, expectPrivate, labels, type Member, openClub, rowsOf } from '../support/club.ts';
import { Event } from '../support/event.ts';
import { createRules, PIRATES } from '../support/own-rules.ts';

const DELETE = 'Delete my data';

async function exportOf(club: Club, member: Member) {
  await member.run('privacy export');
  const message = club.channel.messages(member.person).at(-1);
  expect(message?.onlyFor).toBe(member.person);
  return String(message?.attachments[0]?.data);
}

const deleteMe = async (member: Member) => member.press(await member.run('privacy delete'), DELETE);

function isInBytes({ path }: Club, text: string) {
  return [path, `${path}-wal`].some((file) => existsSync(file) && readFileSync(file).includes(text));
}

function secondStore(club: Club) {
  const store = openStore(club.path);
  onTestFinished(store.close);
  return store;
}

const secondApp = (club: Club) => createApp(secondStore(club), club.clock, club.random, createLog('error'));

describe('/privacy export', () => {
  test('holds a person’s play in every place, and nobody else’s id, name or hidden throw', async () => {
    const club = await openClub();
    const { ada, ben } = club;
    await club.beat(ada, ben);
    await club.playRounds(ada.in(club.discord.addDirectChannel(ada.person)), 'W');
    await ada.press(await ada.run('play', { computer: 'reader' }), 'Rock');
    await ben.press(await club.duel(ada, ben, { n: 1, rules: 'lizard-spock' }), 'Lizard');
    const event = await Event.start(club, [ada, ben], { format: 'last-standing', rules: 'elements' });
    await ada.press(event.message, 'Fire');

    const text = await exportOf(club, ada);
    const data = JSON.parse(text);
    expect(data.profiles).toHaveLength(2);
    expect(data.rounds).toContainEqual(
      expect.objectContaining({ your_throw: 'paper', other_throw: 'rock', winner: 'you' }),
    );
    expect([data.games.length, data.rounds.length, data.readerMemories.length]).toEqual([4, 3, 1]);
    expect(data.ratingHistory[0].rating).toBeCloseTo(1662.3, 0);
    expect(data.lastStandingThrows).toMatchObject([{ throw: 'fire' }]);
    const sealed = club
      .query<{ nonce: string }>('SELECT nonce FROM games WHERE nonce IS NOT NULL')
      .map(({ nonce }) => nonce);
    for (const secret of [ben.person.id, 'Ben', '"lizard"', ...sealed]) expect(text).not.toContain(secret);
  });

  test('of a long history comes in parts that each fit and together hold every round', async () => {
    const club = await openClub();
    await club.playRounds(club.ada, 'WLD'.repeat(40));
    const parts = [];
    for await (const part of exportData(secondApp(club), club.ada.person.id, 8000)) parts.push(part);
    expect(Math.max(...parts.map(({ length }) => length))).toBeLessThanOrEqual(8000);
    expect(parts.flatMap((part) => JSON.parse(String(part)).rounds)).toHaveLength(120);
  });

  test('works for a stranger, is rationed, and says where files cannot be sent', async () => {
    const club = await openClub();
    const { ada } = club;
    const bare = ada.in(
      club.server.addChannel({ name: 'bare', botPermissions: PermissionFlagsBits.ViewChannel }),
    );
    expect(await bare.read('privacy export')).toContain('cannot attach files');
    for (let time = 0; time < 3; time++)
      expect(Object.keys(JSON.parse(await exportOf(club, ada)))).toEqual(['about']);
    expect(await ada.read('privacy export')).toContain('10 minutes');
  });
});

describe('/privacy delete', () => {
  test('removes the id and every name from the bytes of the file and its log; cancelling changes nothing', async () => {
    const club = await openClub();
    const zed = club.member('Zedekiah');
    await club.playRounds(zed, 'WL');
    club.server.setNickname(zed.person, 'Quixote');
    await club.beat(zed, club.ben);
    await zed.in(club.discord.addDirectChannel(zed.person)).run('play', { computer: 'reader' });
    await zed.run('tournament', { title: 'Quixote’s cup' });
    await zed.run('privacy challenges');
    await club.manager().run('referee bar', { player: zed.person });

    const question = await zed.run('privacy delete');
    expect(question.buttons[0]).toMatchObject({ label: DELETE, style: ButtonStyle.Danger });
    const before = club.query('SELECT * FROM players');
    expect((await zed.press(question, 'Cancel')).text).toContain('Nothing was deleted');
    expect(club.query('SELECT * FROM players')).toEqual(before);

    const traces = [zed.person.id, 'Zedekiah', 'Quixote'];
    expect(traces.filter((trace) => isInBytes(club, trace))).toEqual(traces);
    expectPrivate(await deleteMe(zed), zed, 'Your data is deleted');
    expect(traces.filter((trace) => isInBytes(club, trace))).toEqual([]);
    expect(
      club.query("SELECT 1 FROM reader_memories UNION ALL SELECT 1 FROM games WHERE contest = 'solo'"),
    ).toEqual([]);
    expect(await zed.read('stats')).toContain('No rounds yet');
  });

  test('also removes the copies that a growing table has left in other pages', async () => {
    const club = await openClub({ started: false });
    const app = secondApp(club);
    const { store } = app;
    await store.write(() => {
      for (let person = 0; person < 20_000; person++)
        store.players.enrol('', `id-${club.random.nonce().slice(0, 16)}`, 'Someone');
    });
    club.query('PRAGMA wal_checkpoint(TRUNCATE)');
    const ids =
      readFileSync(club.path, 'latin1')
        .match(/id-[0-9a-f]{16}/g)
        ?.sort() ?? [];
    // The table and its index account for two.
    const strays = ids.filter((id, index) => id === ids[index + 2]);
    expect(strays).not.toEqual([]);
    await Promise.all(strays.map((id) => deletePerson(app, id, () => {})));
    await finishDeleting(app);
    expect(club.query("SELECT 1 FROM personal_1 WHERE kind = 'user-id'")).toHaveLength(
      20_000 - strays.length,
    );
    expect(strays.filter((id) => isInBytes(club, id))).toEqual([]);
  });

  test('leaves opponents’ totals and ratings, also after a recompute', async () => {
    const club = await openClub();
    const { ada, ben, cleo } = club;
    const dan = club.member('Dan');
    await club.beat(cleo, dan);
    await club.beat(ben, ada);
    await club.beat(ada, ben);
    const bens = async () => (await ben.read('stats')).replace(/rank \d/, '');
    const before = await bens();
    await club.beat(dan, ben);
    await deleteMe(ada);
    const referee = club.manager();
    for (const player of [cleo, ben])
      await referee.run('referee void-pair', { player: player.person, other: dan.person, period: 'all' });
    expect(await bens()).toBe(before);
    expect(rowsOf(await ben.read('leaderboard', { board: 'rating' }))).toEqual([
      expect.stringContaining('Ben'),
    ]);
    expect(recountAll(secondStore(club)).problems).toEqual([]);
  });

  test('resigns open games, answers challenges and leaves events', async () => {
    const club = await openClub();
    const { ben, cleo } = club;
    const solo = await ben.run('play');
    const duel = await club.round(await club.duel(ben, cleo), ben, cleo);
    const challenge = await cleo.run('play', { opponent: ben.person });
    const event = await Event.start(club, [ben, cleo]);
    await deleteMe(ben);
    await event.redrawn();
    expect(duel.text).toContain('??? resigned. Cleo wins');
    expect(challenge.text).toContain('declined');
    expect(labels(solo)).not.toContain('Rock');
    expect(event.message.text).toContain('Cleo is the champion');
  });

  test('leaves nobody to have a rematch with', async () => {
    const club = await openClub();
    const board = await club.ada.press(await club.beat(club.ada, club.ben), 'Rematch');
    await deleteMe(club.ada);
    expectPrivate(await club.ben.press(board, 'Rematch'), club.ben, 'no longer exists');
  });

  test('lifts no bar', async () => {
    const club = await openClub();
    const { ada, cleo } = club;
    await club.manager().run('referee bar', { player: cleo.person });
    await deleteMe(cleo);
    expect((await club.beat(ada, cleo)).text).toContain('barred');
    await club.playRounds(cleo, 'W');
    expect(await ada.read('leaderboard')).toContain('Nobody');
  });

  test('after rated play means 30 days of unrated play in every server, as its question says', async () => {
    const club = await openClub();
    const { ada, ben, cleo } = club;
    await club.beat(ada, ben);
    expect(await ben.read('privacy delete')).toContain('unrated for the next 30 days');
    for (const member of [ben, cleo]) await deleteMe(member);
    expect((await club.beat(ada, cleo)).text).toContain('Ratings:');
    await club.pass(29 * DAY);
    await deleteMe(ben);
    const abroad = club.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' });
    expect((await club.beat(ada.in(abroad), ben.in(abroad))).text).toContain('cannot play rated yet');
    await club.pass(DAY);
    expect((await club.beat(ada, ben)).text).toContain('Ratings:');
    expect(club.query('SELECT 1 FROM marks')).toEqual([]);
  });

  test('ends more open games than one step takes', async () => {
    const club = await openClub();
    const boards = [];
    for (let game = 0; game < 45; game++) {
      boards.push(await club.ada.run('play'));
      club.clock.time += 15_000;
    }
    await deleteMe(club.ada);
    expect(boards.flatMap(labels)).not.toContain('Rock');
    expect(club.query('SELECT id FROM games UNION ALL SELECT id FROM players')).toEqual([]);
  });
});

test('/privacy challenges turns challenges off everywhere, and on again', async () => {
  const club = await openClub();
  const { ada, ben } = club;
  expect(await ben.in(club.discord.addDirectChannel(ben.person)).read('privacy challenges')).toContain(
    'Nobody can',
  );
  expectPrivate(await ada.run('play', { opponent: ben.person }), ada, 'Ben has turned challenges off');
  expect(club.query('SELECT * FROM players')).toEqual([]);
  await club.beat(ben, ada);
  await ben.run('privacy challenges', { allow: true });
  expect((await ada.run('play', { opponent: ben.person })).pinged).toEqual([ben.person.id]);
});

describe('a server’s data', () => {
  async function busyServer(shards = 1) {
    const club = await openClub({ shards });
    const manager = club.manager();
    await club.beat(club.ada, club.ben);
    await club.ada.press(await club.ada.run('play', { computer: 'reader', rounds: 1 }), 'Rock');
    await createRules(club, manager, 'High Seas', PIRATES);
    await createRules(club, manager, 'Unfinished', { throws: 'nonsense', sayings: '' });
    await manager.run('settings', { seconds: 30 });
    await manager.run('referee bar', { player: club.cleo.person });
    await club.ada.press((await Event.open(club, 2)).message, 'Cancel');
    await club.pass(DAY);
    return club;
  }
  const departures = (club: Club, count: number) =>
    vi.waitUntil(() => club.query('SELECT 1 FROM departures').length === count, { timeout: 10_000 });
  const tablesInUse = (club: Club) =>
    club
      .query<{ name: string }>(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('facts', 'sqlite_sequence')",
      )
      .filter(({ name }) => club.query(`SELECT 1 FROM ${name}`).length > 0);

  test('goes 30 days after the bot is removed, from every table', async () => {
    const club = await busyServer();
    club.server.removeBot();
    await departures(club, 1);
    await club.pass(29 * DAY);
    expect(tablesInUse(club).length).toBeGreaterThan(12);
    await club.pass(DAY);
    expect(tablesInUse(club)).toEqual([]);
    expect(isInBytes(club, club.ada.person.id)).toBe(false);
  });

  test('goes too if the bot was removed while offline, and only that server’s, on two shards', async () => {
    const club = await busyServer(2);
    const abroad = club.ada.in(club.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    await club.playRounds(abroad, 'W');
    await club.stop();
    club.server.removeBot();
    await club.start();
    await club.pass(30 * DAY);
    expect(club.query('SELECT server FROM players')).toEqual([{ server: abroad.channel.server?.id }]);
    expect(await abroad.read('stats')).toContain('1 won');
  });

  test('goes whole if the bot returns once its deletion has begun', async () => {
    const club = await busyServer();
    await club.stop();
    const store = secondStore(club);
    await store.write(() => {
      store.departures.add(club.server.id, club.clock.time - 30 * DAY);
      store.departures.beginDeletion(club.server.id, club.clock.time);
    });
    await club.start();
    expect(tablesInUse(club)).toEqual([]);
  });

  test('stays through an outage, and if the bot is added again in time', async () => {
    const club = await busyServer();
    club.server.setUnavailable(true);
    await club.restart();
    await club.pass(40 * DAY);
    club.server.setUnavailable(false);
    club.server.removeBot();
    await departures(club, 1);
    await club.pass(29 * DAY);
    club.server.installBot();
    await departures(club, 0);
    await club.pass(2 * DAY);
    expect(await club.ada.read('stats')).toContain('Matches: 1 won');
  });
});
