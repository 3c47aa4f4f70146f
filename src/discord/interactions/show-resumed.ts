import { resume } from '../../app/games/resume.ts';
import { answerWithCopy } from '../delivery/answers.ts';
import { ACCENT, button, card } from '../views/view.ts';
import type { Input } from './input.ts';

/** Answers with a private copy of an unfinished game, and a way on to the player's others. */
export function showResumed(input: Input, after: number | null): Promise<void> {
  const { say } = input;
  const { game, place, count } = resume(input.app, input.actor, after);
  const others = card({
    accent: ACCENT.quiet,
    lines: [say('resume.one-of', { place, count })],
    buttons: [[button(say('button.next-game'), { kind: 'resume', after: game.id })]],
  });
  return answerWithCopy(input, game, count > 1 ? others : undefined);
}
