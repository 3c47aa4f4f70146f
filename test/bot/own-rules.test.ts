import { describe, expect, test } from 'vitest';
import { LEADERBOARDS } from '../../src/app/records/leaderboard.ts';
import { buttonKeys, expectRefusal, label, say } from '../support/catalogue.ts';
import { expectPrivate, startHarness, UNCHECKED } from '../support/harness.ts';
import { circle, createRules, PIRATES, submitRules } from '../support/own-rules.ts';
import {
  hashesOfOpenings,
  lastRoundOn,
  placesOn,
  ratingChangesOn,
  roundsPlayedOn,
  sealOn,
  statsOn,
} from '../support/reading.ts';
import { Hosted } from '../support/tournament.ts';

const beats = (winner: string, losers: string) => say('rules.beats-all', { winner, losers });

test('a saved set is shown with its sayings', async () => {
  const harness = await startHarness();
  const saved = await createRules(harness, harness.manager(), 'High Seas', PIRATES);
  expect(saved).toSay('rules.created');
  expect(saved.text).toContain('Knight blocks Sly Ninja.');
});

describe('after a restart, a saved set', () => {
  const rules = 'high seas';

  async function withHighSeas() {
    const harness = await startHarness();
    await createRules(harness, harness.manager(), 'High Seas', PIRATES);
    await harness.restart();
    return harness;
  }

  test('is suggested in its server', async () => {
    const { ada } = await withHighSeas();
    expect(await ada.suggestions('play', 'rules', 'sea')).toEqual(['High Seas']);
  });

  test('is unknown in another server', async () => {
    const { ada, discord } = await withHighSeas();
    const abroad = ada.in(discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    expectRefusal(await abroad.run('play', { rules: 'High Seas' }), ada, 'unknown-rules');
  });

  test('takes a typed throw against the reader, whose seal opens', async () => {
    const { ada } = await withHighSeas();
    const board = await ada.run('play', { rules, computer: 'reader' });
    const seal = sealOn(board);
    expect(lastRoundOn(await ada.run('throw', { choice: 'sly' }))?.throws[0]).toBe('Sly Ninja');
    expect(hashesOfOpenings(await ada.press(board, 'button.proof'))).toEqual([seal]);
  });

  test('plays a rated duel', async () => {
    const harness = await withHighSeas();
    const { ada, ben } = harness;
    const duel = await ben.press(
      await ada.press(await harness.duel(ada, ben, { n: 1, rules }), 'Pirate'),
      'Knight',
    );
    expect(lastRoundOn(duel)).toMatchObject({ saying: 'Pirate outguns Knight.', winner: 'Ada' });
    expect(ratingChangesOn(duel)).toHaveLength(2);
  });

  test('plays a tournament', async () => {
    const { message } = await Hosted.start(await withHighSeas(), 2, { rules, format: 'last-standing' });
    expect(buttonKeys(message)).toContain('Sly Ninja');
  });
});

describe('a refused set', () => {
  const sayings = `${PIRATES.sayings}\nKnight outwits Pirate`;

  async function refused() {
    const harness = await startHarness();
    const manager = harness.manager();
    return {
      harness,
      manager,
      refusal: await createRules(harness, manager, 'High Seas', { ...PIRATES, sayings }),
    };
  }

  test('names the line, and the throws that were read', async () => {
    const { manager, refusal } = await refused();
    expectRefusal(refusal, manager, 'rules.contradiction', { line: 4, typed: 'Knight outwits Pirate' });
    expect(refusal).toSay('rules.read', {
      names: ['Pirate', 'Knight', 'Sly Ninja'].join(say('list.separator')),
    });
  });

  test('comes back in the form, also after a restart', async () => {
    const { harness, manager, refusal } = await refused();
    await harness.restart();
    const form = await harness.discord.press(manager.person, refusal, label('button.edit'));
    expect(JSON.stringify(form.modal)).toContain(JSON.stringify(sayings));
  });

  test('is saved under its title once corrected, and the form is blank again', async () => {
    const { harness, manager, refusal } = await refused();
    const form = await harness.discord.press(manager.person, refusal, label('button.edit'));
    const preview = await harness.answer(harness.discord.submit(manager.person, form, PIRATES));
    const saved = await manager.press(preview, 'button.save');
    expect(saved).toSay('rules.created');
    expect(saved.text).toContain('High Seas');
    const blank = await harness.discord.run(manager.person, harness.channel, 'rules create');
    expect(JSON.stringify(blank.modal)).not.toContain('"value"');
  });
});

describe('the preview', () => {
  const PETS = {
    throws: 'Cat, Dog, Flea',
    sayings: 'Cat loses to Dog\nDog is bitten by Flea\nCat scares Flea',
  };
  const ODD = { ...PETS, sayings: 'Cat frets over Dog\nDog frets over Flea\nFlea frets over Cat' };

  test('says who beats whom in the bot’s words, and offers to save, swap or edit', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const preview = await submitRules(harness, manager, 'Pets', PETS);
    for (const sentence of [beats('Cat', 'Flea'), beats('Dog', 'Cat'), beats('Flea', 'Dog')])
      expectPrivate(preview, manager, sentence);
    expect(buttonKeys(preview)).toEqual(['button.save', 'button.swap', 'button.edit']);
  });

  test('stores no set before Save, which works after a restart', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const preview = await submitRules(harness, manager, 'Pets', PETS);
    expect(harness.query('SELECT * FROM rule_sets')).toEqual([]);
    await harness.restart();
    await manager.press(preview, 'button.save');
    const duel = await harness.ada.press(
      await harness.duel(harness.ada, harness.ben, { n: 1, rules: 'Pets' }),
      'Cat',
    );
    expect(lastRoundOn(await harness.ben.press(duel, 'Dog'))).toMatchObject({
      saying: 'Cat loses to Dog.',
      winner: 'Ben',
    });
  });

  test('swaps every winner, which an edit then keeps', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const preview = await submitRules(harness, manager, 'Pets', ODD);
    expect(preview.text).toContain(beats('Cat', 'Dog'));
    expect((await manager.press(preview, 'button.swap')).text).toContain(beats('Dog', 'Cat'));
    await manager.press(preview, 'button.save');
    const form = await harness.discord.run(manager.person, harness.channel, 'rules create', {
      rules: 'Pets',
    });
    expect((await harness.answer(harness.discord.submit(manager.person, form, {}))).text).toContain(
      beats('Dog', 'Cat'),
    );
  });

  test('saves only what it showed', async () => {
    const harness = await startHarness();
    const manager = harness.manager();
    const first = await submitRules(harness, manager, 'Pets', PETS);
    await submitRules(harness, manager, 'Pets', ODD);
    expectRefusal(await manager.press(first, 'button.save'), manager, 'rules-preview-old');
    expect(harness.query('SELECT * FROM rule_sets')).toEqual([]);
  });

  test('makes the balanced circle of an odd number of throws with no sayings', async () => {
    const harness = await startHarness();
    const saved = await createRules(harness, harness.manager(), 'Five', {
      throws: 'A1\nB2\nC3\nD4\nE5',
      sayings: '',
    });
    for (const loser of ['A1', 'B2']) expect(saved).toSay('rules.beats', { winner: 'C3', loser });
    expect(saved).not.toSay('rules.unbalanced');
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
  await harness.ada.deleteData();
  expect(harness.query('SELECT is_retired FROM rule_sets')).toEqual([{ is_retired: 0 }]);
});

