import { isUnderWay, timeUp, without } from '../../settle/play.ts';
import { idOf } from '../../store/subject.ts';
import { settleSubject } from '../../store/tables/settles.ts';
import type { Life } from '../life.ts';
import { callSettlers, loadSettle, saveSettle, timeSettle } from './play.ts';

export const SETTLE_LIFE: Life = {
  startClock: (app, id) => timeSettle(app, loadSettle(app, id)),
  interrupt: (app, id) => callSettlers(app, loadSettle(app, id)),
  isWorthPosting: (app, { subject }) => isUnderWay(loadSettle(app, idOf(subject)).play),

  // Absence costs nothing here, so a settle goes on without its message too.
  expire(app, id) {
    const settle = loadSettle(app, id);
    saveSettle(app, settle, timeUp(settle.play, settle.rules, app.random));
  },

  forget(app, player) {
    for (const settle of app.store.settles.unfinishedOf(player.id).map((id) => loadSettle(app, id)))
      saveSettle(app, settle, without(settle.play, player.id));
    return 'done';
  },

  // One whose throws have been shown since the backup would find a second loser.
  carryOver(app, replaced) {
    for (const settle of replaced.running('settle').map((id) => loadSettle(app, id))) {
      const later = replaced.tables.settles.find(settle.id)?.play;
      if (later && !later.ending && later.played.length === settle.play.played.length) continue;
      if (later?.ending !== null) app.store.messages.removeAll(settleSubject(settle.id));
      saveSettle(app, settle, { ...settle.play, ending: { reason: 'expired', loser: null } });
    }
  },
};
