import { describe, expect, test } from 'vitest';
import { expectPrivate, labels, startHarness, UNCHECKED } from '../support/harness.ts';
import { circle, createRules, PIRATES, submitRules } from '../support/own-rules.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { Hosted } from '../support/tournament.ts';

test('a set is suggested in its server, and plays solo, typed, against the reader, in duels and in events', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  expect((await createRules(harness, harness.manager(), 'High Seas', PIRATES)).text).toMatch(
    /Saved[\s\S]*Knight blocks Sly Ninja\./,
  );
  await harness.restart();
  expect(await ada.suggestions('play', 'rules', 'sea')).toEqual(['High Seas']);
  const abroad = ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
  expect(await abroad.read('play', { rules: 'High Seas' })).toContain('no rule set');

  const rules = 'high seas';
  const board = await ada.run('play', { rules, computer: 'reader' });
  const seal = sealOn(board.text);
  expect(await ada.read('throw', { choice: 'sly' })).toContain('Ada threw Sly Ninja');
  expect(hashesOfOpenings(board.text)).toEqual([seal]);
  const duel = await ada.press(await harness.duel(ada, ben, { n: 1, rules }), 'Pirate');
  expect((await ben.press(duel, 'Knight')).text).toMatch(/Pirate outguns Knight\. Ada wins[\s\S]*Ratings/);
  expect(labels((await Hosted.start(harness, 2, { rules, format: 'last-standing' })).message)).toContain(
    'Sly Ninja',
  );
});

test('a refused set names the line, and comes back in the form, also after a restart', async () => {
  const harness = await startHarness();
  const manager = harness.manager();
  const sayings = `${PIRATES.sayings}\nKnight outwits Pirate`;
  const refusal = await createRules(harness, manager, 'High Seas', { ...PIRATES, sayings });
  expectPrivate(refusal, manager, /Line 4.*Knight outwits Pirate[\s\S]*Pirate, Knight, Sly Ninja/);
  await harness.restart();
  const form = await harness.discord.press(manager.person, refusal, 'Edit');
  expect(JSON.stringify(form.modal)).toContain(JSON.stringify(sayings));
  const preview = await harness.answer(harness.discord.submit(manager.person, form, PIRATES));
  expect((await manager.press(preview, 'Save')).text).toMatch(/Saved[\s\S]*High Seas/);
  const blank = await harness.discord.run(manager.person, harness.channel, 'rules create');
  expect(JSON.stringify(blank.modal)).not.toContain('"value"');
});

describe('the preview', () => {
  const PETS = {
    throws: 'Cat, Dog, Flea',
    sayings: 'Cat loses to Dog\nDog is bitten by Flea\nCat scares Flea',
  };
  const ODD = { ...PETS, sayings: 'Cat frets over Dog\nDog frets over Flea\nFlea frets over Cat' };

  test('says who beats whom in the bot’s words, and no set is stored before Save', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const preview = await submitRules(harness, manager, 'Pets', PETS);
    expectPrivate(preview, manager, /Cat beats Flea\.[\s\S]*Dog beats Cat\.[\s\S]*Flea beats Dog\./);
    expect(labels(preview)).toEqual(['Save', 'Swap winners', 'Edit']);
    expect(harness.query('SELECT * FROM rule_sets')).toEqual([]);
    await harness.restart();
    await manager.press(preview, 'Save');
    const duel = await harness.ada.press(
      await harness.duel(harness.ada, harness.ben, { n: 1, rules: 'Pets' }),
      'Cat',
    );
    expect((await harness.ben.press(duel, 'Dog')).text).toContain('Cat loses to Dog. Ben wins');
  });

  test('swaps every winner, which an edit then keeps', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const preview = await submitRules(harness, manager, 'Pets', ODD);
    expect(preview.text).toContain('Cat beats Dog.');
    expect((await manager.press(preview, 'Swap winners')).text).toContain('Dog beats Cat.');
    await manager.press(preview, 'Save');
    const form = await harness.discord.run(manager.person, harness.channel, 'rules create', {
      rules: 'Pets',
    });
    expect((await harness.answer(harness.discord.submit(manager.person, form, {}))).text).toContain(
      'Dog beats Cat.',
    );
  });

  test('saves only what it showed', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const first = await submitRules(harness, manager, 'Pets', PETS);
    await submitRules(harness, manager, 'Pets', ODD);
    expectPrivate(await manager.press(first, 'Save'), manager, 'out of date');
    expect(harness.query('SELECT * FROM rule_sets')).toEqual([]);
  });

  test('makes the balanced circle of an odd number of throws with no sayings', async () => {
    const harness = await startHarness();
    const saved = await createRules(harness, harness.manager(), 'Five', {
      throws: 'A1\nB2\nC3\nD4\nE5',
      sayings: '',
    });
    expect(saved.text).toContain('C3 beats A1. C3 beats B2.');
    expect(saved.text).not.toContain('no leaderboard');
  });
});

test('a replaced set is kept only if something refers to it', async () => {
  const harness = await startHarness();
  const manager = harness.manager();
  for (let version = 0; version < 5; version++) {
    await createRules(harness, manager, 'High Seas', PIRATES);
    if (version === 1) await harness.ada.run('throw', { choice: '1', rules: 'High Seas' });
  }
  expect(harness.query('SELECT is_retired FROM rule_sets ORDER BY rowid')).toEqual([
    { is_retired: 1 },
    { is_retired: 0 },
  ]);
  await harness.ada.press(await harness.ada.run('privacy delete'), 'Delete my data');
  expect(harness.query('SELECT is_retired FROM rule_sets')).toEqual([{ is_retired: 0 }]);
});

