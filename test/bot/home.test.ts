import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/app/process/clock.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { playDaily, scoring } from '../support/daily.ts';
import { FRIDAY, openClub, stamp } from '../support/game-night.ts';
import { buttonIds, startHarness } from '../support/harness.ts';

describe('/help', () => {
  test('leads with the duels in which it is your throw, and opens the first', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    const waiting = await harness.drawnDuel(ben, ada);
    await ada.press(await harness.timedDuel(cleo, ada), 'throw.rock');
    await ada.run('play', { open: true });
    const home = await ada.run('help');
    expect(home.text.split('\n')[1]).toBe(
      `⚔️ It is your throw against **Ben**. Time is up ${stamp(harness.clock.time + DAY, 'R')}.`,
    );
    expect(home.text.match(/⚔️/g)).toHaveLength(1);
    expect(buttonIds(await ada.press(home, 'button.throw')).slice(1)).toEqual(buttonIds(waiting));

    for (const name of ['@everyone', 'Eve', 'Fay', 'Gus']) await harness.duel(harness.member(name), ada);
    expect(await ada.run('help')).toSay('home.more-duels', { count: 3 });
  });

  test('has today’s daily, how far it has come, and then its score, and starts none', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    expect(await ada.run('help')).toSay('home.daily-new');
    expect(harness.query('SELECT 1 FROM players')).toEqual([]);
    await playDaily(harness, ada, 'WW');
    expect(await ada.run('help')).toSay('home.daily-open', { round: 3 });
    await playDaily(harness, ada, scoring(5).slice(0, 28));
    const played = await ada.run('help');
    expect(played.text).toContain('you scored +7');
    expect(buttonKeys(played)).not.toContain('button.daily');
    expect(await ada.press(played, 'button.your-daily')).toSay('daily.used');
    await harness.pass(DAY);
    expect(await ada.run('help')).toSay('home.daily-new');
  });

  test('has the next night, which takes the place of setting one up', async () => {
    const { owner } = await openClub();
    expect(buttonKeys(await owner.run('help'))).toContain('button.set-up-night');
    await owner.schedule({ starts: 'friday 20:00' });
    const home = await owner.run('help');
    expect(home).toSay('night.next', { time: stamp(FRIDAY, 'F') });
    expect(buttonKeys(home)).not.toContain('button.set-up-night');
  });

  test('shows nothing of that in public', async () => {
    const { ada, ben } = await startHarness();
    await ben.run('play', { opponent: ada.person });
    expect((await ada.run('help', { public: true })).text).not.toMatch(/Ben|📅/);
  });
});

test('an ending leads on to the daily, until its players have had it', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const endings = async () => [
    await ada.press(await harness.playRounds(ada, 'W'), 'button.finish'),
    await harness.beat(ada, ben),
  ];
  const leads = async () => (await endings()).map((board) => buttonKeys(board).includes('button.daily'));
  expect(await leads()).toEqual([true, true]);
  await playDaily(harness, ada, scoring(1));
  expect(await leads()).toEqual([false, true]);
  await playDaily(harness, ben, scoring(1));
  expect(await leads()).toEqual([false, false]);
});

test.each(['button.solo', 'button.challenge'])(
  '%s on a panel brings up what has not been begun',
  async (button) => {
    const { ada, ben, channel } = await startHarness();
    const panel = await ben.run('help', { public: true });
    const answers = await Promise.all([ada.press(panel, button), ada.press(panel, button)]);
    const [board, again] = [null, ada.person].map((who) => answers.find(({ onlyFor }) => onlyFor === who));
    expect(again).toSay('resume.unbegun');
    expect(buttonIds(again)).toEqual(buttonIds(board));
    expect(channel.messages()).toEqual([panel, board]);
    await (button === 'button.solo' ? ada : ben).press(board, 'throw.rock');
    expect((await ada.press(panel, button)).onlyFor).toBeNull();
  },
);

test('Play on a panel leads /throw back from the daily, and follows changed settings', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const panel = await ada.run('help', { public: true });
  await ada.press(panel, 'button.solo');
  await ada.run('daily');
  await ada.press(panel, 'button.solo');
  expect(buttonKeys(await ada.run('throw', { choice: 'rock' }))).toContain('button.finish');
  await ada.press(panel, 'button.solo');
  await harness.manager().run('settings', { rules: 'elements' });
  expect(buttonKeys(await ada.press(panel, 'button.solo'))).toContain('throw.fire');
});
