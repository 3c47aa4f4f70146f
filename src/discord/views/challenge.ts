import { userMention } from 'discord.js';
import type { ShownClock } from '../../app/deadlines/clocks.ts';
import type { Say } from '../../i18n/language.ts';
import { paragraph } from '../../i18n/lists.ts';
import type { Duel } from '../../match/game.ts';
import type { BySeat } from '../../match/match.ts';
import { gameButtons } from './game-buttons.ts';
import { deadlinePhrase, ratedStatusPhrase, termsPhrase } from './phrases.ts';
import { ACCENT, bold, card, heading, pinging, small, type View } from './view.ts';

export function challengeView(duel: Duel, clock: ShownClock, [name, target]: BySeat<string>, say: Say): View {
  const { match, opponent, seconds } = duel;
  const title = heading(termsPhrase(match.rules, match.length, say));
  if (match.ending) {
    const { reason } = match.ending;
    const key = reason === 'declined' || reason === 'cancelled' ? reason : 'expired';
    return card({ accent: ACCENT.quiet, lines: [title, say(`challenge.${key}`, { name, target })] });
  }
  const isStatusKnown = opponent !== null || duel.ratedStatus !== 'rated';
  const view = card({
    lines: [
      title,
      !opponent && bold(say('challenge.open', { name })),
      say(match.locked[0] === null ? 'challenge.may-throw' : 'challenge.has-thrown', { name }),
      small(deadlinePhrase(clock, say)),
      small(
        paragraph([
          say('challenge.terms', { seconds }),
          ...(isStatusKnown ? [ratedStatusPhrase(duel, say)] : []),
        ]),
      ),
    ],
    buttons: gameButtons(duel, say),
  });
  if (!opponent) return view;
  return pinging(
    [opponent.userId],
    say('challenge.named', { name, target: userMention(opponent.userId) }),
    view,
  );
}
