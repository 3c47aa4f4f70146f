import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { expectPrivate, idOf, labels, startHarness, UNCHECKED } from '../support/harness.ts';
import { labelOf, PAIRINGS } from '../support/sayings.ts';

test('a best-of-1 duel is four requests, one public message and one ping', async () => {
  const harness = await startHarness();
  const { ada, ben, discord } = harness;
  const requests = discord.requestCount;
  const board = await ada.run('play', { opponent: ben.person });
  expect(labels(board)).toEqual(['Accept', 'Decline', 'Cancel']);
  await ben.press(board, 'Accept');
  expect(board.text).toContain(`Time is up <t:${harness.clock.time / 1000 + 60}:R>`);
  await harness.round(board, ben, ada);

  expect(board.text).toContain('Ben wins the match!');
  expect(board.text).toContain('Ada 1338 (-162) · Ben 1662 (+162)');
  expect(discord.requestCount - requests).toBe(4);
  expect(harness.channel.messages()).toEqual([board]);
  expect(board.pinged).toEqual([ben.person.id]);
});

test.each(PAIRINGS)(
  'every pair of $rules agrees with the table, from both seats',
  async ({ rules, pairs }) => {
    const harness = await startHarness();
    const board = await harness.ada.run('play', {
      rules,
      rounds: pairs.length,
      opponent: harness.ben.person,
    });
    await harness.ben.press(board, 'Accept');
    for (const { first, second, winner, saying } of pairs) {
      await Promise.all([
        harness.ben.press(board, labelOf(second)),
        harness.ada.press(board, labelOf(first)),
      ]);
      expect(board.text).toContain(winner === null ? saying : `${saying}. ${['Ada', 'Ben'][winner]} wins`);
    }
    expect(board.text).toContain('The match ends level.');
    expect(harness.query('SELECT throw_0 AS first, throw_1 AS second, winner FROM rounds')).toEqual(
      pairs.map(({ first, second, winner }) => ({ first, second, winner })),
    );
  },
);

describe('a challenge', () => {
  test('that ten people accept together seats one, and never its maker', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play', { open: true });
    expect(board.pinged).toEqual([]);
    expectPrivate(await harness.ada.press(board, 'Accept'), harness.ada, 'your own challenge');
    const crowd = Array.from({ length: 10 }, (_, index) => harness.member(`Taker ${index}`));
    const answers = await Promise.all(crowd.map((member) => member.press(board, 'Accept')));
    expect(answers.filter((answer) => answer === board)).toHaveLength(1);
    expect(
      answers.filter(({ onlyFor, text }) => onlyFor && text.includes('between Ada and Taker 0')),
    ).toHaveLength(9);
  });

  test('is declined by its target and cancelled by its maker, and by nobody else', async () => {
    const { ada, ben, cleo } = await startHarness();
    const board = await ada.run('play', { opponent: ben.person });
    for (const label of labels(board))
      expectPrivate(await cleo.press(board, label), cleo, 'between Ada and Ben');
    expectPrivate(await ada.press(board, 'Decline'), ada, 'your own challenge');
    expectPrivate(await ben.press(board, 'Cancel'), ben, 'Only Ada can cancel');
    expect((await ben.press(board, 'Decline')).text).toContain('Ben declined');
    expect((await ada.press(await ada.run('play', { open: true }), 'Cancel')).text).toContain(
      'Ada cancelled',
    );
  });

  test('that is ignored expires across a restart, costs nothing and never blocks its target', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    const board = await ada.run('play', { opponent: ben.person });
    expect(await ben.read('resume')).toContain('no unfinished game');
    await harness.beat(ben, cleo);
    await harness.restart(9 * MINUTE);
    await harness.pass(10 * MINUTE);
    expect(board.text).toContain('expired');
    expect(labels(board)).toEqual([]);
    expect(await ada.read('stats')).toContain('No rounds yet');
  });

  test('accepted after nine minutes, when its maker has left, is called off', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await ada.run('play', { opponent: ben.person });
    await harness.pass(9 * MINUTE);
    await ben.press(await ben.press(board, 'Accept'), 'Rock');
    await harness.pass(MINUTE);
    expect(board.text).toContain('Called off');
    for (const member of [ada, ben]) expect(await member.read('stats')).toContain('No rounds yet');
  });

  test('comes from the context menu too, where the bot itself means a solo game', async () => {
    const harness = await startHarness();
    const { discord, ada, channel } = harness;
    const on = (target: typeof ada.person) =>
      harness.answer(discord.runOnUser(ada.person, channel, 'Challenge', target));
    expect((await on(harness.ben.person)).pinged).toEqual([harness.ben.person.id]);
    expect((await on(discord.botUser)).text).toContain('playing the computer');
    expectPrivate(await on(ada.person), ada, 'cannot challenge yourself');
    expectPrivate(await on(discord.addPerson({ name: 'Beep', bot: true })), ada, 'Beep is a bot');
  });

  test('with options that contradict each other is told which', async () => {
    const { ada, ben } = await startHarness();
    expectPrivate(await ada.run('play', { opponent: ben.person, open: true }), ada, '`opponent` and `open`');
    expectPrivate(await ada.run('play', { open: true, private: true }), ada, '`private` contradicts');
    expectPrivate(await ada.run('play', { seconds: 30 }), ada, '`seconds` needs');
    expectPrivate(await ada.run('play', { open: true, seconds: 5 }, UNCHECKED), ada, 'from 10 to 600');
  });

  test('pings one person three times in ten minutes, and ten people, unless they accept', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    for (let ping = 0; ping < 3; ping++)
      await ada.press(await ada.run('play', { opponent: ben.person }), 'Cancel');
    expectPrivate(await ada.run('play', { opponent: ben.person }), ada, 'Too many of your challenges');
    for (let ping = 0; ping < 7; ping++) {
      await harness.pass(30 * SECOND);
      await ada.run('play', { opponent: harness.member('Other').person });
    }
    expectPrivate(
      await ada.run('play', { opponent: harness.cleo.person }),
      ada,
      'Too many of your challenges',
    );
    await harness.pass(10 * MINUTE);
    expect((await ada.run('play', { opponent: ben.person })).pinged).toEqual([ben.person.id]);
  });
});

