import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { expectPrivate, labels, type Member, startHarness, UNCHECKED } from '../support/harness.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { Hosted } from '../support/tournament.ts';
import { expectTrueSums } from '../support/truth.ts';

const LAST_STANDING = { format: 'last-standing' };

describe('the lobby', () => {
  test('takes joins and leaves, and only the host or a moderator starts or cancels', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    const tournament = await Hosted.open(harness, [ben], { title: '**Friday**' });
    const { message } = tournament;
    expect(labels(message)).toEqual(['Join', 'Leave', 'Start', 'Cancel']);
    expect(message.text).toMatch(/\\\*\\\*Friday[\s\S]*Joined: 1 of up to 64\*\*\nBen\n/);
    expectPrivate(await ben.press(message, 'Join'), ben, 'joined already');
    expectPrivate(await cleo.press(message, 'Leave'), cleo, 'not entered');
    expectPrivate(await ada.press(message, 'Start'), ada, 'At least two');
    for (const label of ['Start', 'Cancel'])
      expectPrivate(await ben.press(message, label), ben, 'Only the host, Ada');
    await ben.press(message, 'Leave');
    await tournament.redrawn();
    expect(message.text).toContain('Joined: 0');
    await harness.manager().press(message, 'Cancel');
    await tournament.redrawn();
    expect([message.text, labels(message)]).toEqual([expect.stringContaining('cancelled'), []]);
  });

  test('expires, and a server holds three at a time, one per host and the last for moderators', async () => {
    const harness = await startHarness();
    const first = await harness.ada.run('tournament');
    expect(await harness.ada.read('tournament')).toContain('already hosting');
    await harness.ben.run('tournament');
    expectPrivate(await harness.cleo.run('tournament'), harness.cleo, 'kept for its moderators');
    expect(labels(await harness.manager().run('tournament'))).toContain('Join');
    const late = harness.member('Dan');
    expectPrivate(await late.run('tournament'), late, 'already has 3 tournaments');
    await harness.pass(30 * MINUTE);
    await harness.pass(2 * SECOND);
    expect(first.text).toContain('expired');
    expect(labels(await late.run('tournament'))).toContain('Join');
  });

  test('names a missing permission or a contradiction before it opens', async () => {
    const harness = await startHarness();
    const { ada, server } = harness;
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
    expect(harness.query('SELECT * FROM tournaments')).toEqual([]);
  });

  test('that was deleted comes back when its host tries again', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    (await Hosted.open(harness, 0)).message.delete();
    expect(await harness.ada.read('tournament')).toContain('already hosting');
    expect(harness.channel.messages().flatMap(labels)).toContain('Cancel');
  });

  test('under a crowd, is redrawn once in two seconds, and is full at 64', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.open(harness, 64);
    expect(tournament.message.revisions).toHaveLength(2);
    expectPrivate(await harness.ben.press(tournament.message, 'Join'), harness.ben, 'full');
  });
});

