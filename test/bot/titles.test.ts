import { describe, expect, test } from 'vitest';
import { SECOND } from '../../src/app/process/clock.ts';
import { type Member, startHarness } from '../support/harness.ts';
import { statsOn } from '../support/reading.ts';
import { Hosted } from '../support/tournament.ts';

const titlesOf = async (member: Member) => statsOn(await member.run('stats')).titles;

test('two people earn no title', async () => {
  const harness = await startHarness();
  const tournament = await Hosted.start(harness, [harness.ben, harness.cleo]);
  await tournament.win(harness.ben, harness.cleo);
  await tournament.redrawn();
  expect(tournament.message).toSay('award.too-few', { throwers: 4 });
  expect(await titlesOf(harness.ben)).toBeNull();
});

test.each(['knockout', 'last-standing'])(
  'a removal that decides a %s of two is given as the reason, and not the small field',
  async (format) => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, [harness.ben, harness.cleo], { format });
    await tournament.remove(harness.ada, harness.cleo);
    expect(tournament.message).toSay('tournament.champion', { name: 'Ben' });
    expect(tournament.message).toSay('award.by-removal');
    expect(tournament.message).not.toSay('award.too-few');
  },
);

describe('in the final of a knockout of four', () => {
  async function inTheFinal() {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 4);
    const [[, beaten]] = tournament.pairs;
    await tournament.playRound();
    const [[champion, runnerUp]] = tournament.pairs;
    return { harness, tournament, champion, runnerUp, beaten };
  }

  test('a win earns a title', async () => {
    const { tournament, champion } = await inTheFinal();
    await tournament.playRound();
    expect(await titlesOf(champion)).toBe(1);
  });

  test('the removal of the opponent earns none', async () => {
    const { harness, tournament, champion, runnerUp } = await inTheFinal();
    await tournament.remove(harness.ada, runnerUp);
    for (const message of [tournament.message, champion.newest]) {
      expect(message).toSay('tournament.champion', { name: champion.person.name });
      expect(message).toSay('award.by-removal');
    }
    expect(await titlesOf(champion)).toBeNull();
  });

  test('a win earns none if one of the four was barred, although they have deleted their data', async () => {
    const { harness, tournament, champion, beaten } = await inTheFinal();
    await harness.manager().run('referee bar', { player: beaten.person });
    await beaten.deleteData();
    await tournament.playRound();
    expect(tournament.message).toSay('award.too-few');
    expect(await titlesOf(champion)).toBeNull();
  });

  test.each(['beaten', 'runnerUp'] as const)(
    'a loser (%s) cannot spoil the title by deleting their data',
    async (loser) => {
      const final = await inTheFinal();
      await final[loser].deleteData();
      if (loser === 'beaten') await final.tournament.playRound();
      expect(await titlesOf(final.champion)).toBe(1);
    },
  );
});

test('removing both players of the other semi-final earns no title, even before one’s own is won', async () => {
  const harness = await startHarness();
  const tournament = await Hosted.start(harness, 4);
  const [[friend, beaten], rivals] = tournament.pairs;
  for (const rival of rivals) await rival.press(await tournament.boardOf(rival), 'throw.rock');
  for (const rival of rivals) await tournament.remove(harness.ada, rival);
  await tournament.win(friend, beaten);
  await tournament.redrawn();
  expect(tournament.message).toSay('award.by-removal');
  expect(await titlesOf(friend)).toBeNull();
});

describe('in a last standing of four who have all thrown', () => {
  async function twoAreLeft() {
    const harness = await startHarness();
    harness.computerThrows('rock rock');
    const tournament = await Hosted.start(harness, 4, { format: 'last-standing' });
    await tournament.throwAll(['throw.paper', 'throw.paper', 'throw.scissors', 'throw.scissors']);
    const [champion, runnerUp] = tournament.entrants;
    return { harness, tournament, champion, runnerUp };
  }

  test('the removal of the last opponent earns no title', async () => {
    const { harness, tournament, champion, runnerUp } = await twoAreLeft();
    await tournament.remove(harness.ada, runnerUp);
    for (const message of [tournament.message, await champion.press(tournament.message, 'button.fate')]) {
      expect(message).toSay('tournament.champion', { name: champion.person.name });
      expect(message).toSay('award.by-removal');
    }
    expect(await titlesOf(champion)).toBeNull();
  });

  test.each([0, 10])(
    'the removal of the one who is awaited earns none if that round decides, %i seconds into it',
    async (seconds) => {
      const harness = await startHarness();
      harness.computerThrows('rock rock');
      const tournament = await Hosted.start(harness, 4, { format: 'last-standing' });
      const [champion, , rival] = tournament.entrants;
      await tournament.throwAll(['throw.paper', 'throw.paper', 'throw.paper', 'throw.scissors']);
      await tournament.throwAll(['throw.paper', 'throw.scissors']);
      await harness.pass(seconds * SECOND);
      await tournament.remove(harness.ada, rival);
      await tournament.timeUp(5 * SECOND);
      expect(tournament.message).toSay('tournament.champion', { name: champion.person.name });
      expect(tournament.message).toSay('award.by-removal');
    },
  );

  test('a removal in an earlier round spoils no title', async () => {
    const harness = await startHarness();
    harness.computerThrows('rock rock');
    const tournament = await Hosted.start(harness, 5, { format: 'last-standing' });
    await tournament.throwAll(['throw.paper', 'throw.paper', 'throw.scissors', 'throw.scissors']);
    await tournament.remove(harness.ada, tournament.entrants[4]);
    await tournament.playHouseRound(['throw.paper', 'throw.scissors']);
    expect(await titlesOf(tournament.entrants[0])).toBe(1);
  });
});
