import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { plain } from '../../src/discord/views/markdown.ts';
import { expectRefusal, say } from '../support/catalogue.ts';
import { idsOf } from '../support/duels.ts';
import { expectPrivate, idOf, startHarness, UNCHECKED } from '../support/harness.ts';
import { createRules } from '../support/own-rules.ts';

const THROWS = { R: 'throw.rock', P: 'throw.paper', S: 'throw.scissors' };

async function open(throws = '', { isInGroup = false } = {}) {
  const harness = await startHarness();
  const people = [harness.ada, harness.ben, harness.cleo];
  const channel = isInGroup
    ? harness.discord.addGroupChannel(people.map(({ person }) => person))
    : harness.channel;
  const [ada, ben, cleo] = people.map((member) => member.in(channel));
  await ada.run('settle', { for: 'lunch' });
  const shown = () => {
    expect(channel.messages()).toHaveLength(1);
    return channel.messages()[0];
  };
  for (const [index, letter] of [...throws].entries())
    await [ada, ben, cleo][index].press(shown(), THROWS[letter]);
  return { harness, ada, ben, cleo, shown };
}

test('the lowest score loses, is named with what it was for, and nothing is tallied', async () => {
  const { harness, ada, shown } = await open('PPR');
  expect(shown()).toSay('settle.thrown', { names: 'Ada, Ben, Cleo' });
  await ada.press(shown(), 'button.reveal');
  expect(shown()).toSay('settle.loser-for', { name: 'Cleo', purpose: 'lunch' });
  expect(shown()).toSay('settle.group', { score: 1, names: 'Ada, Ben' });
  expect(shown().buttons).toEqual([]);
  expect(
    harness.query('SELECT 1 FROM tallies UNION ALL SELECT 1 FROM games UNION ALL SELECT 1 FROM deadlines'),
  ).toEqual([]);
});

test('the throws are shown a minute after the second, however many follow', async () => {
  const { harness, ben, cleo, shown } = await open('P');
  await harness.pass(9 * MINUTE);
  await ben.press(shown(), 'throw.paper');
  await harness.pass(59 * SECOND);
  expect(await cleo.press(shown(), 'throw.rock')).not.toSay('settle.round');
  await harness.pass(SECOND);
  expect(shown()).toSay('settle.loser-for', { name: 'Cleo' });
});

test('with no second thrower it expires in 10 minutes, and shows no throw', async () => {
  const { harness, shown } = await open('P');
  await harness.pass(10 * MINUTE);
  expect(shown().text).toBe(say('settle.expired'));
});

test.each([false, true])(
  'a tie-break pings its players on the one message (in a group DM: %s)',
  async (isInGroup) => {
    const { ada, ben, cleo, shown } = await open('PRR', { isInGroup });
    await ada.press(shown(), 'button.reveal');
    expect(shown().pinged).toEqual(idsOf(ben, cleo));
    expect(shown().notification).toSay('settle.tie-break');
    expectRefusal(await ada.press(shown(), 'throw.rock'), ada, 'not-in-tie-break');
    for (let round = 2; round < 10; round++) {
      for (const member of [ben, cleo]) await member.press(shown(), 'throw.rock');
      expect(shown().pinged).toEqual(idsOf(ben, cleo));
    }
    for (const member of [ben, cleo]) await member.press(shown(), 'throw.rock');
    expect(shown()).toSay('settle.lots', { rounds: 10 });
    expect(shown()).toSay('settle.loser-for', { name: /Ben|Cleo/ });
  },
);

test.each([
  ['throw.rock', 'Ben'],
  ['throw.scissors', 'Ada'],
])('lots throw for one who misses a tie-break, so against %s the loser is %s', async (bens, loser) => {
  const { harness, ada, ben, shown } = await open('RR');
  await ada.press(shown(), 'button.reveal');
  await ben.press(shown(), bens);
  expect(shown()).toSay('clock.lots');
  harness.computerThrows('paper');
  await harness.pass(MINUTE);
  expect(shown()).toSay('settle.loser-for', { name: loser });
  expect(shown()).toSay('settle.absent');
  expect(shown().text).toContain('Ada🎲');
});

test('Reveal needs the starter’s own throw', async () => {
  const { ada, ben, cleo, shown } = await open();
  await cleo.press(await ben.press(shown(), 'throw.rock'), 'throw.paper');
  expectRefusal(await ada.press(shown(), 'button.reveal'), ada, 'throw-before-revealing');
});

test('deleting your data withdraws a first throw, so throwing again can lose', async () => {
  const { harness, ada, ben, shown } = await open('PS');
  await ben.deleteData();
  expect(shown()).toSay('settle.thrown', { names: 'Ada' });
  await harness.pass(2 * MINUTE);
  await ada.press(await ben.press(shown(), 'throw.rock'), 'button.reveal');
  expect(shown()).toSay('settle.loser-for', { name: 'Ben' });
  expect(shown().text).not.toContain('?');
});

test('deleting your data loses a tie-break that you are in, and no other', async () => {
  const { ada, ben, cleo, shown } = await open('RRP');
  await ada.press(shown(), 'button.reveal');
  await cleo.deleteData();
  expect(shown()).toSay('settle.tie-break');
  await ben.deleteData();
  expect(shown()).toSay('settle.left');
  expect(shown()).toSay('settle.loser-for', { name: /\?\?\?/ });
});

test('the ending shows every round, and who was in it', async () => {
  const { ada, ben, shown } = await open('RRP');
  await ada.press(shown(), 'button.reveal');
  await ben.press(await ada.press(shown(), 'throw.paper'), 'throw.rock');
  expect(shown().text).toMatch(/1\\\. 📄 Cleo · 🪨 Ada, Ben\n.*Round 2.*\n.*paper.*: Ada\n.*rock.*: Ben$/);
});

