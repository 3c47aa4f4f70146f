import { statsOf } from '../../app/records/stats.ts';
import type { Person } from '../../match/person.ts';
import { hushedNote } from '../views/phrases.ts';
import { statsIllustration } from '../views/pictures/stats.ts';
import { statsView } from '../views/stats.ts';
import { type View, withNote } from '../views/view.ts';
import { addPicture } from './add-picture.ts';
import { type Call, sayFor } from './interaction.ts';

export async function showStats(call: Call, player: Person, isForAll: boolean): Promise<void> {
  const { app, actor } = call;
  const isPrivate = !isForAll || !app.publicPosts.allows(actor);
  const say = sayFor(call, isPrivate);
  const stats = statsOf(app, actor, player.userId, isPrivate);
  const view = (hasCard: boolean): View => {
    const drawn = statsView({ player, viewer: actor, hasCard }, stats, say);
    return isForAll && isPrivate ? withNote(hushedNote(say), drawn) : drawn;
  };
  await call.reply.send(view(false), isPrivate);
  await addPicture(call, view(true), statsIllustration(player, stats, say));
}
