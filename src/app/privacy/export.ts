import { setImmediate as letClicksIn } from 'node:timers/promises';
import { NO_SERVER } from '../../match/game.ts';
import type { Flag, StoredFlag } from '../../store/tables/flags.ts';
import type { App } from '../app.ts';

const ENTRIES_PER_TURN = 200;

/** Everything held on a person, as JSON documents of at most `partSize` bytes each. */
export async function* exportData(
  { store, clock }: App,
  userId: string,
  partSize: number,
): AsyncGenerator<Buffer> {
  const flagged = (flag: Flag): StoredFlag[] => store.flags.all(userId, flag, clock.now());
  const until = (flag: Flag): object[] =>
    flagged(flag).map(({ server, expiresAt }) => ({ server, until: new Date(expiresAt ?? 0).toISOString() }));
  const deletedAt = store.deletions.timeOf(userId);
  const about = {
    userId,
    exportedAt: new Date(clock.now()).toISOString(),
    acceptsChallenges: flagged('no-challenges').length === 0,
    barredIn: flagged('barred').map(({ server }) => server),
    lastDeleted: deletedAt ? new Date(deletedAt).toISOString() : null,
    deletedAfterRatedPlay: until('deleted-rated'),
    deletedAfterPlayingTheReader: until('deleted-reader'),
    deletedAfterTodaysDaily: until('deleted-daily'),
  };
  let sections = new Map<string, string[]>();
  let size = 0;
  let count = 0;
  for (const { id, server } of store.players.everywhere(userId)) {
    for (const [section, row] of store.personalData.entries(id, store.games.progressOf(id, 0))) {
      const line = JSON.stringify(
        section === 'rounds' ? row : { server: server === NO_SERVER ? null : server, ...row },
      );
      size += Buffer.byteLength(line) + 2;
      if (!sections.has(section)) sections.set(section, []);
      sections.get(section)?.push(line);
      // The margin is for the last line and the frame.
      if (size > partSize * 0.9) {
        yield document(about, sections);
        [sections, size] = [new Map(), 0];
      }
      if (++count % ENTRIES_PER_TURN === 0) await letClicksIn();
    }
  }
  if (size > 0 || count === 0) yield document(about, sections);
}

/** One row a line, so that a person can read it. */
function document(about: object, sections: ReadonlyMap<string, readonly string[]>): Buffer {
  const parts = [...sections].map(([name, lines]) => `"${name}": [\n${lines.join(',\n')}\n]`);
  return Buffer.from(`{\n${[`"about": ${JSON.stringify(about)}`, ...parts].join(',\n')}\n}\n`);
}