describe('in play', () => {
  test('the board shows who has thrown, and only the thrower is told what', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    const board = await ada.press(await harness.duel(ada, ben), 'Scissors');
    expect(board.text).toContain('Ada has thrown, Ben has not');
    expect(board.text).not.toMatch(/scissors|✂/);
    expectPrivate(await ada.press(board, 'Rock'), ada, 'locked in ✂️ scissors');
    expectPrivate(await cleo.press(board, 'Rock'), cleo, 'between Ada and Ben');
    expect((await ben.press(board, 'Paper')).text).toContain('Scissors cut paper. Ada wins');
  });

  test('a typed throw is never part of a duel', async () => {
    const harness = await startHarness();
    const board = await harness.duel(harness.ada, harness.ben);
    await harness.ada.run('throw', { choice: 'rock' });
    expect(board.text).toContain('both to throw');
  });

  test('private copies and the public board follow each other', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await harness.duel(ada, ben);
    const [adas, bens] = [await ada.run('resume'), await ben.run('resume')];
    await ada.press(adas, 'Rock');
    expect([board.text, bens.text]).toEqual([adas.text, adas.text]);
    await ben.press(board, 'Paper');
    expect([adas.text, bens.text]).toEqual([board.text, board.text]);
  });

  test('a press whose answer is missed still reaches the opponent', async () => {
    const harness = await startHarness();
    const board = await harness.duel(harness.ada, harness.ben);
    harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
    await harness.discord.press(harness.ada.person, board, 'Rock');
    await harness.bot?.idle();
    expect(board.text).toContain('Ada has thrown');
  });

  test('resigning from ahead loses', async () => {
    const harness = await startHarness();
    const board = await harness.round(await harness.duel(harness.ada, harness.ben), harness.ada, harness.ben);
    expect((await harness.ada.press(board, 'Resign')).text).toMatch(/Ada resigned\. Ben wins[\s\S]*Ben 1662/);
  });

  test('a rematch needs both, and a wish for one lapses', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const first = await ada.press(await harness.beat(ada, ben), 'Rematch');
    expect(first.text).toContain('Ada wants a rematch');
    expectPrivate(await ada.press(first, 'Rematch'), ada, 'when your opponent presses Rematch too');
    await harness.pass(10 * MINUTE);
    expect(first.text).not.toContain('wants a rematch');

    await ben.press(first, 'Rematch');
    const second = await ada.press(first, 'Rematch');
    expect(second.text).toMatch(/best of 1[\s\S]*both to throw/);
    expect(first.text).not.toContain('wants a rematch');
    expectPrivate(await ben.press(first, 'Rematch'), ben, 'both to throw');
    expect(harness.channel.messages()).toEqual([first, second]);
  });
});

test('a rematch asked for on a private copy is offered on the board that is public already', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await harness.duel(ada, ben, { n: 1 });
  const copy = await ada.press(await ada.run('resume'), 'Rock');
  await ben.press(board, 'Paper');
  await ada.press(copy, 'Rematch');
  expect([harness.channel.messages(), board.text]).toEqual([[board], expect.stringContaining('Ada wants')]);
  expect((await ben.press(board, 'Rematch')).text).toContain('both to throw');
});

