import { statsOf } from '../../app/records/stats.ts';
import type { Person } from '../../match/person.ts';
import { hushedNote } from '../views/phrases.ts';
import { statsIllustration } from '../views/pictures/stats.ts';
import { statsView } from '../views/stats.ts';
import { type View, withNote } from '../views/view.ts';
import { addPicture } from './add-picture.ts';
import { type Input, sayFor } from './input.ts';

export async function showStats(input: Input, player: Person, isForAll: boolean): Promise<void> {
  const { app, actor } = input;
  const isPrivate = !isForAll || !app.publicPosts.allows(actor);
  const say = sayFor(input, isPrivate);
  const stats = statsOf(app, actor, player.userId, isPrivate);
  const view = (hasCard: boolean): View => {
    const drawn = statsView({ player, viewer: actor, hasCard }, stats, say);
    return isForAll && isPrivate ? withNote(hushedNote(say), drawn) : drawn;
  };
  await input.reply.send(view(false), isPrivate);
  await addPicture(input, view(true), statsIllustration(player, stats, say));
}
