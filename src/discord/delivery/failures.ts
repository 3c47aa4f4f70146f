import { RESTJSONErrorCodes as Code, DiscordAPIError, RateLimitError } from 'discord.js';

/** Why a request failed, in the terms that decide what to do next. */
export type Failure =
  /** The interaction's 3 seconds, or its token's 15 minutes, are over. */
  | 'too-late'
  /** An earlier try got through, and its answer was lost. */
  | 'already-answered'
  | 'message-gone'
  | 'place-gone'
  | 'not-permitted'
  /** The message is there, but its thread is archived, or Discord's ration of edits to old messages is used up. */
  | 'frozen'
  /** Discord could not be reached, or is failing. */
  | 'outage'
  /** Discord will not take this body. */
  | 'rejected';

const FAILURES: Readonly<Record<number, Failure>> = {
  [Code.UnknownInteraction]: 'too-late',
  [Code.UnknownWebhook]: 'too-late',
  [Code.InvalidWebhookToken]: 'too-late',
  [Code.InteractionHasAlreadyBeenAcknowledged]: 'already-answered',
  [Code.UnknownMessage]: 'message-gone',
  [Code.UnknownChannel]: 'place-gone',
  [Code.UnknownGuild]: 'place-gone',
  [Code.MissingAccess]: 'not-permitted',
  [Code.MissingPermissions]: 'not-permitted',
  [Code.InvalidActionOnArchivedThread]: 'frozen',
  [Code.ThreadLocked]: 'not-permitted',
  [Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached]: 'frozen',
};

export function failureOf(error: unknown): Failure {
  // The ration of edits to old messages ends in a 429, whose code discord.js does not pass on.
  if (
    error instanceof RateLimitError &&
    error.method === 'PATCH' &&
    error.route.startsWith('/channels/') &&
    !error.global
  )
    return 'frozen';
  return error instanceof DiscordAPIError ? (FAILURES[Number(error.code)] ?? 'rejected') : 'outage';
}
