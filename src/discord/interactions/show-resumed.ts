import { resume } from '../../app/games/resume.ts';
import { answerWithCopy } from '../delivery/answers.ts';
import { ACCENT, button, card } from '../views/view.ts';
import type { Call } from './interaction.ts';

/** Answers with a private copy of an unfinished game, and a way on to the player's others. */
export function showResumed(call: Call, after: number | null): Promise<void> {
  const { say } = call;
  const { game, place, count } = resume(call.app, call.actor, after);
  const others = card({
    accent: ACCENT.quiet,
    lines: [say('resume.one-of', { place, count })],
    buttons: [[button(say('button.next-game'), { kind: 'resume', after: game.id })]],
  });
  return answerWithCopy(call, game, count > 1 ? others : undefined);
}
