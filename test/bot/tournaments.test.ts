import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { expectPrivate, labels, type Member, openClub, UNCHECKED } from '../support/club.ts';
import { Event } from '../support/event.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { expectTrueSums } from '../support/truth.ts';

const LAST_STANDING = { format: 'last-standing' };

describe('the lobby', () => {
  test('takes joins and leaves, and only the host or a moderator starts or cancels', async () => {
    const club = await openClub();
    const { ada, ben, cleo } = club;
    const event = await Event.open(club, [ben], { title: '**Friday**' });
    const { message } = event;
    expect(labels(message)).toEqual(['Join', 'Leave', 'Start', 'Cancel']);
    expect(message.text).toMatch(/\\\*\\\*Friday[\s\S]*Joined: 1 of up to 64\*\*\nBen\n/);
    expectPrivate(await ben.press(message, 'Join'), ben, 'joined already');
    expectPrivate(await cleo.press(message, 'Leave'), cleo, 'not entered');
    expectPrivate(await ada.press(message, 'Start'), ada, 'At least two');
    for (const label of ['Start', 'Cancel'])
      expectPrivate(await ben.press(message, label), ben, 'Only the host, Ada');
    await ben.press(message, 'Leave');
    await event.redrawn();
    expect(message.text).toContain('Joined: 0');
    await club.manager().press(message, 'Cancel');
    await event.redrawn();
    expect([message.text, labels(message)]).toEqual([expect.stringContaining('cancelled'), []]);
  });

  test('expires, and a server holds three at a time, one per host and the last for moderators', async () => {
    const club = await openClub();
    const first = await club.ada.run('tournament');
    expect(await club.ada.read('tournament')).toContain('already hosting');
    await club.ben.run('tournament');
    expectPrivate(await club.cleo.run('tournament'), club.cleo, 'kept for its moderators');
    expect(labels(await club.manager().run('tournament'))).toContain('Join');
    const late = club.member('Dan');
    expectPrivate(await late.run('tournament'), late, 'already has 3 events');
    await club.pass(30 * MINUTE);
    await club.pass(2 * SECOND);
    expect(first.text).toContain('expired');
    expect(labels(await late.run('tournament'))).toContain('Join');
  });

  test('names a missing permission or a contradiction before it opens', async () => {
    const club = await openClub();
    const { ada, server } = club;
    const { ViewChannel, SendMessages } = PermissionFlagsBits;
    const mute = ada.in(server.addChannel({ name: 'mute', botPermissions: ViewChannel }));
    expectPrivate(await mute.run('tournament'), ada, 'needs: Send Messages.');
    const thread = server.addThread(
      server.addChannel({ name: 'a', botPermissions: ViewChannel | SendMessages }),
      { name: 't' },
    );
    expectPrivate(await ada.in(thread).run('tournament'), ada, 'needs: Send Messages in Threads.');
    expectPrivate(await ada.run('tournament', { 'best-of': 4 }), ada, 'must be odd');
    expectPrivate(await ada.run('tournament', { ...LAST_STANDING, 'best-of': 3 }), ada, 'contradicts');
    expect(club.query('SELECT * FROM tournaments')).toEqual([]);
  });

  test('that was deleted comes back when its host tries again', async () => {
    const club = await openClub();
    club.expectedRefusals = [10008];
    (await Event.open(club, 0)).message.delete();
    expect(await club.ada.read('tournament')).toContain('already hosting');
    expect(club.channel.messages().flatMap(labels)).toContain('Cancel');
  });

  test('under a crowd, is redrawn once in two seconds, and is full at 64', async () => {
    const club = await openClub();
    const event = await Event.open(club, 64);
    expect(event.message.revisions).toHaveLength(2);
    expectPrivate(await club.ben.press(event.message, 'Join'), club.ben, 'full');
  });
});

