import { SECOND, within } from '../../app/clock.ts';
import { deletePerson, scrubIfOwed } from '../../app/privacy/delete.ts';
import { Refusal } from '../../app/refusal.ts';
import type { ButtonId } from '../button-id.ts';
import type { ButtonCall } from '../call.ts';
import { sentence } from '../views/view.ts';

export async function pressDelete(call: ButtonCall, id: ButtonId<'delete-me'>): Promise<void> {
  const { app, actor, boards, announcer, repairs, work } = call;
  if (id.user !== actor.userId) throw new Refusal('unknown-button');
  const left = await deletePerson(app, actor.userId);
  for (const game of left.games) boards.redraw(game);
  for (const tournament of left.tournaments) announcer.refresh(tournament);
  const purging = repairs.run().then(() => scrubIfOwed(app));
  work.start(() => purging);
  // The person is deleted by now. What remains is retried by the sweep, so its failure is not theirs to see.
  await within(
    app.clock,
    SECOND,
    purging.catch(() => {}),
  );
  await call.reply.update(sentence(call.say('privacy.deleted')));
}

export async function pressKeep({ reply, say }: ButtonCall): Promise<void> {
  await reply.update(sentence(say('privacy.kept')));
}
