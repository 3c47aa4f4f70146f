import { dropSeasonRole, stopSeasons } from '../../../app/seasons/seasons.ts';
import { settingsOf } from '../../../app/settings/server-settings.ts';
import type { ButtonId } from '../../button-id.ts';
import { settingsView } from '../../views/settings.ts';
import { requireManager } from '../command.ts';
import type { Press } from '../input.ts';

const STOPS = { 'stop-podiums': stopSeasons, 'stop-season-role': dropSeasonRole };

/** An option that names a channel or a role has no way to say "none". */
export async function pressStop(press: Press, { kind }: ButtonId<keyof typeof STOPS>): Promise<void> {
  const { app, actor, reply, say } = press;
  requireManager(press);
  await app.store.write(() => STOPS[kind](app, actor.server));
  await reply.update(settingsView(settingsOf(app, actor.server), say));
}
