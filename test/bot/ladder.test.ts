import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/app/clock.ts';
import {
  expectPrivate,
  type Harness,
  type Member,
  rowsOf,
  startHarness,
  UNCHECKED,
} from '../support/harness.ts';
import { expectTrueSums } from '../support/truth.ts';

const ladder = async ({ ada }: Harness, period = 'all') =>
  rowsOf(await ada.read('leaderboard', { board: 'rating', period }));
const names = (rows: string[]) => rows.map((row) => row.split(' · ')[0]);
const latestCode = async (referee: Member, player: Member) =>
  /`(\w+)`/.exec(await referee.read('referee matches', { player: player.person }))?.[1] ?? '';

describe('ratings', () => {
  test('22 one-sided matches in four minutes move rating and wins three times', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    for (let match = 0; match < 22; match++) {
      const { revisions } = await harness.beat(ada, ben);
      const unrated = revisions.filter((text) =>
        text.includes('Unrated: a pair plays at most 3 rated matches in 24 hours'),
      );
      expect(unrated).toEqual(match < 3 ? [] : revisions);
    }
    expect((await ladder(harness))[0]).toBe('1. Ada · 1753 · 3 matches · provisional');
    expect(await ada.read('stats')).toMatch(/Matches: 22 won[\s\S]*Streak: 0 now · best 0/);
    expect(rowsOf(await ada.read('leaderboard'))[0]).toContain('3 won');
    await harness.pass(DAY);
    expect((await harness.beat(ben, ada)).text).toContain('Ratings:');
  });

  test('the pair cap holds for duels that run at once', async () => {
    const harness = await startHarness();
    const boards = [];
    for (let match = 0; match < 2; match++) {
      boards.push(
        await harness.ada.run('play', { open: true }),
        await harness.ben.run('play', { open: true }),
      );
    }
    for (const [index, board] of boards.entries())
      await (index % 2 ? harness.ada : harness.ben).press(board, 'Accept');
    expect(boards.map(({ text }) => text.includes('Unrated'))).toEqual([false, false, false, true]);
  });

  test('500 wins against the computer do not move the rating board', async () => {
    const harness = await startHarness();
    await harness.beat(harness.ben, harness.ada);
    const before = await ladder(harness);
    await harness.playRounds(harness.ada, 'W'.repeat(500));
    expect(await ladder(harness)).toEqual(before);
  });

  test('the provisional are listed after the rest, until 5 matches and 3 opponents', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    for (const winner of [ben, ben, ben, cleo, cleo]) await harness.beat(winner, ada);
    expect((await ladder(harness)).at(-1)).toMatch(/Ada.*5 matches · provisional/);
    await harness.beat(harness.member('Dan'), ada);
    expect((await ladder(harness))[0]).toMatch(/^1\. Ada · \d+ · 6 matches$/);
  });

  test('an idle leader leaves the live board and returns whole; past months stay', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    await harness.beat(ada, ben);
    await harness.beat(ada, cleo);
    const june = await ladder(harness, '2026-06');
    await harness.pass(59 * DAY);
    await harness.beat(ben, cleo);
    expect(names(await ladder(harness))).toEqual(['1. Ada', '2. Ben', '3. Cleo']);
    await harness.pass(DAY);
    expect(names(await ladder(harness))).toEqual(['1. Ben', '2. Cleo']);
    expect(await ada.read('stats')).toMatch(/2 matches.*off the leaderboard/);
    expect(await ladder(harness, '2026-06')).toEqual(june);
    expect((await ladder(harness, '2026-08'))[0]).toContain('Ben · 1662 · 1 match');
    await harness.beat(ada, ben);
    expect((await ladder(harness))[0]).toMatch(/Ada.*3 matches/);
  });

  test('/stats shows rating, form and head-to-head', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    for (const [winner, loser] of [
      [ada, ben],
      [ada, ben],
      [ben, ada],
      [cleo, ben],
    ] as const)
      await harness.beat(winner, loser);
    const stats = await ada.read('stats', { user: ben.person });
    expect(stats).toMatch(/Against people\*\*\nRounds: 1 won · 3 lost/);
    expect(stats).toMatch(/Rating: \d+ · 4 matches · provisional · rank 3/);
    expect(stats).toContain('L L W L');
    expect(stats).toContain('Ada against Ben: 2 won · 1 lost · 0 drawn');
  });
});

