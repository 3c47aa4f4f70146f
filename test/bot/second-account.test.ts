import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/clock.ts';
import { LEADERBOARDS } from '../../src/app/leaderboard.ts';
import {
  expectPrivate,
  type Harness,
  labels,
  type Member,
  rowsOf,
  startHarness,
} from '../support/harness.ts';
import { Hosted } from '../support/tournament.ts';
import { expectTrueSums } from '../support/truth.ts';

const codesOf = async (referee: Member, player: Member) =>
  [...(await referee.read('referee matches', { player: player.person })).matchAll(/^`([\w-]+)`/gm)].map(
    ([, code]) => code,
  );
const rows = async ({ cleo }: Harness, board: string) => rowsOf(await cleo.read('leaderboard', { board }));
const deleteMe = async (member: Member) => member.press(await member.run('privacy delete'), 'Delete my data');

/** Ada is three rounds up on Ben, in a rated duel of 1,000. */
async function longDuel(harness: Harness) {
  const { ada, ben } = harness;
  const board = await ben.press(await ada.run('play', { rounds: 1000, opponent: ben.person }), 'Accept');
  for (let round = 0; round < 3; round++) await harness.round(board, ada, ben);
  return board;
}

/** A last standing of four that Ben wins. */
async function benWins(harness: Harness, spares: Member[]) {
  harness.computerThrows('rock');
  const tournament = await Hosted.start(harness, [harness.ben, ...spares], { format: 'last-standing' });
  for (const entrant of tournament.entrants)
    await entrant.press(tournament.message, entrant === harness.ben ? 'Paper' : 'Scissors');
  await tournament.redrawn();
  return tournament.message.text;
}
const sparesOf = (harness: Harness) => ['One', 'Two', 'Three'].map((name) => harness.member(name));

describe('a duel’s rounds', () => {
  test('reach the wins board with its rated result, and never the streak board', async () => {
    const harness = await startHarness();
    const board = await longDuel(harness);
    expect(await rows(harness, 'wins')).toEqual([]);
    await harness.ben.press(board, 'Resign');
    expect((await rows(harness, 'wins'))[0]).toBe('1. Ada · 3 won · 0 lost · 0 drawn');
    expect(await rows(harness, 'streak')).toEqual([]);
  });

  test('reach no board if it ends unrated, and then it does not use up the pair’s three', async () => {
    const harness = await startHarness();
    for (let duel = 0; duel < 3; duel++) {
      await longDuel(harness);
      await harness.pass(MINUTE);
    }
    expect(await rows(harness, 'wins')).toEqual([]);
    expect((await harness.beat(harness.ada, harness.ben)).text).toContain('Ratings:');
  });
});

test('duels that draws keep alive for a day hold their places under the cap', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const old = [];
  for (let duel = 0; duel < 3; duel++) old.push(await harness.duel(ada, ben, { n: 1, seconds: 600 }));
  for (let waited = 0; waited <= DAY; waited += 9 * MINUTE) {
    harness.clock.time += 9 * MINUTE;
    await Promise.all(old.flatMap((board) => [ada, ben].map((member) => member.press(board, 'Rock'))));
  }
  expect((await harness.beat(ada, ben)).text).toContain('at most 3 rated');
  for (const board of old) expect((await harness.round(board, ada, ben)).text).toContain('Ratings:');
  await harness.pass(23 * HOUR);
  expect((await harness.beat(ada, ben)).text).toContain('at most 3 rated');
});

