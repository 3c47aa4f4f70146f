import assert from 'node:assert/strict';
import { MINUTE } from '../../../src/app/process/clock.ts';
import type { MakeCheck } from './check.ts';

/** What Discord may say to a sound request: that something is gone, closed or used up. */
const SOUND = [10003, 10004, 10007, 10008, 10011, 40094, 50001, 50013, 50083, 60003, 160005];
/** Only after an answer was lost or never given. */
const SOUND_IN_OUTAGE = [10015, 40060];
const TOWARDS_BAN = { statuses: [401, 403, 429], most: 20, within: 10 * MINUTE };

/** No request is malformed, no error is logged, everyone is answered, and nobody earns the bot a ban. */
export const checkRequests: MakeCheck = (scene) => {
  const refusedAt = new Map<string, number[]>();
  return {
    afterStep({ act, answer, refusals }) {
      assert.deepEqual(scene.host.errors, [], `An error was logged: ${scene.host.errors[0]}`);
      assert(!answer?.unanswered || scene.isInOutage, 'An interaction was not answered.');
      for (const { code, status, method, path, detail } of refusals) {
        const isSound =
          SOUND.includes(code) ||
          (SOUND_IN_OUTAGE.includes(code) && scene.hadOutage(scene.now - 15 * MINUTE, scene.now));
        assert(isSound, `Discord refused ${method} ${path} with ${code}: ${detail}`);
        if (!TOWARDS_BAN.statuses.includes(status)) continue;
        // What the bot does by itself is put down to the place.
        const cause = act?.person.id ?? path.split('/').slice(1, 3).join(' ');
        const times = [...(refusedAt.get(cause) ?? []), scene.now].filter(
          (at) => at > scene.now - TOWARDS_BAN.within,
        );
        refusedAt.set(cause, times);
        assert(
          times.length <= TOWARDS_BAN.most,
          `${times.length} refusals in ten minutes, the last to ${method} ${path}.`,
        );
      }
    },
  };
};
