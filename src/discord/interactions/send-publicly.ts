import type { Say } from '../../i18n/language.ts';
import { hushedNote } from '../views/phrases.ts';
import { type View, withNote } from '../views/view.ts';
import { type Input, sayFor } from './input.ts';

/** Answers in public, or in private with the reason if the actor has posted too much here. */
export function sendPublicly(input: Input, draw: (say: Say) => View): Promise<void> {
  return input.app.publicPosts.allows(input.actor)
    ? input.reply.send(draw(sayFor(input, false)), false)
    : input.reply.whisper(withNote(hushedNote(input.say), draw(input.say)));
}
