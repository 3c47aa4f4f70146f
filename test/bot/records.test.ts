import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/app/process/clock.ts';
import { expectRefusal, say } from '../support/catalogue.ts';
import { expectPrivate, type Harness, startHarness } from '../support/harness.ts';
import { factsIn, placesOn, statsOn } from '../support/reading.ts';

/** Members whom the running bot has never seen: the nth has n wins. */
function addCrowd(harness: Harness, size: number) {
  harness.query(
    `WITH RECURSIVE crowd(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM crowd WHERE n < ?)
     INSERT INTO players (id, server) SELECT 1000 + n, ? FROM crowd`,
    size,
    harness.server.id,
  );
  harness.query(
    "INSERT INTO personal_0 SELECT id, 'name', 0, 'Player ' || (id - 1000) FROM players WHERE id > 1000",
  );
  const ids = Array.from({ length: size }, (_, index) => harness.member(`Player ${index + 1}`).person.id);
  harness.query(
    "INSERT INTO personal_0 SELECT 1001 + key, 'user-id', 0, value FROM json_each(?)",
    JSON.stringify(ids),
  );
  harness.query(
    "INSERT INTO standings SELECT id, 'all', server, id - 1000, 0, 0, 0, 1 FROM players WHERE id > 1000",
  );
}

describe('/stats', () => {
  test('shows tallies, win rate and streaks, across games and a restart', async () => {
    const harness = await startHarness();
    await harness.playRounds(harness.ada, 'LWW');
    await harness.restart();
    await harness.playRounds(harness.ada, 'DWLWD');
    const stats = await harness.ada.run('stats');
    expect(stats.onlyFor).toBe(harness.ada.person);
    expect(statsOn(stats)).toMatchObject({
      computer: { rounds: { won: 4, lost: 2, drawn: 2 }, winPercent: 50 },
      streak: { current: 1, best: 3 },
    });
  });

  test('shows the throw mix to its owner alone', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    await harness.playRounds(ada, 'WLD');
    await ada.run('throw', { choice: 'paper' });
    expect(statsOn(await ada.run('stats')).mix).toEqual({
      'throw.rock': 75,
      'throw.paper': 25,
      'throw.scissors': 0,
    });
    const shared = await ada.run('stats', { public: true });
    expect(shared.onlyFor).toBeNull();
    for (const text of [shared, await ben.run('stats', { user: ada.person })].map(factsIn)) {
      expect(statsOn(text)).toMatchObject({
        name: 'Ada',
        computer: { rounds: { won: expect.any(Number) } },
        mix: null,
      });
      expect(text).not.toSay('throw.rock');
    }
  });

  test('says what the wins leaderboard counts, once that is not everything', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    await harness.playRounds(ada, 'WL');
    expect(statsOn(await ada.run('stats')).onWinsLeaderboard).toBeNull();
    await ada.press(await ada.run('play', { computer: 'reader' }), 'throw.rock');
    const counted = { won: 1, lost: 1, drawn: 0 };
    expect(statsOn(await ada.run('stats')).onWinsLeaderboard).toEqual(counted);
    const leaderboard = await ada.run('leaderboard');
    expect(placesOn(leaderboard)).toMatchObject([counted]);
    expect(leaderboard).toSay('leaderboard.wins-note');
  });

  test('keeps servers and DMs apart', async () => {
    const harness = await startHarness();
    const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    const direct = harness.ada.in(harness.discord.addDirectChannel(harness.ada.person));
    await harness.playRounds(abroad, 'W');
    await harness.playRounds(direct, 'WW');
    expect(statsOn(await abroad.run('stats')).computer?.rounds.won).toBe(1);
    expect(statsOn(await direct.run('stats')).computer?.rounds.won).toBe(2);
    expect(await harness.ada.run('stats')).toSay('stats.none');
    expect(await harness.ada.run('leaderboard')).toSay('leaderboard.empty-solo');
  });
});

