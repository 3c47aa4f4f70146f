import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createApp, enrol } from '../../src/app/app.ts';
import { advance } from '../../src/app/games/advance.ts';
import { loadGame } from '../../src/app/games/load.ts';
import { createDuel } from '../../src/app/games/new-duel.ts';
import { createSolo } from '../../src/app/games/start.ts';
import { repair } from '../../src/app/jobs/repair.ts';
import { deletePerson, finishDeleting } from '../../src/app/privacy/delete.ts';
import { recountAll } from '../../src/app/records/check.ts';
import { voidPair } from '../../src/app/referee/voids.ts';
import { createLog } from '../../src/log.ts';
import { newMatch, roundInPlay } from '../../src/match/match.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { openStore } from '../../src/store/store.ts';
import { ManualClock } from '../support/manual-clock.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

const [ADA, BEN, CLEO] = ['Ada', 'Ben', 'Cleo'].map((name) => ({
  userId: name,
  name,
  username: name.toLowerCase(),
  server: 'home',
  channel: 'games',
  isAlone: false,
}));

/** Ada has played 12,000 rounds by turns in three open runs, and 450 duels with Ben, over two months. */
async function longHistory() {
  const store = openStore(join(scratchFolder(), 'long.db'));
  onTestFinished(store.close);
  const clock = new ManualClock();
  const app = createApp(store, clock, new ScriptedRandom(), createLog('error'));
  const move = (id: number, seat: 0 | 1, choice: string) => {
    const game = loadGame(app, id);
    advance(app, game, { kind: 'throw', seat, round: roundInPlay(game.match), choice });
  };
  const openRun = (actor = ADA) =>
    createSolo(app, actor, { rules: CLASSIC, length: { kind: 'open' }, computer: 'random', isPrivate: true })
      .id;
  const duel = (other: typeof BEN) => {
    const match = { ...newMatch('duel', CLASSIC, { kind: 'best-of', count: 1 }), isAccepted: true };
    const [player, opponent] = [enrol(app, 'home', ADA), enrol(app, 'home', other)];
    const { id } = createDuel(app, ADA, { player, opponent, match, seconds: 60 });
    move(id, 0, 'paper');
    move(id, 1, 'rock');
  };
  const runs = await store.write(() => [openRun(), openRun(), openRun()]);
  await store.write(() => {
    for (let round = 0; round < 12_000; round++) {
      clock.time += 200_000;
      move(runs[app.random.below(3)], 0, 'rock');
      if (round < 900 && round % 2) duel(BEN);
    }
  });
  return { app, store, clock, runs, move, openRun, duel };
}

test('a void of many duels is recounted in steps, and misses nothing that is played meanwhile', async () => {
  const { app, store, clock, runs, move, duel } = await longHistory();
  const ruling = await voidPair(app, CLEO, [ADA, BEN], 0);
  let isDone = false;
  const repairing = repair(app, 'home').finally(() => {
    isDone = true;
  });
  let turns = 0;
  for (; !isDone; turns++) {
    clock.time += 20_000;
    await store.write(() => (turns % 4 ? move(runs[turns % 3], 0, 'paper') : duel(CLEO)));
  }
  expect(await repairing).toBe(true);
  expect(turns).toBeGreaterThan(12);
  expect(app.store.rulings.get(ruling).count).toBe(450);
  expect(store.tallies.get(1, 'all', 'versus:2')).toEqual({ won: 0, lost: 0, drawn: 0 });
  expect([store.repairs.servers(), recountAll(store).problems]).toEqual([[], []]);
});

test('a manager who keeps voiding does not hold up a stranger’s deletion', async () => {
  const { app, store, openRun, move } = await longHistory();
  await store.write(() => move(openRun({ ...CLEO, server: 'abroad' }), 0, 'rock'));
  let isDeleted = false;
  const voiding = (async () => {
    while (!isDeleted) {
      await store.write(() => store.repairs.queueRecount(1));
      void repair(app, 'home');
      await nextTurn();
    }
  })();
  await deletePerson(app, CLEO.userId, () => {});
  await finishDeleting(app);
  expect([store.erasure.pending(), store.scrub.next(), store.repairs.servers()]).toEqual([
    [],
    undefined,
    ['home'],
  ]);
  isDeleted = true;
  await voiding;
  await app.tasks.finished();
});
