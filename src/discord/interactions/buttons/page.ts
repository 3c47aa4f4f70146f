import { leaderboard } from '../../../app/records/leaderboard.ts';
import type { ButtonId } from '../../button-id.ts';
import { leaderboardView } from '../../views/leaderboard.ts';
import { type Press, sayFor } from '../input.ts';

/** Whoever asked turns the shared pages. Anyone else gets their own, with their own place. */
export async function pressPage(press: Press, id: ButtonId<'page'>): Promise<void> {
  const page = leaderboard(press.app, press.actor, id);
  if (id.asker === press.actor.userId)
    await press.reply.update(leaderboardView(page, press.actor, sayFor(press, press.isPrivate)));
  else await press.reply.whisper(leaderboardView(page, press.actor, press.say));
  await press.leavers.check(press.actor.server, page.entries);
}