describe('an unbalanced set', () => {
  const UNFAIR = {
    throws: 'King, Knight, Pawn',
    sayings: 'King rules Knight\nKing rules Pawn\nKnight takes Pawn',
  };

  test('says so when it is saved', async () => {
    const harness = await startHarness();
    const saved = await createRules(harness, harness.manager(), 'Unfair', UNFAIR);
    expect(saved).toSay('rules.beats-nothing');
    expect(saved).toSay('rules.unbalanced');
  });

  test('is tallied, and counts on no leaderboard', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    await createRules(harness, harness.manager(), 'Unfair', UNFAIR);
    for (const computer of ['random', 'reader'])
      await ada.press(await ada.run('play', { rules: 'Unfair', computer }), 'King');
    const duel = await ada.press(await harness.duel(ada, ben, { n: 1, rules: 'Unfair' }), 'King');
    expect(await ben.press(duel, 'Pawn')).toSay('rated-status.unbalanced');
    expect(statsOn(await ada.run('stats')).people?.matches.won).toBe(1);
    for (const board of LEADERBOARDS) expect(placesOn(await ada.run('leaderboard', { board }))).toEqual([]);
  });
});

describe('a server’s default set, with a game in progress', () => {
  async function replaced() {
    const harness = await startHarness();
    const manager = harness.manager();
    await createRules(harness, manager, 'High Seas', PIRATES);
    await manager.run('settings', { rules: 'High Seas' });
    const board = await harness.ada.press(await harness.ada.run('play', { rounds: 2 }), 'Pirate');
    const form = await harness.discord.run(manager.person, harness.channel, 'rules create', {
      rules: 'High Seas',
    });
    const preview = await harness.answer(
      harness.discord.submit(manager.person, form, circle(['Shark', 'Squid', 'Whale'])),
    );
    return { harness, manager, board, form, saved: await manager.press(preview, 'button.save') };
  }

  async function deleted() {
    const { harness, manager, board } = await replaced();
    await manager.press(await manager.run('rules delete', { rules: 'HIGH SEAS' }), 'button.delete-rules');
    await harness.restart();
    return { ada: harness.ada, cleo: harness.cleo, board };
  }

  test('is edited in a form that holds its sayings', async () => {
    const { form } = await replaced();
    expect(JSON.stringify(form.modal)).toContain(JSON.stringify(PIRATES.sayings));
  });

  test('once replaced, gives new games the new throws', async () => {
    const { harness, saved } = await replaced();
    expect(saved).toSay('rules.replaced');
    expect(buttonKeys(await harness.ben.run('play'))).toContain('Shark');
  });

  test('once deleted, gives way to the classic set', async () => {
    const { cleo } = await deleted();
    expect(buttonKeys(await cleo.run('play'))).toContain('throw.rock');
  });

  test('once replaced and deleted, still serves that game and its history', async () => {
    const { ada, board } = await deleted();
    expect(lastRoundOn(await ada.press(board, 'Knight'))?.throws[0]).toBe('Knight');
    expect(statsOn(await ada.run('stats')).mix).toMatchObject({ Pirate: 50 });
  });

  test('once deleted, allows no rematch', async () => {
    const { ada, board } = await deleted();
    expectRefusal(await ada.press(await ada.press(board, 'Knight'), 'button.rematch'), ada, 'rules-deleted');
  });
});

