import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/clock.ts';
import { LEADERBOARDS } from '../../src/app/leaderboard.ts';
import { type Club, expectPrivate, labels, type Member, openClub, rowsOf } from '../support/club.ts';
import { Event } from '../support/event.ts';
import { expectTrueSums } from '../support/truth.ts';

const codesOf = async (referee: Member, player: Member) =>
  [...(await referee.read('referee matches', { player: player.person })).matchAll(/^`([\w-]+)`/gm)].map(
    ([, code]) => code,
  );
const rows = async ({ cleo }: Club, board: string) => rowsOf(await cleo.read('leaderboard', { board }));
const deleteMe = async (member: Member) => member.press(await member.run('privacy delete'), 'Delete my data');

/** Ada is three rounds up on Ben, in a rated duel of 1,000. */
async function longDuel(club: Club) {
  const { ada, ben } = club;
  const board = await ben.press(await ada.run('play', { rounds: 1000, opponent: ben.person }), 'Accept');
  for (let round = 0; round < 3; round++) await club.round(board, ada, ben);
  return board;
}

/** A last standing of four that Ben wins. */
async function benWins(club: Club, spares: Member[]) {
  club.computerThrows('rock');
  const event = await Event.start(club, [club.ben, ...spares], { format: 'last-standing' });
  for (const entrant of event.entrants)
    await entrant.press(event.message, entrant === club.ben ? 'Paper' : 'Scissors');
  await event.redrawn();
  return event.message.text;
}
const sparesOf = (club: Club) => ['One', 'Two', 'Three'].map((name) => club.member(name));

describe('a duel’s rounds', () => {
  test('reach the wins board with its rated result, and never the streak board', async () => {
    const club = await openClub();
    const board = await longDuel(club);
    expect(await rows(club, 'wins')).toEqual([]);
    await club.ben.press(board, 'Resign');
    expect((await rows(club, 'wins'))[0]).toBe('1. Ada · 3 won · 0 lost · 0 drawn');
    expect(await rows(club, 'streak')).toEqual([]);
  });

  test('reach no board if it ends unrated, and then it does not use up the pair’s three', async () => {
    const club = await openClub();
    for (let duel = 0; duel < 3; duel++) {
      await longDuel(club);
      await club.pass(MINUTE);
    }
    expect(await rows(club, 'wins')).toEqual([]);
    expect((await club.beat(club.ada, club.ben)).text).toContain('Ratings:');
  });
});

test('duels that draws keep alive for a day hold their places under the cap', async () => {
  const club = await openClub();
  const { ada, ben } = club;
  const old = [];
  for (let duel = 0; duel < 3; duel++) old.push(await club.duel(ada, ben, { n: 1, seconds: 600 }));
  for (let waited = 0; waited <= DAY; waited += 9 * MINUTE) {
    club.clock.time += 9 * MINUTE;
    await Promise.all(old.flatMap((board) => [ada, ben].map((member) => member.press(board, 'Rock'))));
  }
  expect((await club.beat(ada, ben)).text).toContain('at most 3 rated');
  for (const board of old) expect((await club.round(board, ada, ben)).text).toContain('Ratings:');
  await club.pass(23 * HOUR);
  expect((await club.beat(ada, ben)).text).toContain('at most 3 rated');
});

