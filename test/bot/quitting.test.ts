import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/app/clock.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { expectPrivate, type Harness, labels, startHarness } from '../support/harness.ts';
import { Hosted } from '../support/tournament.ts';
import { expectTrueSums } from '../support/truth.ts';

describe('in a match of five rounds', () => {
  async function adaLeadsBy(rounds: number) {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await ben.press(await ada.run('play', { rounds: 5, opponent: ben.person }), 'Accept');
    for (let round = 0; round < rounds; round++) await harness.round(board, ada, ben);
    return { harness, board };
  }
  const WAYS_OUT: Record<string, (harness: Harness, board: Message) => Promise<unknown>> = {
    'misses a clock': (harness, board) => harness.ben.press(board, 'Rock').then(() => harness.pass(MINUTE)),
    resigns: (harness, board) => harness.ada.press(board, 'Resign'),
    'deletes her data': async ({ ada }) => ada.press(await ada.run('privacy delete'), 'Delete my data'),
  };

  test.each(Object.keys(WAYS_OUT))('a leader at 3–0 who %s still wins', async (way) => {
    const { harness, board } = await adaLeadsBy(3);
    await WAYS_OUT[way](harness, board);
    expect(board.text).toMatch(/could no longer be caught[\s\S]*Ben 1338/);
    expect(await harness.ben.read('stats')).toContain('Matches: 0 won · 1 lost');
  });

  test.each(Object.keys(WAYS_OUT))('a leader at 2–0 who %s loses', async (way) => {
    const { harness, board } = await adaLeadsBy(2);
    await WAYS_OUT[way](harness, board);
    expect(board.text).toContain('Ben 1662');
  });

  test('a leader at 3–0 wins if both fall silent', async () => {
    const { harness, board } = await adaLeadsBy(3);
    await harness.pass(MINUTE);
    expect(board.text).toContain('Ada 1662');
    expectTrueSums(harness);
  });

  test('the same holds against the computer', async () => {
    const harness = await startHarness();
    harness.computerThrows('scissors scissors scissors');
    const board = await harness.ada.run('play', { rounds: 5 });
    for (let round = 0; round < 3; round++) await harness.ada.press(board, 'Rock');
    await harness.pass(DAY);
    expect(board.text).toContain('Ada could no longer be caught');
    expect(await harness.ada.read('stats')).toContain('Matches: 1 won');
  });
});

describe('at 0–2 in a knockout', () => {
  async function cleoTrails() {
    const harness = await startHarness();
    const { ben, cleo } = harness;
    const tournament = await Hosted.start(harness, [ben, cleo], { 'best-of': 5 });
    const [bens, cleos] = [await tournament.boardOf(ben), await tournament.boardOf(cleo)];
    const round = async () => {
      await ben.press(bens, 'Paper');
      await cleo.press(cleos, 'Rock');
    };
    await round();
    await round();
    return { harness, tournament, bens, round };
  }

  test('Cancel ends the bracket, and the match goes on as a rated duel', async () => {
    const { harness, tournament, bens, round } = await cleoTrails();
    await harness.ada.press(tournament.message, 'Cancel');
    await round();
    await tournament.redrawn();
    expect(bens.text).toMatch(/Ben wins the match[\s\S]*Cleo 1338/);
    expect(labels(bens)).toContain('Rematch');
    expect(tournament.message.text).toContain('cancelled');
  });

  test.each([
    ['ben', 'Cleo'],
    ['cleo', 'Ben'],
  ] as const)(
    'removing %s sends the other through, is listed, and changes no result',
    async (who, champion) => {
      const { harness, tournament, bens, round } = await cleoTrails();
      await tournament.remove(harness.ada, harness[who]);
      expect(tournament.message.text).toMatch(
        new RegExp(`${champion} is the champion[\\s\\S]*Removed: ${who}`, 'i'),
      );
      await round();
      await tournament.redrawn();
      expect(bens.text).toContain('Cleo 1338');
      expect(tournament.message.text).toContain(`${champion} is the champion`);
      expectTrueSums(harness);
    },
  );

  test('a manager who entered may cancel, but not remove', async () => {
    const { harness, tournament, bens, round } = await cleoTrails();
    const { cleo } = harness;
    harness.server.setPermissions(cleo.person, PermissionFlagsBits.ManageGuild);
    expectPrivate(await cleo.press(tournament.message, 'Remove'), cleo, 'You entered');
    await cleo.press(tournament.message, 'Cancel');
    await round();
    await tournament.redrawn();
    expect([tournament.message.text, bens.text]).toEqual([
      expect.stringContaining('cancelled'),
      expect.stringContaining('Cleo 1338'),
    ]);
  });

  test('closing the channel to the bot takes no loss back', async () => {
    const { harness, tournament, bens, round } = await cleoTrails();
    harness.expectedRefusals = [50001];
    harness.channel.botPermissions = 0n;
    await tournament.redrawn();
    await tournament.redrawn();
    expect(harness.query('SELECT ending FROM tournaments')).toEqual([{ ending: 'unreachable' }]);
    await round();
    expect(bens.text).toContain('Cleo 1338');
  });
});