describe('/leaderboard', () => {
  async function threeHavePlayed() {
    const harness = await startHarness();
    await harness.playRounds(harness.ada, 'WLWLW');
    await harness.playRounds(harness.ben, 'WDW');
    await harness.playRounds(harness.cleo, 'WLW');
    return harness;
  }

  test('ranks by rounds won, and equal scores share a place', async () => {
    const { cleo } = await threeHavePlayed();
    const wins = await cleo.run('leaderboard');
    expect(placesOn(wins)).toEqual([
      { place: 1, name: 'Ada', won: 3, lost: 2, drawn: 0 },
      { place: 2, name: 'Ben', won: 2, lost: 0, drawn: 1 },
      { place: 2, name: 'Cleo', won: 2, lost: 1, drawn: 0 },
    ]);
    expect(wins).toSay('leaderboard.own', { name: 'Cleo', place: 2 });
  });

  test('ranks by streak, which a draw does not break', async () => {
    const { ada } = await threeHavePlayed();
    expect(placesOn(await ada.run('leaderboard', { board: 'streak' }))[0]).toEqual({
      place: 1,
      name: 'Ben',
      best: 2,
    });
  });

  test('is refused in a DM', async () => {
    const { ada, discord } = await startHarness();
    expectRefusal(
      await ada.in(discord.addDirectChannel(ada.person)).run('leaderboard'),
      ada,
      'leaderboard-needs-server',
    );
  });

  /** Two wins fall in June by UTC, and the third in July. */
  async function wonAcrossMidnight() {
    const harness = await startHarness();
    harness.clock.time = Date.parse('2026-06-30T23:59:59.850Z');
    await harness.playRounds(harness.ada, 'WWW');
    return harness;
  }
  const JUNE = say('period.month', { day: Date.parse('2026-06-15') });

  test.each(['2026-06', '2026-6', ` ${JUNE}`, say('period.last-month').toUpperCase()])(
    'a month holds its own rounds, typed as "%s"',
    async (period) => {
      const { ada } = await wonAcrossMidnight();
      const june = await ada.run('leaderboard', { period });
      expect(june.text).toContain(JUNE);
      expect(placesOn(june)).toMatchObject([{ won: 2 }]);
    },
  );

  test.each([
    [say('period.this-month'), 1],
    [say('period.all').toUpperCase(), 3],
  ])('a streak across two months is, for "%s", %i long', async (period, best) => {
    const { ada } = await wonAcrossMidnight();
    expect(placesOn(await ada.run('leaderboard', { period, board: 'streak' }))).toMatchObject([{ best }]);
  });

  test('suggests all time, and then the latest months', async () => {
    const { ada } = await wonAcrossMidnight();
    expect((await ada.suggestions('leaderboard', 'period', ''))?.slice(0, 3)).toEqual([
      'all',
      '2026-07',
      '2026-06',
    ]);
  });

  test('pages through the top 100 by stored names, a day and a restart later', async () => {
    const harness = await startHarness();
    addCrowd(harness, 150);
    const leaderboard = await harness.ada.run('leaderboard');
    await harness.restart(DAY);
    const seen = placesOn(leaderboard);
    for (let page = 2; page <= 10; page++)
      seen.push(...placesOn(await harness.ada.press(leaderboard, 'button.next')));
    expect(seen.map(({ place, name }) => `${place}. ${name}`)).toEqual(
      Array.from({ length: 100 }, (_, index) => `${index + 1}. Player ${150 - index}`),
    );
    expect(leaderboard.buttons.filter(({ disabled }) => disabled)).toMatchObject([
      { label: say('button.next') },
    ]);
    expect(await harness.ada.press(leaderboard, 'button.previous')).toSay('leaderboard.page', { page: 9 });
  });

  test('someone else who pages gets a copy of their own', async () => {
    const harness = await startHarness();
    addCrowd(harness, 11);
    const leaderboard = await harness.ada.run('leaderboard');
    const copy = await harness.ben.press(leaderboard, 'button.next');
    expectPrivate(copy, harness.ben, say('leaderboard.own-none', { name: 'Ben' }));
    expect(placesOn(copy)).toMatchObject([{ place: 11, name: 'Player 1' }]);
    expect(leaderboard).toSay('leaderboard.page', { page: 1 });
  });

  test.each([
    [999, 'leaderboard.own'],
    [1000, 'leaderboard.own-below'],
  ] as const)('behind %i others, the asker reads %s', async (size, key) => {
    const harness = await startHarness();
    await harness.playRounds(harness.ada, 'W');
    // The last of the crowd has one win too, and shares her place.
    addCrowd(harness, size + 1);
    expect(await harness.ada.run('leaderboard')).toSay(key, { name: 'Ada', place: 1000 });
  });

  test('follows a change of nickname', async () => {
    const harness = await startHarness();
    const board = await harness.playRounds(harness.ada, 'W');
    harness.server.setNickname(harness.ada.person, 'Countess');
    await harness.ada.press(board, 'throw.rock');
    expect(placesOn(await harness.ben.run('leaderboard'))).toMatchObject([{ name: 'Countess' }]);
  });
});
