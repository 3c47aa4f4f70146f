import { userMention } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import type { Duel } from '../../match/game.ts';
import { secondsOf } from '../../match/game.ts';
import type { BySeat } from '../../match/match.ts';
import { gameButtons } from './buttons.ts';
import { bold, heading, relativeTime, small, timeOfDay } from './markdown.ts';
import { PAIR_CAP, ratedStatusPhrase, termsPhrase } from './phrases.ts';
import { ACCENT, card, pinging, type View } from './view.ts';

export function challengeView(duel: Duel, dueAt: number, [name, target]: BySeat<string>, say: Say): View {
  const { match, opponent } = duel;
  const seconds = secondsOf(duel);
  const title = heading(termsPhrase(match.rules, match.length, say));
  if (match.ending) {
    const { reason } = match.ending;
    const key = reason === 'declined' || reason === 'cancelled' ? reason : 'expired';
    return card({ accent: ACCENT.quiet, lines: [title, say(`challenge.${key}`, { name, target })] });
  }
  const hasThrown = match.locked[0] !== null;
  const isConditional = opponent === null && duel.ratedStatus === 'rated';
  const view = card({
    lines: [
      title,
      !opponent && bold(say('challenge.open', { name })),
      say(`challenge.${seconds !== null ? 'throw-after' : hasThrown ? 'has-thrown' : 'may-throw'}`, { name }),
      small(seconds !== null ? say('challenge.timed', { seconds }) : say('challenge.turn-by-turn')),
      small(isConditional ? say('rated-status.open', PAIR_CAP) : ratedStatusPhrase(duel, say)),
      // Phones do not count a relative time down, which matters only for a short one.
      small(
        hasThrown
          ? say('clock.expires', { deadline: relativeTime(dueAt) })
          : say('clock.expires-at', { time: timeOfDay(dueAt) }),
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
