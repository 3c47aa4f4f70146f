import { leaderboard } from '../../../app/records/leaderboard.ts';
import type { ButtonId } from '../../button-id.ts';
import { leaderboardView } from '../../views/leaderboard.ts';
import { type ButtonCall, sayFor } from '../interaction.ts';

/** Whoever asked turns the shared pages. Anyone else gets their own, with their own place. */
export async function pressPage(call: ButtonCall, id: ButtonId<'page'>): Promise<void> {
  const page = leaderboard(call.app, call.actor, id);
  if (id.asker === call.actor.userId)
    await call.reply.update(leaderboardView(page, call.actor, sayFor(call, call.isPrivate)));
  else await call.reply.whisper(leaderboardView(page, call.actor, call.say));
  await call.leavers.check(call.actor.server, page.entries);
}