describe('the clock', () => {
  test.each([
    { silent: 0, leader: 0 },
    { silent: 0, leader: 1 },
    { silent: 1, leader: 0 },
    { silent: 1, leader: 1 },
  ] as const)(
    'seat $silent goes silent while seat $leader leads, and forfeits',
    async ({ silent, leader }) => {
      const harness = await startHarness();
      const seats = [harness.ada, harness.ben] as const;
      const board = await harness.duel(...seats, { n: 5, seconds: 20 });
      await harness.round(board, seats[leader], seats[leader ? 0 : 1]);
      const [loser, winner] = [seats[silent], seats[silent ? 0 : 1]];
      await winner.press(board, 'Scissors');
      await harness.pass(19 * SECOND);
      expect(labels(board)).toContain('Resign');
      await harness.pass(SECOND);

      expect(board.text).toContain(
        `${loser.person.name} ran out of time. ${winner.person.name} wins by forfeit.`,
      );
      expect(await loser.read('stats')).toContain('Matches: 0 won · 1 lost');
      expect(await winner.read('stats')).toMatch(/Matches: 1 won[\s\S]*scissors\s0%/);
      expect(harness.query('SELECT sum(count) AS throws FROM throw_counts')).toEqual([{ throws: 2 }]);
    },
  );

  test('if both go silent, nobody wins', async () => {
    const harness = await startHarness();
    const board = await harness.round(await harness.duel(harness.ada, harness.ben), harness.ada, harness.ben);
    await harness.pass(MINUTE);
    expect(board.text).toContain('Nobody wins');
    expect(await harness.ada.read('stats')).toContain('Matches: 0 won · 0 lost · 0 drawn');
    expect(harness.query('SELECT * FROM ratings')).toEqual([]);
  });

  test('after an hour of downtime nobody forfeits, and the locked throw stands', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Scissors');
    await harness.restart(HOUR);
    expect(board.text).toContain(`<t:${harness.clock.time / 1000 + 60}:R>`);
    await harness.pass(59 * SECOND);
    expect((await ben.press(board, 'Rock')).text).toContain('Rock breaks scissors. Ben wins');
  });

  test.each([
    [403, 50001],
    [403, 50013],
    [404, 10008],
    [404, 10003],
    [401, 50027],
  ])(
    'a deadline whose edit gets %i (%i) settles, is not retried, and harms no other match',
    async (status, code) => {
      const harness = await startHarness();
      const { ada, ben, cleo, discord } = harness;
      await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
      const other = await harness.duel(cleo, ada, { n: 1, seconds: 600 });
      const heal = discord.inject({
        when: ({ method }) => method === 'PATCH',
        times: Infinity,
        fail: { status, code },
      });
      await harness.pass(MINUTE);
      const requests = discord.requestCount;
      for (let second = 0; second < 30; second++) await harness.pass(SECOND);
      expect(discord.requestCount).toBe(requests);
      expect(await ada.read('stats')).toContain('Matches: 1 won');

      heal();
      await harness.restart(HOUR);
      expect((await harness.round(other, cleo, ada)).text).toContain('Cleo wins the match');
    },
  );
});

describe('places', () => {
  test('a thread', async () => {
    const harness = await startHarness();
    const thread = harness.server.addThread(harness.channel, { name: 'arena' });
    await harness.beat(harness.ada.in(thread), harness.ben.in(thread));
    expect(await harness.ada.read('leaderboard', { board: 'rating' })).toContain('Ada');
  });

  test('a group DM is unrated, and a late press repairs a board that could not be edited', async () => {
    const harness = await startHarness();
    const group = harness.discord.addGroupChannel([harness.ada.person, harness.ben.person]);
    const [ada, ben] = [harness.ada.in(group), harness.ben.in(group)];
    const board = await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
    expect(board.text).toContain('Unrated: ratings belong to servers');
    const rock = idOf(board, 'Rock');
    await harness.restart(HOUR);
    await ada.press(board, rock);
    expect(board.text).toContain(`<t:${harness.clock.time / 1000 + 60}:R>`);
    expect(group.messages(ada.person).at(-1)?.text).toContain('locked in');
    await harness.restart(HOUR);
    await harness.pass(MINUTE);
    expect(labels(board)).toContain('Resign');
    expect((await ben.press(board, rock)).text).toContain('Ada wins by forfeit');
    expect(await ada.read('stats')).toContain('Matches: 1 won');
    expect(await harness.ada.read('stats')).toContain('No rounds yet');
  });

  test('where only the player installed the app, a deadline is drawn through the token', async () => {
    const harness = await startHarness();
    const channel = harness.discord
      .addServer({ name: 'Abroad', botInstalled: false })
      .addChannel({ name: 'chat' });
    const [ada, ben] = [harness.ada.in(channel), harness.ben.in(channel)];
    const board = await ada.run('best-of', { n: 3, opponent: ben.person, seconds: 600 });
    await harness.pass(9 * MINUTE);
    await ben.press(board, 'Accept');
    await harness.pass(10 * MINUTE);
    expect(board.text).toContain('Called off');
  });

  test('where replies are forced private, a duel says why it cannot start, and solo play works', async () => {
    const harness = await startHarness();
    const server = harness.discord.addServer({ name: 'Strict', botInstalled: false });
    const ada = harness.ada.in(server.addChannel({ name: 'chat', externalApps: false }));
    expectPrivate(await ada.run('play', { opponent: harness.ben.person }), ada, 'A duel cannot start here');
    expect(await ada.read('resume')).toContain('no unfinished game');
    expect((await ada.press(await ada.run('play'), 'Rock')).text).toContain('1 played');
  });

  test('a DM with the bot has nobody to challenge', async () => {
    const harness = await startHarness();
    const ada = harness.ada.in(harness.discord.addDirectChannel(harness.ada.person));
    expectPrivate(await ada.run('play', { open: true }), ada, 'Nobody else is here');
  });
});
