import type { App } from '../../app/app.ts';
import type { Sent } from './sender.ts';

// Discord bans a host that it has refused 10,000 times in ten minutes, so each source of refusals is allowed few.

/** Each can be refused while the others work. `token` stands for all that an interaction's token does. */
type Way = 'post' | 'edit' | 'picture' | 'token' | 'join' | 'roles';

/** A payer is a channel, a person or a server. While the allowance of any is used up, Discord's last "no" stands. */
export async function sparingly<T>(
  { limits: { refusals } }: App,
  way: Way,
  payers: readonly (string | undefined)[],
  send: () => Promise<Sent<T>>,
): Promise<Sent<T>> {
  const keys = payers.flatMap((payer) => (payer ? `${way} ${payer}` : []));
  if (!keys.every((key) => refusals.hasRoom(key))) return { failure: 'not-permitted' };
  const sent = await send();
  if (sent.failure === 'not-permitted') for (const key of keys) refusals.allows(key);
  return sent;
}

/** Call it when Discord has just said that the bot may post there. */
export function noteChannelOpen({ limits: { refusals } }: App, channel: string): void {
  for (const way of ['post', 'edit'] satisfies Way[]) refusals.refill(`${way} ${channel}`);
}
