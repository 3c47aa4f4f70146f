import type { App } from '../../../app/app.ts';
import { owedCalls } from '../../../app/tournaments/calls.ts';
import { loadShownTournament } from '../../../app/tournaments/shown.ts';
import type { Say } from '../../../i18n/language.ts';
import { idOf } from '../../../store/subject.ts';
import { callKindOf } from '../../../store/tables/messages.ts';
import type { Drawing, Wanted } from '../drawing.ts';
import { callView } from './call.ts';
import { resultView, tournamentView } from './tournament.ts';

export function tournamentDrawing(
  app: App,
  { subject, slot, pings, reposts }: Wanted,
  say: Say,
): Drawing | null {
  const tournament = loadShownTournament(app, idOf(subject));
  const { id, ending, play } = tournament;
  const common = { mustBePosted: reposts > 0, isUrgent: true, isLast: ending !== null && !play };
  const kind = callKindOf(slot);
  if (kind) {
    const call = { kind, players: pings, isFirstPart: slot.endsWith('-0') };
    return ending ? null : { ...common, view: callView(tournament, call, say) };
  }
  if (slot === 'result') {
    const result = resultView(tournament, say);
    return result && { ...common, ...result };
  }
  const mustWait = common.mustBePosted && !ending && owedCalls(app, id).length > 0;
  return { ...common, mustWait, view: tournamentView(tournament, say) };
}