describe('/referee', () => {
  test('voiding a pair’s matches leaves the history of a server without them', async () => {
    const records = async (withFarming: boolean) => {
      const harness = await startHarness();
      const { ada, ben, cleo } = harness;
      await harness.beat(ben, ada);
      await harness.pass(2 * DAY);
      await harness.playRounds(ben, 'WW');
      for (let match = 0; withFarming && match < 22; match++) await harness.beat(ada, ben);
      await harness.playRounds(ben, 'W');
      await harness.beat(cleo, ada);
      await harness.beat(ben, cleo);
      if (withFarming) {
        const reply = await harness
          .manager()
          .read('referee void-pair', { player: ben.person, other: ada.person, period: 'day' });
        expect(reply).toContain(
          'Mod voided 22 duels between Ben and Ada. Tallies and ratings have been recomputed.',
        );
      }
      expectTrueSums(harness);
      return Promise.all([
        ladder(harness),
        ladder(harness, '2026-06'),
        ada.read('leaderboard', { board: 'streak' }),
        ...[ada, ben, cleo].map((member) => member.read('stats')),
        ada.read('stats', { user: ben.person }),
      ]);
    };
    expect(await records(true)).toEqual(await records(false));
  });

  test('voids one match by its code, once, and logs it', async () => {
    const harness = await startHarness();
    const referee = harness.manager();
    await harness.beat(harness.ada, harness.ben);
    expect(await referee.read('referee matches', { player: harness.ben.person })).toMatch(
      /lost 0–1 to Ada · -162/,
    );
    const code = await latestCode(referee, harness.ada);
    await referee.run('referee void', { match: ` \`${code.toUpperCase()}\` ` });
    expect(await ladder(harness)).toEqual([]);
    expect(await harness.ada.read('stats')).toContain('No rounds yet');
    expect(await referee.read('referee void', { match: code })).toContain('nothing to void');
    expect(await referee.read('referee void', { match: 'what?' })).toContain('no duel “what?”');
    expectPrivate(
      await referee.run('referee log'),
      referee,
      `Mod voided duel \`${code}\` between Ada and Ben.`,
    );
  });

  test('cannot reach into another server', async () => {
    const harness = await startHarness();
    await harness.beat(harness.ada, harness.ben);
    const code = await latestCode(harness.manager(), harness.ada);
    const server = harness.discord.addServer({ name: 'Other' });
    server.setPermissions(harness.cleo.person, 32n);
    const stranger = harness.cleo.in(server.addChannel({ name: 'games' }));
    expect(await stranger.read('referee void', { match: code })).toContain('This server has no duel');
  });

  test('a recompute that a stop interrupted is finished at the next start', async () => {
    const harness = await startHarness();
    await harness.beat(harness.ada, harness.ben);
    await harness.beat(harness.ada, harness.cleo);
    await harness.stop();
    harness.query('UPDATE games SET is_voided = 1 WHERE rated_order = 1');
    harness.query('INSERT INTO pending_replays VALUES (?, 1)', harness.server.id);
    harness.query('INSERT INTO pending_recounts (player) SELECT id FROM players');
    await harness.start();
    expect(names(await ladder(harness))).toEqual(['1. Ada', '2. Cleo']);
    expectTrueSums(harness);
  });

  test('a barred player’s duels are unrated until they are restored', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const referee = harness.manager();
    await referee.run('referee bar', { player: ben.person });
    expect((await harness.beat(ada, ben)).text).toContain('Unrated: a referee has barred');
    expect(await ladder(harness)).toEqual([]);
    await referee.run('referee restore', { player: ben.person });
    expect((await harness.beat(ada, ben)).text).toContain('Ratings:');
    expect(await referee.read('referee log')).toMatch(/Mod restored Ben.*\nMod barred Ben/);
  });
});

describe('/settings', () => {
  test('sets the server’s rule set, clock and privacy, which outlive a restart', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const manager = harness.manager();
    await manager.run('settings', { rules: 'elements', 'private-solo': true });
    await manager.run('settings', { seconds: 15 });
    await harness.restart(HOUR);
    expect(await manager.read('settings')).toMatch(/Earth, Fire, Water\n.*15 seconds.*\n.*always private/);
    expectPrivate(await ada.run('play', { private: false }), ada, 'Earth, Fire, Water');
    expect(await ben.read('throw', { choice: 'fire' })).toContain('1 played');
    const duel = await ada.run('play', { opponent: ben.person, rules: 'classic' });
    expect([duel.onlyFor, duel.text]).toEqual([null, expect.stringMatching(/Rock, Paper[\s\S]*15 seconds/)]);
  });

  test('like /referee, is checked by the bot even where an admin opened it to all', async () => {
    const { ada } = await startHarness();
    expectPrivate(await ada.run('settings', { seconds: 10 }, UNCHECKED), ada, 'Manage Server');
    expectPrivate(await ada.run('referee log', {}, UNCHECKED), ada, 'Manage Server');
  });
});
