import { expect, test } from 'vitest';
import { labels, startHarness } from '../support/harness.ts';

test.each([
  ['@everyone', '\\@everyone'],
  ['<@&123456789012345678>', '\\<\\@&123456789012345678\\>'],
  ['`tick`', '\\`tick\\`'],
  ['**bold', '\\*\\*bold'],
  ['[a](https://a.example)', '\\[a\\](https\\:\\/\\/a.example)'],
  ['# big', '\\# big'],
  ['-# small', '\\-\\# small'],
  ['1. first', '1\\. first'],
  ['\u202eadA', 'adA'],
  ['שרה', '\u2068שרה\u2069'],
  ['漢'.repeat(32), '漢'.repeat(32)],
])('the name %s stays text and pings nobody', async (name, shown) => {
  const harness = await startHarness();
  const member = harness.member(name);
  const board = await harness.playRounds(member, 'W');
  expect(board.text).toContain(`**${shown} 1 – 0 Computer**`);
  expect(await member.read('stats', { public: true })).toContain(`Stats for ${shown}\n`);
  expect(await member.read('leaderboard')).toContain(`**1\\. ${shown}**`);
  expect((await harness.ada.press(board, 'Rock')).text).toContain(`belongs to ${shown}.`);
  expect(harness.channel.messages().flatMap(({ pinged }) => pinged)).toEqual([]);
});

test('the game can be played without emoji or colour', async () => {
  const harness = await startHarness();
  harness.computerThrows('lizard', 'lizard-spock');
  const board = await harness.ada.run('best-of', { n: 1, rules: 'lizard-spock' });
  expect(labels(board)).toEqual(['Rock', 'Paper', 'Scissors', 'Lizard', 'Spock', 'Rules', 'Resign']);
  await harness.ada.press(board, 'Spock');
  const words = board.text.replace(/\p{Extended_Pictographic}\ufe0f? /gu, '');
  expect(words).toContain(
    'Ada threw Spock, Computer threw lizard.\nLizard poisons Spock. Computer wins the round.',
  );
  expect(words).toContain('The computer is the better player.');
});

test('/help says how to check a seal', async () => {
  const { ada } = await startHarness();
  expect(await ada.read('help')).toMatch(/\/play[\s\S]*printf %s .* \| sha256sum/);
});
