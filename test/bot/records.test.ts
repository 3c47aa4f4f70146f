import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/app/clock.ts';
import { expectPrivate, type Harness, rowsOf, startHarness } from '../support/harness.ts';

/** People whom the running bot has never seen: the nth has n wins. */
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
    expectPrivate(stats, harness.ada, 'Rounds: 4 won · 2 lost · 2 drawn');
    expect(stats.text).toContain('Win rate: 50%');
    expect(stats.text).toContain('Streak: 1 now · best 3');
  });

  test('shows the throw mix to its owner alone', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    await harness.playRounds(ada, 'WLD');
    await ada.run('throw', { choice: 'paper' });
    expect(await ada.read('stats')).toMatch(/rock\s75%.*paper\s25%.*scissors\s0%/);
    const shared = await ada.run('stats', { public: true });
    expect(shared.onlyFor).toBeNull();
    for (const text of [shared.text, await ben.read('stats', { user: ada.person })]) {
      expect(text).toMatch(/Stats for Ada[\s\S]*Rounds:/);
      expect(text).not.toContain('rock');
    }
  });

  test('says what the wins leaderboard counts, once that is not everything', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    await harness.playRounds(ada, 'WL');
    expect(await ada.read('stats')).not.toContain('leaderboard');
    await ada.press(await ada.run('play', { computer: 'reader' }), 'Rock');
    expect(await ada.read('stats')).toMatch(/leaderboard counts only .*: 1 won · 1 lost · 0 drawn/);
    expect(await ada.read('leaderboard')).toMatch(
      /1 won · 1 lost · 0 drawn[\s\S]*`\/stats` counts all rounds/,
    );
  });

  test('keeps servers and DMs apart', async () => {
    const harness = await startHarness();
    const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    const direct = harness.ada.in(harness.discord.addDirectChannel(harness.ada.person));
    await harness.playRounds(abroad, 'W');
    await harness.playRounds(direct, 'WW');
    expect(await abroad.read('stats')).toContain('Rounds: 1 won');
    expect(await direct.read('stats')).toContain('Rounds: 2 won');
    expect(await harness.ada.read('stats')).toContain('No rounds yet');
    expect(await harness.ada.read('leaderboard')).toContain('Nobody is on this leaderboard');
    expectPrivate(await direct.run('leaderboard'), direct, 'Leaderboards belong to servers');
  });
});

describe('/leaderboard', () => {
  test('ranks by rounds won or by streak, and equal scores share a place', async () => {
    const harness = await startHarness();
    await harness.playRounds(harness.ada, 'WLWLW');
    await harness.playRounds(harness.ben, 'WDW');
    await harness.playRounds(harness.cleo, 'WLW');
    const wins = await harness.cleo.read('leaderboard');
    expect(rowsOf(wins)).toEqual([
      '1. Ada · 3 won · 2 lost · 0 drawn',
      '2. Ben · 2 won · 0 lost · 1 drawn',
      '2. Cleo · 2 won · 1 lost · 0 drawn',
    ]);
    expect(wins).toContain('Cleo is 2nd');
    expect(rowsOf(await harness.ada.read('leaderboard', { board: 'streak' }))[0]).toBe('1. Ben · 2 in a row');
  });

  test('a month holds its own rounds, by UTC', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    harness.clock.time = Date.parse('2026-06-30T23:59:59.850Z');
    await harness.playRounds(ada, 'WWW');
    for (const period of ['2026-06', '2026-6', ' June 2026', 'Last Month']) {
      expect(await ada.read('leaderboard', { period })).toMatch(/June 2026\n.*2 won/);
    }
    expect(await ada.read('leaderboard', { period: 'this month', board: 'streak' })).toContain('1 in a row');
    expect(await ada.read('leaderboard', { period: 'All time', board: 'streak' })).toContain('3 in a row');
    expect((await ada.suggestions('leaderboard', 'period', ''))?.slice(0, 3)).toEqual([
      'all',
      '2026-07',
      '2026-06',
    ]);
  });

  test('pages through the top 100 by stored names, a day and a restart later', async () => {
    const harness = await startHarness();
    addCrowd(harness, 150);
    const board = await harness.ada.run('leaderboard');
    await harness.restart(DAY);
    const seen = rowsOf(board.text);
    for (let page = 2; page <= 10; page++)
      seen.push(...rowsOf((await harness.ada.press(board, 'Next')).text));
    expect(seen.map((row) => row.split(' · ')[0])).toEqual(
      Array.from({ length: 100 }, (_, index) => `${index + 1}. Player ${150 - index}`),
    );
    expect(board.buttons.map(({ disabled }) => disabled)).toEqual([false, true]);
    expect((await harness.ada.press(board, 'Previous')).text).toContain('Page 9');
  });

  test('someone else who pages gets a copy of their own', async () => {
    const harness = await startHarness();
    addCrowd(harness, 11);
    const board = await harness.ada.run('leaderboard');
    expectPrivate(
      await harness.ben.press(board, 'Next'),
      harness.ben,
      /11\\\. Player 1[\s\S]*Ben is not on this leaderboard/,
    );
    expect(board.text).toContain('Page 1');
  });

  test.each([
    [999, 'Ada is 1,000th'],
    [1000, 'Ada is outside the top 1,000'],
  ])('behind %i others, the asker reads "%s"', async (size, text) => {
    const harness = await startHarness();
    await harness.playRounds(harness.ada, 'L');
    addCrowd(harness, size);
    expect(await harness.ada.read('leaderboard')).toContain(text);
  });

  test('follows a change of nickname', async () => {
    const harness = await startHarness();
    const board = await harness.playRounds(harness.ada, 'W');
    harness.server.setNickname(harness.ada.person, 'Countess');
    await harness.ada.press(board, 'Rock');
    expect(await harness.ben.read('leaderboard')).toContain('Countess');
  });
});