test('ten rounds of twelve long names fit its ending', async () => {
  const harness = await startHarness();
  const people = Array.from({ length: 12 }, (_, index) => harness.member(`${index}${'*'.repeat(30)}`));
  await people[0].run('settle', { for: '*'.repeat(100) });
  for (let round = 0; round < 10; round++) {
    const board = people[0].newest;
    for (const [index, member] of people.entries())
      await member.press(board, Object.values(THROWS)[index % 3]);
    if (round === 0) await people[0].press(board, 'button.reveal');
  }
  expect(people[0].newest).toSay('settle.lots');
  expect(people[0].newest).toSay('settle.round', { round: 10 });
});

test.each(['an outage', 'a deletion'])(
  '%s in a tie-break costs nobody: they are called again',
  async (cause) => {
    const { harness, ada, ben, shown } = await open('RR');
    await ada.press(shown(), 'button.reveal');
    await ada.press(shown(), 'throw.paper');
    harness.expectedRefusals = [10008];
    if (cause === 'an outage') await harness.restart(HOUR);
    else shown().delete();
    await harness.pass(cause === 'an outage' ? SECOND : MINUTE);
    expect(shown().pinged).toEqual(idsOf(ben));
    await harness.pass(50 * SECOND);
    expect(await ben.press(shown(), 'throw.scissors')).toSay('settle.loser-for', { name: 'Ada' });
  },
);

test('a tie-break whose players cannot be reached is left to lots, and the next press shows it', async () => {
  const { harness, ada, shown } = await open('RR');
  await ada.press(shown(), 'button.reveal');
  harness.expectedRefusals = [50001];
  harness.channel.botPermissions = 0n;
  harness.computerThrows('rock paper');
  await harness.pass(MINUTE);
  expect(await ada.press(shown(), 'throw.rock')).toSay('settle.loser-for', { name: 'Ada' });
});

test('nothing that is sent before the reveal depends on a throw', async () => {
  const sent = new Set<string>();
  for (const throws of ['RRR', 'PSR', 'SPP']) {
    const { harness } = await open(throws);
    sent.add(
      JSON.stringify(
        harness.discord.requests.filter(({ method }) => method !== 'GET').map(({ body }) => body),
      ),
    );
  }
  expect(sent.size).toBe(1);
});

test('a thirteenth thrower, a second throw and a wrong Reveal each get a private sentence', async () => {
  const { harness, ada, ben, cleo, shown } = await open('R');
  expectRefusal(await ada.press(shown(), 'button.reveal'), ada, 'too-few-throws');
  expectPrivate(await ada.press(shown(), 'throw.paper'), ada, say('duel.locked', { choice: '🪨 rock' }));
  for (let index = 0; index < 11; index++) await harness.member(`P${index}`).press(shown(), 'throw.paper');
  expectRefusal(await ben.press(shown(), 'throw.rock'), ben, 'settle-full', { limit: 12 });
  expectRefusal(await cleo.press(shown(), 'button.reveal'), cleo, 'not-the-starter', { name: 'Ada' });
  const elsewhere = ben.in(harness.server.addChannel({ name: 'other' }));
  expectRefusal(
    await elsewhere.press(await elsewhere.run('help'), idOf(shown(), 'throw.rock'), UNCHECKED),
    ben,
    'game-gone',
  );
  expect(await ada.press(shown(), 'button.reveal')).toSay('settle.loser-for', { name: 'Ada' });
});

test.each(['@everyone <@&1> **x**\n# y', '*'.repeat(5000)])(
  'what it is for stays text: %#',
  async (typed) => {
    const { ada, ben } = await startHarness();
    const message = await ada.run('settle', { for: typed }, UNCHECKED);
    for (const member of [ada, ben]) await member.press(message, 'throw.rock');
    await ada.press(message, 'button.reveal');
    expect(ada.newest.pinged).toEqual(idsOf(ada, ben));
    expect(ada.newest.text).toContain(plain(typed.slice(0, 99)));
  },
);

test('it needs company and a balanced set, and passes over a default that is not', async () => {
  const harness = await startHarness();
  const [ada, manager] = [harness.ada, harness.manager()];
  await createRules(harness, manager, 'Skewed', {
    throws: 'Ant, Bee, Cat',
    sayings: 'Ant beats Bee\nAnt beats Cat\nBee beats Cat',
  });
  expectRefusal(await ada.run('settle', { rules: 'Skewed' }), ada, 'settle-unbalanced');
  await manager.run('settings', { rules: 'Skewed' });
  expect(idOf(await ada.run('settle'), 'throw.rock')).toBeTruthy();
  expectRefusal(
    await ada.in(harness.discord.addDirectChannel(ada.person)).run('settle'),
    ada,
    'settle-needs-company',
  );
});

test('it is in its players’ exports, outlasts the starter’s deletion, and is gone a day after its end', async () => {
  const { harness, ada, ben, shown } = await open('PRP');
  await ben.run('privacy export');
  expect(JSON.parse(String(ben.newest.attachments[0].data)).settles).toMatchObject([
    { your_throws: '["rock"]', purpose: null },
  ]);
  await ada.deleteData();
  await harness.pass(MINUTE);
  expect(shown()).toSay('settle.loser', { name: 'Ben' });
  expect(shown().text).not.toMatch(/Ada|lunch/);
  await harness.pass(DAY + HOUR);
  expect(harness.query('SELECT 1 FROM settles UNION ALL SELECT 1 FROM settlers')).toEqual([]);
});
