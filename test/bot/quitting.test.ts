import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/app/clock.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { type Club, expectPrivate, labels, openClub } from '../support/club.ts';
import { Event } from '../support/event.ts';
import { expectTrueSums } from '../support/truth.ts';

describe('in a match of five rounds', () => {
  async function adaLeadsBy(rounds: number) {
    const club = await openClub();
    const { ada, ben } = club;
    const board = await ben.press(await ada.run('play', { rounds: 5, opponent: ben.person }), 'Accept');
    for (let round = 0; round < rounds; round++) await club.round(board, ada, ben);
    return { club, board };
  }
  const WAYS_OUT: Record<string, (club: Club, board: Message) => Promise<unknown>> = {
    'misses a clock': (club, board) => club.ben.press(board, 'Rock').then(() => club.pass(MINUTE)),
    resigns: (club, board) => club.ada.press(board, 'Resign'),
    'deletes her data': async ({ ada }) => ada.press(await ada.run('privacy delete'), 'Delete my data'),
  };

  test.each(Object.keys(WAYS_OUT))('a leader at 3–0 who %s still wins', async (way) => {
    const { club, board } = await adaLeadsBy(3);
    await WAYS_OUT[way](club, board);
    expect(board.text).toMatch(/could no longer be caught[\s\S]*Ben 1338/);
    expect(await club.ben.read('stats')).toContain('Matches: 0 won · 1 lost');
  });

  test.each(Object.keys(WAYS_OUT))('a leader at 2–0 who %s loses', async (way) => {
    const { club, board } = await adaLeadsBy(2);
    await WAYS_OUT[way](club, board);
    expect(board.text).toContain('Ben 1662');
  });

  test('a leader at 3–0 wins if both fall silent', async () => {
    const { club, board } = await adaLeadsBy(3);
    await club.pass(MINUTE);
    expect(board.text).toContain('Ada 1662');
    expectTrueSums(club);
  });

  test('the same holds against the computer', async () => {
    const club = await openClub();
    club.computerThrows('scissors scissors scissors');
    const board = await club.ada.run('play', { rounds: 5 });
    for (let round = 0; round < 3; round++) await club.ada.press(board, 'Rock');
    await club.pass(DAY);
    expect(board.text).toContain('Ada could no longer be caught');
    expect(await club.ada.read('stats')).toContain('Matches: 1 won');
  });
});

describe('at 0–2 in a knockout', () => {
  async function cleoTrails() {
    const club = await openClub();
    const { ben, cleo } = club;
    const event = await Event.start(club, [ben, cleo], { 'best-of': 5 });
    const [bens, cleos] = [await event.boardOf(ben), await event.boardOf(cleo)];
    const round = async () => {
      await ben.press(bens, 'Paper');
      await cleo.press(cleos, 'Rock');
    };
    await round();
    await round();
    return { club, event, bens, round };
  }

  test('Cancel ends the bracket, and the match goes on as a rated duel', async () => {
    const { club, event, bens, round } = await cleoTrails();
    await club.ada.press(event.message, 'Cancel');
    await round();
    await event.redrawn();
    expect(bens.text).toMatch(/Ben wins the match[\s\S]*Cleo 1338/);
    expect(labels(bens)).toContain('Rematch');
    expect(event.message.text).toContain('cancelled');
  });

  test.each([
    ['ben', 'Cleo'],
    ['cleo', 'Ben'],
  ] as const)(
    'removing %s sends the other through, is listed, and changes no result',
    async (who, champion) => {
      const { club, event, bens, round } = await cleoTrails();
      await event.remove(club.ada, club[who]);
      expect(event.message.text).toMatch(
        new RegExp(`${champion} is the champion[\\s\\S]*Removed: ${who}`, 'i'),
      );
      await round();
      await event.redrawn();
      expect(bens.text).toContain('Cleo 1338');
      expect(event.message.text).toContain(`${champion} is the champion`);
      expectTrueSums(club);
    },
  );

  test('a manager who entered may cancel, but not remove', async () => {
    const { club, event, bens, round } = await cleoTrails();
    const { cleo } = club;
    club.server.setPermissions(cleo.person, PermissionFlagsBits.ManageGuild);
    expectPrivate(await cleo.press(event.message, 'Remove'), cleo, 'You entered');
    await cleo.press(event.message, 'Cancel');
    await round();
    await event.redrawn();
    expect([event.message.text, bens.text]).toEqual([
      expect.stringContaining('cancelled'),
      expect.stringContaining('Cleo 1338'),
    ]);
  });

  test('closing the channel to the bot takes no loss back', async () => {
    const { club, event, bens, round } = await cleoTrails();
    club.expectedRefusals = [50001];
    club.channel.botPermissions = 0n;
    await event.redrawn();
    await event.redrawn();
    expect(club.query('SELECT ending FROM tournaments')).toEqual([{ ending: 'unreachable' }]);
    await round();
    expect(bens.text).toContain('Cleo 1338');
  });
});