describe('a knockout', () => {
  test('of 23 with 3 absent, two of them paired, ends by itself in at most 8 public messages', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 23);
    const [absentPair = [], [present, absent] = [], ...rest] = tournament.pairs;
    expect(tournament.call.pinged).toHaveLength(14);
    await Promise.all(rest.map((pair) => tournament.win(...pair)));
    const board = await present?.press(await tournament.boardOf(present), 'Rock');
    await harness.pass(MINUTE);
    await tournament.redrawn();
    expect(board?.text).toMatch(new RegExp(`${absent?.person.name} did not play[\\s\\S]*Unrated`));
    expect(tournament.message.text).toMatch(/Round 2[\s\S]*Byes: P\d+$/);
    for (const member of absentPair) expect((await tournament.boardOf(member)).text).toContain('You are out');

    while (labels(tournament.message).length > 0) await tournament.playRound();
    const champion = tournament.pairs[0]?.[0];
    expect(tournament.message.text).toContain(`${champion?.person.name} is the champion!`);
    expect(await champion?.read('stats')).toContain('Tournament titles: 1');
    expect(harness.channel.messages()).toHaveLength(7);
    expectTrueSums(harness);
  });

  test('of 64 with the longest names outlives restarts', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(
      harness,
      Array.from({ length: 64 }, () => harness.member('*'.repeat(32))),
      { title: '_'.repeat(60) },
    );
    for (let round = 1; round <= 6; round++) {
      const [last, ...others] = tournament.pairs;
      await Promise.all(others.map((pair) => tournament.win(...pair)));
      await harness.restart(MINUTE);
      if (last) await tournament.win(...last);
      await tournament.redrawn();
    }
    expect(tournament.message.text).toContain('is the champion');
    expect(harness.channel.messages()).toHaveLength(8);
  });

  test('is seeded by rating, and the top seed gets the bye', async () => {
    const harness = await startHarness();
    const { ben, cleo } = harness;
    await harness.beat(cleo, ben);
    const tournament = await Hosted.start(harness, [ben, harness.member('Dan'), cleo]);
    expect(tournament.message.text).toMatch(/Semi-finals\*\*\nDan 0–0 Ben\nByes: Cleo/);
    expectPrivate(await tournament.boardOf(cleo), cleo, 'no match right now');
    expectPrivate(await tournament.boardOf(harness.ada), harness.ada, 'not entered');
  });

  test('with both finalists absent has no champion, and two people earn no title', async () => {
    const harness = await startHarness();
    const deserted = await Hosted.start(harness, 2);
    await harness.pass(MINUTE);
    expect(deserted.message.text).toContain('There is no champion');
    const small = await Hosted.start(harness, [harness.ben, harness.cleo]);
    expect((await small.win(harness.ben, harness.cleo)).text).toContain('Ratings:');
    expect(await harness.ben.read('stats')).not.toContain('titles');
  });

  test('between two who always throw alike ends by lot, and a host who entered cannot step in', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    harness.server.setPermissions(ada.person, PermissionFlagsBits.ManageEvents);
    const tournament = await Hosted.start(harness, [ada, ben]);
    const [adas, bens] = [await tournament.boardOf(ada), await tournament.boardOf(ben)];
    await ada.press(adas, 'Rock');
    expect(bens.text).toContain('Ada has thrown');
    await ben.press(bens, 'Paper');
    for (const label of ['Remove', 'Cancel'])
      expectPrivate(await ada.press(tournament.message, label), ada, 'You entered');
    for (let draw = 0; draw < 10; draw++)
      await Promise.all([ada.press(adas, 'Rock'), ben.press(bens, 'Rock')]);
    await tournament.redrawn();
    const winner = /the lot fell to (\w+)/.exec(adas.text)?.[1];
    expect(tournament.message.text).toContain(`${winner} is the champion`);
    expect(harness.query('SELECT * FROM ratings')).toEqual([]);
  });

  test('moves on at once when both players of the last open match are removed', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 4);
    const [[winner, loser] = [], last = []] = tournament.pairs;
    if (!winner || !loser) throw new Error('No pairs.');
    await tournament.win(winner, loser);
    for (const member of last)
      expectPrivate(await tournament.remove(harness.ada, member), harness.ada, 'has been removed');
    expect(tournament.message.text).toContain(`${winner.person.name} is the champion`);
    expect(harness.query('SELECT 1 FROM games WHERE rated_order IS NOT NULL')).toHaveLength(1);
  });

  test('that is cancelled ends its matches at no cost', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, [harness.ben, harness.cleo]);
    const board = await tournament.boardOf(harness.ben);
    await harness.ada.press(tournament.message, 'Cancel');
    expect(board.text).toContain('cancelled');
    expect(await harness.ben.read('resume')).toContain('no unfinished game');
  });

  test('tells two who never threw that they are out, and one who resigned as such', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 4);
    const [[quitter] = [], [silent] = []] = tournament.pairs;
    const [resigned, unplayed] = [await tournament.boardOf(quitter), await tournament.boardOf(silent)];
    await quitter.press(resigned, 'Resign');
    await harness.pass(MINUTE);
    expect(resigned.text).toContain(`${quitter.person.name} resigned before the first round.`);
    expect(unplayed.text).toContain('both are out');
  });

  test('starts its clocks only when the round’s message is out', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.open(harness, 2);
    const heal = harness.discord.inject({
      when: ({ path }) => path.endsWith('/messages'),
      times: Infinity,
      fail: { status: 500 },
    });
    await harness.ada.press(tournament.message, 'Start');
    for (let minute = 0; minute < 5; minute++) await harness.pass(MINUTE);
    expect(harness.query('SELECT * FROM games')).toEqual([]);
    heal();
    await harness.pass(MINUTE);
    expect((await tournament.boardOf(tournament.entrants[0] as Member)).text).toContain(
      `<t:${harness.clock.time / 1000 + 60}:R>`,
    );
  });

  test('still updates after 40 minutes, when its tokens are long dead', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 32, { seconds: 600 });
    for (let round = 0; round < 5; round++) {
      await harness.pass(8 * MINUTE);
      await tournament.playRound();
    }
    expect(tournament.message.text).toContain('is the champion');
  });

  test('is posted again if its message is deleted, and closes cleanly if its channel is', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008, 10003];
    const tournament = await Hosted.start(harness, 8);
    tournament.message.delete();
    await tournament.playRound();
    await tournament.redrawn();
    expect(harness.channel.messages().filter((message) => labels(message).includes('Cancel'))).toMatchObject([
      { text: expect.stringContaining('Semi-finals') },
    ]);

    harness.channel.delete();
    await harness.pass(MINUTE);
    await tournament.redrawn();
    expect(harness.query('SELECT * FROM games WHERE ending IS NULL')).toEqual([]);
    const requests = harness.discord.requestCount;
    await harness.pass(HOUR);
    expect(harness.discord.requestCount).toBe(requests);
    expect(
      labels(await harness.ada.in(harness.server.addChannel({ name: 'new' })).run('tournament')),
    ).toContain('Join');
  });

  test('calls its players back after a long outage, since their boards can no longer be edited', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, [harness.ben, harness.cleo]);
    const first = tournament.call;
    await harness.restart(HOUR);
    expect(tournament.call).not.toBe(first);
    expect(tournament.call.pinged).toEqual(first.pinged);
    await tournament.win(harness.ben, harness.cleo);
    await tournament.redrawn();
    expect(harness.channel.messages()).toHaveLength(4);
  });

  test('that may no longer post says so on its message', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [50013];
    const tournament = await Hosted.start(harness, 4);
    harness.channel.botPermissions = PermissionFlagsBits.ViewChannel;
    await tournament.playRound();
    expect([tournament.message.text, labels(tournament.message)]).toEqual([
      expect.stringContaining('no longer post'),
      [],
    ]);
  });

  test('goes on without names if a filter blocks one', async () => {
    const harness = await startHarness();
    harness.expectsErrors = true;
    harness.discord.inject({
      when: ({ body }) => JSON.stringify(body ?? '').includes('Rude'),
      times: Infinity,
      fail: { status: 400, code: 200000 },
    });
    const tournament = await Hosted.start(harness, [harness.ben, harness.member('Rude')]);
    expect(tournament.message.text).toMatch(/Final\*\*\n\\#\d 0–0/);
  });
});