test('a built-in set can be neither replaced nor deleted', async () => {
  const harness = await startHarness();
  const manager = harness.manager();
  expectRefusal(await createRules(harness, manager, 'Classic', PIRATES), manager, 'rules.title-taken');
  expectRefusal(await manager.run('rules delete', { rules: 'classic' }), manager, 'rules-built-in');
});

describe('a server with 25 sets of long titles', () => {
  async function fullServer() {
    const harness = await startHarness();
    const manager = harness.manager();
    for (let set = 1; set <= 25; set++) {
      await createRules(harness, manager, `${'*'.repeat(56)}${set}`, PIRATES);
      harness.clock.time += 1000;
    }
    return { harness, manager, ada: harness.ada };
  }

  test('saves no more', async () => {
    const { harness, manager } = await fullServer();
    expectRefusal(await createRules(harness, manager, 'One more', PIRATES), manager, 'rules.too-many-sets', {
      limit: 25,
    });
  });

  test('lists no more of them than Discord takes', async () => {
    const { ada } = await fullServer();
    expect(await ada.suggestions('play', 'rules', '')).toHaveLength(25);
    expectRefusal(await ada.run('play', { rules: 'nothing' }), ada, 'unknown-rules');
  });
});

test('only managers write, edit or delete sets', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const manager = harness.manager();
  await createRules(harness, manager, 'High Seas', PIRATES);
  const refusal = await createRules(harness, manager, 'Classic', PIRATES);
  expectRefusal(await ada.run('rules create'), ada, 'needs-manage-server');
  expectRefusal(await ada.run('rules delete', { rules: 'High Seas' }), ada, 'needs-manage-server');
  expectRefusal(await ada.press(refusal, 'button.edit', UNCHECKED), ada, 'needs-manage-server');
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
  expect(roundsPlayedOn(board)).toBe(2);
});

test('own sets cannot be used to refresh the reader’s memory, and count nothing on its leaderboard', async () => {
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
  expect(placesOn(await ada.run('leaderboard', { board: 'reader' }))).toMatchObject([{ rounds: 1 }]);
});

test('a rematch does not carry an own set out of its server', async () => {
  const harness = await startHarness();
  await createRules(harness, harness.manager(), 'High Seas', PIRATES);
  const board = await harness.ada.press(
    await harness.ada.run('play', { rules: 'High Seas', rounds: 1 }),
    'Pirate',
  );
  harness.server.removeBot();
  expectRefusal(await harness.ada.press(board, 'button.rematch'), harness.ada, 'rules-deleted');
});
