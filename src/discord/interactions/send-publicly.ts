import type { Say } from '../../i18n/language.ts';
import { hushedNote } from '../views/phrases.ts';
import { type View, withNote } from '../views/view.ts';
import { type Call, sayFor } from './interaction.ts';

/** Answers in public, or in private with the reason if the actor has posted too much here. */
export function sendPublicly(call: Call, draw: (say: Say) => View): Promise<void> {
  return call.app.publicPosts.allows(call.actor)
    ? call.reply.send(draw(sayFor(call, false)), false)
    : call.reply.whisper(withNote(hushedNote(call.say), draw(call.say)));
}