describe('last standing', () => {
  async function throwAll(tournament: Hosted, throws: (string | null)[]) {
    for (const [index, label] of throws.entries())
      if (label) await tournament.entrants[index]?.press(tournament.message, label);
    await tournament.redrawn();
  }

  test('puts out who loses or is silent, replays a round that all lose, and opens its seals', async () => {
    const harness = await startHarness();
    harness.computerThrows('rock rock rock');
    const tournament = await Hosted.start(harness, 5, LAST_STANDING);
    const { message, entrants } = tournament;
    const [first, , beaten] = entrants as [Member, Member, Member];
    const seal = sealOn(message.text);
    await throwAll(tournament, ['Paper', 'Rock', 'Scissors', 'Paper']);
    expect(message.text).toContain('1 still to throw: P4');
    expectPrivate(await first.press(message, 'Rock'), first, 'locked in 📄 paper');
    const stale = message.buttons[0]?.customId ?? '';
    await harness.pass(18 * SECOND);
    await tournament.redrawn();
    await tournament.redrawn();
    expect(message.text).toMatch(/the house threw 🪨 rock.\n2 out: P2, P4[\s\S]*3 standing/);
    expect(hashesOfOpenings(message.text)).toEqual([seal]);
    expectPrivate(await beaten.press(message, 'Rock'), beaten, 'You are out');
    expectPrivate(await first.press(message, stale, UNCHECKED), first, 'round is over');

    await throwAll(tournament, ['Scissors', 'Scissors', null, 'Scissors']);
    expect(message.text).toMatch(/they all stay in[\s\S]*Round 3 · 3 standing/);
    await throwAll(tournament, ['Paper', 'Scissors', null, 'Scissors']);
    expect(message.text).toContain('P0 is the champion');
    expect(await first.read('stats')).toContain('Tournament titles: 1');
    expect(harness.channel.messages()).toEqual([message]);
  });

  test('puts nobody out while its message is missing', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    const tournament = await Hosted.start(harness, 5, LAST_STANDING);
    await throwAll(tournament, ['Rock']);
    tournament.message.delete();
    await harness.pass(20 * SECOND);
    await tournament.redrawn();
    await tournament.redrawn();
    expect(harness.channel.messages()[0]?.text).toContain(
      `4 still to throw: P1, P2, P3, P4\nTime is up <t:${harness.clock.time / 1000 + 18}:R>`,
    );
  });

  test('has no champion if nobody throws, and goes to lots after ten quiet rounds', async () => {
    const harness = await startHarness();
    const silent = await Hosted.start(harness, 3, LAST_STANDING);
    await harness.pass(20 * SECOND);
    await silent.redrawn();
    await silent.redrawn();
    expect(silent.message.text).toContain('There is no champion');
    const alike = await Hosted.start(harness, 2, LAST_STANDING);
    for (let round = 0; round < 10; round++) await throwAll(alike, ['Rock', 'Rock']);
    expect(alike.message.text).toMatch(/is the champion[\s\S]*lots decided/);
  });

  test('of 200 with the longest names outlives a restart, with locked throws standing', async () => {
    const harness = await startHarness();
    harness.computerThrows('rock rock');
    const crowd = Array.from({ length: 200 }, (_, index) => harness.member(index ? '*'.repeat(32) : 'Zed'));
    const tournament = await Hosted.start(harness, crowd, LAST_STANDING);
    await throwAll(
      tournament,
      crowd.slice(0, 100).map(() => 'Paper'),
    );
    await harness.restart(HOUR);
    await harness.pass(19 * SECOND);
    expect(tournament.message.text).toContain('100 still to throw');
    await harness.pass(SECOND);
    await tournament.redrawn();
    expect(tournament.message.text).toContain('Round 2 · 100 standing');

    let list = await harness.ada.press(tournament.message, 'Remove');
    while (!labels(list).includes('Zed')) list = await harness.ada.press(list, 'Next');
    await harness.ada.press(list, 'Zed');
    await throwAll(tournament, [null, 'Paper', ...crowd.slice(2, 100).map(() => 'Scissors')]);
    expect(tournament.message.text).toContain('is the champion');
  });
});
