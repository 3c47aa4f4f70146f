import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { SeededRandom } from '../reader/seeded-random.ts';
import { Crowd } from './crowd.ts';
import { type Host, until } from './host.ts';
import type { History } from './ledger.ts';
import { compareWithShown } from './ledger.ts';

const TABLES_OF_EACH_KIND = 8;
const LONGEST_LIFE_MS = 400;
/** After every so many kills under load, the restart is killed too. */
const START_UPS_APART = 10;

export interface KillReport {
  readonly killsUnderLoad: number;
  readonly killsInStartUp: number;
  readonly actsCutOff: number;
  readonly drawings: number;
  readonly roundsShown: number;
  readonly endingsShown: number;
  readonly savedButUnanswered: number;
}

export async function killRepeatedly(host: Host, kills: number, seed: number): Promise<KillReport> {
  const moments = new SeededRandom(seed);
  const crowd = new Crowd(host, seed + 1, 10);
  for (let table = 0; table < TABLES_OF_EACH_KIND; table++) {
    crowd.addSoloist({ n: 5, computer: 'random' });
    crowd.addSoloist({ n: 5, computer: 'reader' });
    crowd.addDuellists(table % 2 ? { n: 3, seconds: 600 } : { n: 3 });
  }
  let killsInStartUp = 0;
  for (let kill = 0; kill < kills; kill++) {
    const launchedAt = performance.now();
    const run = await host.start();
    const startUpMs = performance.now() - launchedAt;
    const before = crowd.acts.length;
    const stop = crowd.play();
    await until('the load is on', () => crowd.acts.length - before > 8 * TABLES_OF_EACH_KIND);
    await sleep(moments.below(LONGEST_LIFE_MS));
    assert(run.isAlive, `The bot died by itself. ${run.stderr}`);
    await Promise.all([run.end('SIGKILL'), stop()]);
    assert.doesNotMatch(run.log, /"level":"error"/);
    if (kill % START_UPS_APART > 0) continue;
    const restart = host.launch();
    // Most of a start-up goes on loading code; the database is opened late.
    await sleep(startUpMs * (0.7 + 0.3 * moments.fraction()));
    await restart.end('SIGKILL');
    killsInStartUp++;
  }
  await host.check();
  const { histories, drawings, roundsShown, endingsShown } = compareWithShown(host, crowd);
  return {
    killsUnderLoad: kills,
    killsInStartUp,
    actsCutOff: crowd.acts.filter(({ unanswered }) => unanswered).length,
    drawings,
    roundsShown,
    endingsShown,
    savedButUnanswered: histories.flatMap((history) => pressedAgainInVain(history, crowd)).length,
  };
}

/** Solo rounds that hold an earlier throw than the last one pressed: the kill fell between commit and answer. */
function pressedAgainInVain({ game, rounds }: History, crowd: Crowd): History['rounds'] {
  return rounds.filter(
    ({ number, throws }) =>
      game.kind === 'solo' &&
      crowd.throws.get(`${game.id} ${number} ${game.player.name}`)?.at(-1) !== throws[0],
  );
}