describe('a referee', () => {
  test('lists a running duel and voids it, which ends it', async () => {
    const club = await openClub();
    const referee = club.manager();
    const board = await longDuel(club);
    expect(await referee.read('referee matches', { player: club.ada.person })).toContain(
      'is playing Ben, at 3–0 · rated',
    );
    await referee.run('referee void', { match: (await codesOf(referee, club.ada))[0] });
    expect([board.text, labels(board)]).toEqual([expect.stringContaining('Voided'), ['Rematch', 'Rules']]);
    expect(await club.ada.read('stats')).toContain('No rounds yet');
    expectTrueSums(club);
  });

  test('voids a running knockout match, which is played out for its bracket alone', async () => {
    const club = await openClub();
    const { ben, cleo } = club;
    const event = await Event.start(club, [ben, cleo]);
    await club.manager().run('referee void-pair', { player: ben.person, other: cleo.person, period: 'hour' });
    expect((await event.win(ben, cleo)).text).toContain('Voided');
    await event.redrawn();
    expect(event.message.text).toContain('Ben is the champion');
    expect(await ben.read('stats')).toContain('No rounds yet');
    expectTrueSums(club);
  });

  test('takes the rating change off a voided duel’s board, days later', async () => {
    const club = await openClub();
    const { ada, ben } = club;
    const boards = [];
    for (let day = 0; day < 4; day++) {
      for (let duel = 0; duel < 3; duel++) boards.push(await club.beat(ada, ben));
      await club.pass(DAY);
    }
    await club.manager().run('referee void-pair', { player: ada.person, other: ben.person, period: 'all' });
    for (let second = 0; second < 5; second++) await club.pass(1000);
    expect(boards.filter(({ text }) => text.includes('Ratings') || !text.includes('Voided'))).toEqual([]);
  });

  test.each(['void', 'void-pair'])('can %s a duel whose challenger has deleted their data', async (how) => {
    const club = await openClub();
    const { ada, ben } = club;
    const referee = club.manager();
    await club.round(await club.duel(ben, ada, { n: 1 }), ada, ben);
    await deleteMe(ben);
    const byPair = { player: ben.person, other: ada.person, period: 'all' };
    await referee.run(
      `referee ${how}`,
      how === 'void' ? { match: (await codesOf(referee, ada))[0] } : byPair,
    );
    expect(await ada.read('stats')).toContain('No rounds yet');
    expect(await rows(club, 'rating')).toEqual([]);
  });

  test('voids a title', async () => {
    const club = await openClub();
    const referee = club.manager();
    await benWins(club, sparesOf(club));
    const [match] = await codesOf(referee, club.ben);
    expect(await referee.read('referee void', { match })).toContain(`Mod voided title \`${match}\` of Ben.`);
    expect(await club.ben.read('stats')).not.toContain('titles');
    expect(await referee.read('referee void', { match })).toContain('nothing to void');
  });
});

test('a player earns one title a day', async () => {
  const club = await openClub();
  const spares = sparesOf(club);
  expect(await benWins(club, spares)).not.toContain('No title');
  expect(await benWins(club, spares)).toContain('at most one a day');
  await club.pass(DAY);
  await benWins(club, spares);
  expect(await club.ben.read('stats')).toContain('Tournament titles: 2');
});

describe('a bar', () => {
  test('makes a running duel unrated at once, for good', async () => {
    const club = await openClub();
    const referee = club.manager();
    const board = await longDuel(club);
    await referee.run('referee bar', { player: club.ben.person });
    expect(board.text).toContain('Unrated: a referee has barred');
    await referee.run('referee restore', { player: club.ben.person });
    await club.ben.press(board, 'Resign');
    expect([await rows(club, 'wins'), await rows(club, 'rating')]).toEqual([[], []]);
  });

  test('takes away places, titles and hosting until it is lifted, and leaves play', async () => {
    const club = await openClub();
    const { ada, ben } = club;
    const referee = club.manager();
    await club.playRounds(ben, 'WWW');
    await club.playRounds(ada, 'W');
    await club.beat(ben, ada);
    for (const member of [ben, ada])
      await member.press(await member.run('play', { computer: 'reader' }), 'Rock');
    await benWins(club, sparesOf(club));
    const standing = () => Promise.all(LEADERBOARDS.map((board) => rows(club, board)));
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
    const club = await openClub();
    const { ada, ben } = club;
    const referee = club.manager();
    await referee.run('referee bar', { player: ben.person });
    expect(await benWins(club, sparesOf(club))).toContain('barred the champion');
    const lobby = await Event.open(club, 2);
    await referee.run('referee bar', { player: ada.person });
    expectPrivate(await ada.press(lobby.message, 'Start'), ada, 'cannot host');
  });
});
