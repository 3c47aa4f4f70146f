import type { ShownTournament } from '../../../app/tournaments/load.ts';
import type { Say } from '../../../i18n/language.ts';
import { paragraph } from '../../../i18n/wording.ts';
import { survivors } from '../../../tournament/tournament.ts';
import { sentence, type View } from '../view.ts';
import { viewOf } from './format-views.ts';
import { awardLine, championLine, filterProof, type NamedTournament } from './names.ts';

/** Tells someone in private whether they are in, and if not, when and why they went out. */
export function fateView(tournament: ShownTournament, userId: string, say: Say): View {
  return filterProof(tournament, (shown) => sentence(fateOf(shown, userId, say)));
}

function fateOf(tournament: NamedTournament, userId: string, say: Say): string {
  const { entrants, play, ending, champion } = tournament;
  const player = entrants.find((entrant) => entrant.userId === userId)?.id;
  if (player === undefined) return say('refusal.not-entered');
  if (player === champion)
    return [championLine(tournament, say), awardLine(tournament, say)].filter(Boolean).join('\n');
  if (play && !survivors(tournament).includes(player))
    return paragraph([say('fate.out'), viewOf(tournament).whyOut(tournament, play, player, say)]);
  if (ending) return say('refusal.tournament-over');
  return play ? viewOf(tournament).stillIn(tournament, play, player, say) : say('fate.no-match-yet');
}