test('an unbalanced set says so, is tallied, and counts on no board', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const made = await createRules(harness, harness.manager(), 'Unfair', {
    throws: 'King, Knight, Pawn',
    sayings: 'King rules Knight\nKing rules Pawn\nKnight takes Pawn',
  });
  expect(made.text).toMatch(/Beats nothing[\s\S]*counts on no leaderboard/);
  for (const computer of ['random', 'reader'])
    await ada.press(await ada.run('play', { rules: 'Unfair', computer }), 'King');
  const duel = await ada.press(await harness.duel(ada, ben, { n: 1, rules: 'Unfair' }), 'King');
  expect((await ben.press(duel, 'Pawn')).text).toContain('Unrated: some throws');
  expect(await ada.read('stats')).toContain('Matches: 1 won');
  for (const board of ['wins', 'streak', 'rating', 'reader'])
    expect(await ada.read('leaderboard', { board })).toContain('Nobody');
});

test('replacing or deleting a set changes no game in progress and no history', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const manager = harness.manager();
  await createRules(harness, manager, 'High Seas', PIRATES);
  await manager.run('settings', { rules: 'High Seas' });
  const board = await ada.press(await ada.run('play', { rounds: 2 }), 'Pirate');

  const form = await harness.discord.run(manager.person, harness.channel, 'rules create', {
    rules: 'High Seas',
  });
  expect(JSON.stringify(form.modal)).toContain(JSON.stringify(PIRATES.sayings));
  const preview = await harness.answer(
    harness.discord.submit(manager.person, form, circle(['Shark', 'Squid', 'Whale'])),
  );
  expect((await manager.press(preview, 'Save')).text).toContain('in place of');
  expect(labels(await harness.ben.run('play'))).toContain('Shark');
  await manager.run('rules delete', { rules: 'HIGH SEAS' });
  await harness.restart();

  expect(labels(await harness.cleo.run('play'))).toContain('Rock');
  expect((await ada.press(board, 'Knight')).text).toContain('Ada threw 🐴 Knight');
  expect(await ada.read('stats')).toMatch(/Pirate\s50%/);
  expectPrivate(await ada.press(board, 'Rematch'), ada, 'has been deleted');
});

test('only managers write sets, 25 at most, and built-in ones stay', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const manager = harness.manager();
  expect((await createRules(harness, manager, 'Classic', PIRATES)).text).toContain('built-in');
  expect(await manager.read('rules delete', { rules: 'classic' })).toContain('built in');
  for (let set = 1; set <= 25; set++) {
    await createRules(harness, manager, `${'*'.repeat(56)}${set}`, PIRATES);
    harness.clock.time += 1000;
  }
  const refusal = await createRules(harness, manager, 'One more', PIRATES);
  expect(refusal.text).toContain('already has 25');
  expect(await ada.suggestions('play', 'rules', '')).toHaveLength(25);
  expect(await ada.read('play', { rules: 'nothing' })).toContain('no rule set');
  expectPrivate(await ada.run('rules create'), ada, 'Manage Server');
  expectPrivate(await ada.run('rules delete', { rules: '1' }), ada, 'Manage Server');
  expectPrivate(await ada.press(refusal, 'Edit', UNCHECKED), ada, 'Manage Server');
});

test('a board that Discord rejects for a word or an emoji is played by numbers', async () => {
  const harness = await startHarness();
  harness.expectsErrors = true;
  await createRules(harness, harness.manager(), 'High Seas', PIRATES);
  harness.discord.inject({
    when: ({ body }) => JSON.stringify(body ?? '').includes('Pirate'),
    times: Infinity,
    fail: { status: 400, code: 50035 },
  });
  const board = await harness.ada.press(await harness.ada.run('play', { rules: 'High Seas' }), '#2');
  await harness.ada.run('throw', { choice: 'knight' });
  expect(board.text).toContain('2 played');
});

test('own sets cannot be used to refresh the reader’s memory, and count nothing on its board', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const manager = harness.manager();
  const titles = ['One', 'Two', 'Three', 'Four', 'Five', 'Six'];
  for (const title of titles) await createRules(harness, manager, title, PIRATES);
  for (const rules of ['classic', ...titles]) {
    await ada.run('play', { rules, computer: 'reader', rounds: 1 });
    await ada.run('throw', { choice: '1' });
  }
  const remembered = harness
    .query<{ rules: string }>('SELECT rules FROM reader_memories')
    .map(({ rules }) => rules);
  expect([remembered.length, remembered.includes('classic')]).toEqual([4, true]);
  expect(await ada.read('leaderboard', { board: 'reader' })).toContain('· 1 round');
});

test('a rematch does not carry an own set out of its server', async () => {
  const harness = await startHarness();
  await createRules(harness, harness.manager(), 'High Seas', PIRATES);
  const board = await harness.ada.press(
    await harness.ada.run('play', { rules: 'High Seas', rounds: 1 }),
    'Pirate',
  );
  harness.server.removeBot();
  expectPrivate(await harness.ada.press(board, 'Rematch'), harness.ada, 'has been deleted');
});
