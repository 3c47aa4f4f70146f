import { deletePerson, finishDeleting } from '../../../app/privacy/delete.ts';
import { rolesGivenTo } from '../../../app/prizes/roles.ts';
import { SECOND, within } from '../../../app/process/clock.ts';
import { Refusal } from '../../../app/refusal.ts';
import type { ButtonId } from '../../button-id.ts';
import { sentence } from '../../views/view.ts';
import type { Press } from '../input.ts';

export async function pressDelete(press: Press, id: ButtonId<'delete-me'>): Promise<void> {
  const { app, actor, reply, say } = press;
  if (id.user !== actor.userId) throw new Refusal('unknown-button');
  const prizes = rolesGivenTo(app, actor.userId);
  const deleting = deletePerson(app, actor.userId);
  if (!(await within(app.clock, 1.75 * SECOND, deleting)))
    await reply.update(sentence(say('privacy.deleting')));
  await deleting;
  // Otherwise deleting would keep a prize for good.
  app.tasks.start(() => press.roles.takeFromDeleted(prizes));
  // What remains is in the database, so a later sweep does it if this cannot.
  await within(app.clock, SECOND / 2, finishDeleting(app));
  const done = sentence(say('privacy.deleted'));
  await (reply.isGiven ? press.sender.editByToken(reply.token, done) : reply.update(done));
}