describe('a referee', () => {
  test('lists a running duel and voids it, which ends it', async () => {
    const harness = await startHarness();
    const referee = harness.manager();
    const board = await longDuel(harness);
    expect(await referee.read('referee matches', { player: harness.ada.person })).toContain(
      'is playing Ben, at 3–0 · rated',
    );
    await referee.run('referee void', { match: (await codesOf(referee, harness.ada))[0] });
    expect([board.text, labels(board)]).toEqual([expect.stringContaining('Voided'), ['Rematch', 'Rules']]);
    expect(await harness.ada.read('stats')).toContain('No rounds yet');
    expectTrueSums(harness);
  });

  test('voids a running knockout match, which is played out for its bracket alone', async () => {
    const harness = await startHarness();
    const { ben, cleo } = harness;
    const tournament = await Hosted.start(harness, [ben, cleo]);
    await harness
      .manager()
      .run('referee void-pair', { player: ben.person, other: cleo.person, period: 'hour' });
    expect((await tournament.win(ben, cleo)).text).toContain('Voided');
    await tournament.redrawn();
    expect(tournament.message.text).toContain('Ben is the champion');
    expect(await ben.read('stats')).toContain('No rounds yet');
    expectTrueSums(harness);
  });

  test('takes the rating change off a voided duel’s board, days later', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const boards = [];
    for (let day = 0; day < 4; day++) {
      for (let duel = 0; duel < 3; duel++) boards.push(await harness.beat(ada, ben));
      await harness.pass(DAY);
    }
    await harness
      .manager()
      .run('referee void-pair', { player: ada.person, other: ben.person, period: 'all' });
    for (let second = 0; second < 5; second++) await harness.pass(1000);
    expect(boards.filter(({ text }) => text.includes('Ratings') || !text.includes('Voided'))).toEqual([]);
  });

  test.each(['void', 'void-pair'])('can %s a duel whose challenger has deleted their data', async (how) => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const referee = harness.manager();
    await harness.round(await harness.duel(ben, ada, { n: 1 }), ada, ben);
    await deleteMe(ben);
    const byPair = { player: ben.person, other: ada.person, period: 'all' };
    await referee.run(
      `referee ${how}`,
      how === 'void' ? { match: (await codesOf(referee, ada))[0] } : byPair,
    );
    expect(await ada.read('stats')).toContain('No rounds yet');
    expect(await rows(harness, 'rating')).toEqual([]);
  });

  test('voids a title', async () => {
    const harness = await startHarness();
    const referee = harness.manager();
    await benWins(harness, sparesOf(harness));
    const [match] = await codesOf(referee, harness.ben);
    expect(await referee.read('referee void', { match })).toContain(`Mod voided title \`${match}\` of Ben.`);
    expect(await harness.ben.read('stats')).not.toContain('titles');
    expect(await referee.read('referee void', { match })).toContain('nothing to void');
  });
});

test('a player earns one title a day', async () => {
  const harness = await startHarness();
  const spares = sparesOf(harness);
  expect(await benWins(harness, spares)).not.toContain('No title');
  expect(await benWins(harness, spares)).toContain('at most one a day');
  await harness.pass(DAY);
  await benWins(harness, spares);
  expect(await harness.ben.read('stats')).toContain('Tournament titles: 2');
});

describe('a bar', () => {
  test('makes a running duel unrated at once, for good', async () => {
    const harness = await startHarness();
    const referee = harness.manager();
    const board = await longDuel(harness);
    await referee.run('referee bar', { player: harness.ben.person });
    expect(board.text).toContain('Unrated: a referee has barred');
    await referee.run('referee restore', { player: harness.ben.person });
    await harness.ben.press(board, 'Resign');
    expect([await rows(harness, 'wins'), await rows(harness, 'rating')]).toEqual([[], []]);
  });

  test('takes away places, titles and hosting until it is lifted, and leaves play', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const referee = harness.manager();
    await harness.playRounds(ben, 'WWW');
    await harness.playRounds(ada, 'W');
    await harness.beat(ben, ada);
    for (const member of [ben, ada])
      await member.press(await member.run('play', { computer: 'reader' }), 'Rock');
    await benWins(harness, sparesOf(harness));
    const standing = () => Promise.all(LEADERBOARDS.map((board) => rows(harness, board)));
    const before = await standing();

    await referee.run('referee bar', { player: ben.person });
    expect(await standing()).toEqual(LEADERBOARDS.map(() => [expect.stringMatching(/^1\. Ada/)]));
    expect(await ben.read('stats')).not.toMatch(/Tournament titles|rank/);
    expectPrivate(await ben.run('tournament'), ben, 'cannot host');
    expect(labels(await ben.run('play'))).toContain('Rock');

    await referee.run('referee restore', { player: ben.person });
    expect(await standing()).toEqual(before);
    expect(await ben.read('stats')).toContain('Tournament titles: 1');
  });

  test('earns no title meanwhile, and stops a lobby that was open', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const referee = harness.manager();
    await referee.run('referee bar', { player: ben.person });
    expect(await benWins(harness, sparesOf(harness))).toContain('barred the champion');
    const lobby = await Hosted.open(harness, 2);
    await referee.run('referee bar', { player: ada.person });
    expectPrivate(await ada.press(lobby.message, 'Start'), ada, 'cannot host');
  });
});
