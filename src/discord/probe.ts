import { DefaultUserAgent, type REST, Routes } from 'discord.js';
import { SECOND } from '../app/process/clock.ts';
import { messageOf } from '../operator-error.ts';

/** Cheap, and answered by the API itself. `GET /gateway` comes from a cache, whatever state the API is in. */
export const PROBE_ROUTES: readonly string[] = ['/users/@me', Routes.currentApplication()];
export const PROBE_TIMEOUT = 3 * SECOND;

export interface Probed {
  /** 0 if no answer came. */
  readonly status: number;
  /** The same in words. */
  readonly outcome: string;
  /** Discord's time, if the answer can be trusted for it. */
  readonly time: number | null;
  /** In milliseconds. */
  readonly retryAfter: number;
}

/** One request, and not through discord.js, whose queues and retries would hide what this is meant to find. */
export async function probe({ options }: REST, route: string, token: string | null): Promise<Probed> {
  try {
    const response = await fetch(`${options.api}/v${options.version}${route}`, {
      headers: { 'user-agent': DefaultUserAgent, ...(token && { authorization: `Bot ${token}` }) },
      signal: AbortSignal.timeout(PROBE_TIMEOUT),
    });
    await response.arrayBuffer();
    const { status, headers } = response;
    const retryAfter = Number(headers.get('retry-after')) * SECOND || 0;
    return { status, outcome: `status ${status}`, time: timeOf(headers), retryAfter };
  } catch (error) {
    // Node.js says only "fetch failed", and keeps the reason in the cause.
    const outcome = messageOf((error instanceof Error && error.cause) || error) || 'no connection';
    return { status: 0, outcome, time: null, retryAfter: 0 };
  }
}

/** An answer with an `Age` has lain in a cache, and its date may be as old. */
export function timeOf(headers: Pick<Headers, 'get'>): number | null {
  return headers.get('age') === null ? Date.parse(headers.get('date') ?? '') || null : null;
}
