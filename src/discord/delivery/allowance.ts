import type { App } from '../../app/app.ts';
import type { Sent } from './sender.ts';

// Discord bans a host that it has refused 10,000 times in ten minutes, so each source of refusals is allowed few.

/** Each way of sending has its own allowance, since it takes its own permission. `token` is any use of an interaction's. */
type Way = 'post' | 'edit' | 'picture' | 'token' | 'join' | 'roles';

/** A payer is a channel, a person or a server. While the allowance of any is used up, Discord's last "no" stands. */
export async function sparingly<T>(
  app: App,
  way: Way,
  payers: readonly (string | undefined)[],
  send: () => Promise<Sent<T>>,
): Promise<Sent<T>> {
  if (payers.some((payer) => isUsedUp(app, way, payer))) return { failure: 'not-permitted' };
  const sent = await send();
  if (sent.failure === 'not-permitted') for (const payer of payers) noteRefused(app, way, payer);
  return sent;
}

export function noteRefused({ limits }: App, way: Way, payer: string | undefined): void {
  if (payer) limits.refusals.allows(`${way} ${payer}`);
}

export function isUsedUp({ limits }: App, way: Way, payer: string | undefined): boolean {
  return payer !== undefined && !limits.refusals.hasRoom(`${way} ${payer}`);
}

/** Call it when Discord has just said that the bot may post there. */
export function noteChannelOpen({ limits: { refusals } }: App, channel: string): void {
  for (const way of ['post', 'edit'] satisfies Way[]) refusals.refill(`${way} ${channel}`);
}