describe('a knockout', () => {
  test('of 23 with 3 absent, two of them paired, ends by itself in at most 8 public messages', async () => {
    const club = await openClub();
    const event = await Event.start(club, 23);
    const [absentPair = [], [present, absent] = [], ...rest] = event.pairs;
    expect(event.call.pinged).toHaveLength(14);
    await Promise.all(rest.map((pair) => event.win(...pair)));
    const board = await present?.press(await event.boardOf(present), 'Rock');
    await club.pass(MINUTE);
    await event.redrawn();
    expect(board?.text).toMatch(new RegExp(`${absent?.person.name} did not play[\\s\\S]*Unrated`));
    expect(event.message.text).toMatch(/Round 2[\s\S]*Byes: P\d+$/);
    for (const member of absentPair) expect((await event.boardOf(member)).text).toContain('You are out');

    while (labels(event.message).length > 0) await event.playRound();
    const champion = event.pairs[0]?.[0];
    expect(event.message.text).toContain(`${champion?.person.name} is the champion!`);
    expect(await champion?.read('stats')).toContain('Tournament titles: 1');
    expect(club.channel.messages()).toHaveLength(7);
    expectTrueSums(club);
  });

  test('of 64 with the longest names outlives restarts', async () => {
    const club = await openClub();
    const event = await Event.start(
      club,
      Array.from({ length: 64 }, () => club.member('*'.repeat(32))),
      { title: '_'.repeat(60) },
    );
    for (let round = 1; round <= 6; round++) {
      const [last, ...others] = event.pairs;
      await Promise.all(others.map((pair) => event.win(...pair)));
      await club.restart(MINUTE);
      if (last) await event.win(...last);
      await event.redrawn();
    }
    expect(event.message.text).toContain('is the champion');
    expect(club.channel.messages()).toHaveLength(8);
  });

  test('is seeded by rating, and the top seed gets the bye', async () => {
    const club = await openClub();
    const { ben, cleo } = club;
    await club.beat(cleo, ben);
    const event = await Event.start(club, [ben, club.member('Dan'), cleo]);
    expect(event.message.text).toMatch(/Semi-finals\*\*\nDan 0–0 Ben\nByes: Cleo/);
    expectPrivate(await event.boardOf(cleo), cleo, 'no match right now');
    expectPrivate(await event.boardOf(club.ada), club.ada, 'not entered');
  });

  test('with both finalists absent has no champion, and two people earn no title', async () => {
    const club = await openClub();
    const deserted = await Event.start(club, 2);
    await club.pass(MINUTE);
    expect(deserted.message.text).toContain('There is no champion');
    const small = await Event.start(club, [club.ben, club.cleo]);
    expect((await small.win(club.ben, club.cleo)).text).toContain('Ratings:');
    expect(await club.ben.read('stats')).not.toContain('titles');
  });

  test('between two who always throw alike ends by lot, and a host who entered cannot step in', async () => {
    const club = await openClub();
    const { ada, ben } = club;
    club.server.setPermissions(ada.person, PermissionFlagsBits.ManageEvents);
    const event = await Event.start(club, [ada, ben]);
    const [adas, bens] = [await event.boardOf(ada), await event.boardOf(ben)];
    await ada.press(adas, 'Rock');
    expect(bens.text).toContain('Ada has thrown');
    await ben.press(bens, 'Paper');
    for (const label of ['Remove', 'Cancel'])
      expectPrivate(await ada.press(event.message, label), ada, 'You entered');
    for (let draw = 0; draw < 10; draw++)
      await Promise.all([ada.press(adas, 'Rock'), ben.press(bens, 'Rock')]);
    await event.redrawn();
    const winner = /the lot fell to (\w+)/.exec(adas.text)?.[1];
    expect(event.message.text).toContain(`${winner} is the champion`);
    expect(club.query('SELECT * FROM ratings')).toEqual([]);
  });

  test('moves on at once when both players of the last open match are removed', async () => {
    const club = await openClub();
    const event = await Event.start(club, 4);
    const [[winner, loser] = [], last = []] = event.pairs;
    if (!winner || !loser) throw new Error('No pairs.');
    await event.win(winner, loser);
    for (const member of last)
      expectPrivate(await event.remove(club.ada, member), club.ada, 'has been removed');
    expect(event.message.text).toContain(`${winner.person.name} is the champion`);
    expect(club.query('SELECT 1 FROM games WHERE rated_order IS NOT NULL')).toHaveLength(1);
  });

  test('that is cancelled ends its matches at no cost', async () => {
    const club = await openClub();
    const event = await Event.start(club, [club.ben, club.cleo]);
    const board = await event.boardOf(club.ben);
    await club.ada.press(event.message, 'Cancel');
    expect(board.text).toContain('cancelled');
    expect(await club.ben.read('resume')).toContain('no unfinished game');
  });

  test('tells two who never threw that they are out, and one who resigned as such', async () => {
    const club = await openClub();
    const event = await Event.start(club, 4);
    const [[quitter] = [], [silent] = []] = event.pairs;
    const [resigned, unplayed] = [await event.boardOf(quitter), await event.boardOf(silent)];
    await quitter.press(resigned, 'Resign');
    await club.pass(MINUTE);
    expect(resigned.text).toContain(`${quitter.person.name} resigned before the first round.`);
    expect(unplayed.text).toContain('both are out');
  });

  test('starts its clocks only when the round’s message is out', async () => {
    const club = await openClub();
    const event = await Event.open(club, 2);
    const heal = club.discord.inject({
      when: ({ path }) => path.endsWith('/messages'),
      times: Infinity,
      fail: { status: 500 },
    });
    await club.ada.press(event.message, 'Start');
    for (let minute = 0; minute < 5; minute++) await club.pass(MINUTE);
    expect(club.query('SELECT * FROM games')).toEqual([]);
    heal();
    await club.pass(MINUTE);
    expect((await event.boardOf(event.entrants[0] as Member)).text).toContain(
      `<t:${club.clock.time / 1000 + 60}:R>`,
    );
  });

  test('still updates after 40 minutes, when its tokens are long dead', async () => {
    const club = await openClub();
    const event = await Event.start(club, 32, { seconds: 600 });
    for (let round = 0; round < 5; round++) {
      await club.pass(8 * MINUTE);
      await event.playRound();
    }
    expect(event.message.text).toContain('is the champion');
  });

  test('is posted again if its message is deleted, and closes cleanly if its channel is', async () => {
    const club = await openClub();
    club.expectedRefusals = [10008, 10003];
    const event = await Event.start(club, 8);
    event.message.delete();
    await event.playRound();
    await event.redrawn();
    expect(club.channel.messages().filter((message) => labels(message).includes('Cancel'))).toMatchObject([
      { text: expect.stringContaining('Semi-finals') },
    ]);

    club.channel.delete();
    await club.pass(MINUTE);
    await event.redrawn();
    expect(club.query('SELECT * FROM games WHERE ending IS NULL')).toEqual([]);
    const requests = club.discord.requestCount;
    await club.pass(HOUR);
    expect(club.discord.requestCount).toBe(requests);
    expect(labels(await club.ada.in(club.server.addChannel({ name: 'new' })).run('tournament'))).toContain(
      'Join',
    );
  });

  test('calls its players back after a long outage, since their boards can no longer be edited', async () => {
    const club = await openClub();
    const event = await Event.start(club, [club.ben, club.cleo]);
    const first = event.call;
    await club.restart(HOUR);
    expect(event.call).not.toBe(first);
    expect(event.call.pinged).toEqual(first.pinged);
    await event.win(club.ben, club.cleo);
    await event.redrawn();
    expect(club.channel.messages()).toHaveLength(4);
  });

  test('that may no longer post says so on its message', async () => {
    const club = await openClub();
    club.expectedRefusals = [50013];
    const event = await Event.start(club, 4);
    club.channel.botPermissions = PermissionFlagsBits.ViewChannel;
    await event.playRound();
    expect([event.message.text, labels(event.message)]).toEqual([
      expect.stringContaining('no longer post'),
      [],
    ]);
  });

  test('goes on without names if a filter blocks one', async () => {
    const club = await openClub();
    club.expectsErrors = true;
    club.discord.inject({
      when: ({ body }) => JSON.stringify(body ?? '').includes('Rude'),
      times: Infinity,
      fail: { status: 400, code: 200000 },
    });
    const event = await Event.start(club, [club.ben, club.member('Rude')]);
    expect(event.message.text).toMatch(/Final\*\*\n\\#\d 0–0/);
  });
});

describe('last standing', () => {
  async function throwAll(event: Event, throws: (string | null)[]) {
    for (const [index, label] of throws.entries())
      if (label) await event.entrants[index]?.press(event.message, label);
    await event.redrawn();
  }

  test('puts out who loses or is silent, replays a round that all lose, and opens its seals', async () => {
    const club = await openClub();
    club.computerThrows('rock rock rock');
    const event = await Event.start(club, 5, LAST_STANDING);
    const { message, entrants } = event;
    const [first, , beaten] = entrants as [Member, Member, Member];
    const seal = sealOn(message.text);
    await throwAll(event, ['Paper', 'Rock', 'Scissors', 'Paper']);
    expect(message.text).toContain('1 still to throw: P4');
    expectPrivate(await first.press(message, 'Rock'), first, 'locked in 📄 paper');
    const stale = message.buttons[0]?.customId ?? '';
    await club.pass(18 * SECOND);
    await event.redrawn();
    await event.redrawn();
    expect(message.text).toMatch(/the house threw 🪨 rock.\n2 out: P2, P4[\s\S]*3 standing/);
    expect(hashesOfOpenings(message.text)).toEqual([seal]);
    expectPrivate(await beaten.press(message, 'Rock'), beaten, 'You are out');
    expectPrivate(await first.press(message, stale, UNCHECKED), first, 'round is over');

    await throwAll(event, ['Scissors', 'Scissors', null, 'Scissors']);
    expect(message.text).toMatch(/they all stay in[\s\S]*Round 3 · 3 standing/);
    await throwAll(event, ['Paper', 'Scissors', null, 'Scissors']);
    expect(message.text).toContain('P0 is the champion');
    expect(await first.read('stats')).toContain('Tournament titles: 1');
    expect(club.channel.messages()).toEqual([message]);
  });

  test('puts nobody out while its message is missing', async () => {
    const club = await openClub();
    club.expectedRefusals = [10008];
    const event = await Event.start(club, 5, LAST_STANDING);
    await throwAll(event, ['Rock']);
    event.message.delete();
    await club.pass(20 * SECOND);
    await event.redrawn();
    await event.redrawn();
    expect(club.channel.messages()[0]?.text).toContain(
      `4 still to throw: P1, P2, P3, P4\nTime is up <t:${club.clock.time / 1000 + 18}:R>`,
    );
  });

  test('has no champion if nobody throws, and goes to lots after ten quiet rounds', async () => {
    const club = await openClub();
    const silent = await Event.start(club, 3, LAST_STANDING);
    await club.pass(20 * SECOND);
    await silent.redrawn();
    await silent.redrawn();
    expect(silent.message.text).toContain('There is no champion');
    const alike = await Event.start(club, 2, LAST_STANDING);
    for (let round = 0; round < 10; round++) await throwAll(alike, ['Rock', 'Rock']);
    expect(alike.message.text).toMatch(/is the champion[\s\S]*lots decided/);
  });

  test('of 200 with the longest names outlives a restart, with locked throws standing', async () => {
    const club = await openClub();
    club.computerThrows('rock rock');
    const crowd = Array.from({ length: 200 }, (_, index) => club.member(index ? '*'.repeat(32) : 'Zed'));
    const event = await Event.start(club, crowd, LAST_STANDING);
    await throwAll(
      event,
      crowd.slice(0, 100).map(() => 'Paper'),
    );
    await club.restart(HOUR);
    await club.pass(19 * SECOND);
    expect(event.message.text).toContain('100 still to throw');
    await club.pass(SECOND);
    await event.redrawn();
    expect(event.message.text).toContain('Round 2 · 100 standing');

    let list = await club.ada.press(event.message, 'Remove');
    while (!labels(list).includes('Zed')) list = await club.ada.press(list, 'Next');
    await club.ada.press(list, 'Zed');
    await throwAll(event, [null, 'Paper', ...crowd.slice(2, 100).map(() => 'Scissors')]);
    expect(event.message.text).toContain('is the champion');
  });
});
