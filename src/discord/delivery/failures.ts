import { RESTJSONErrorCodes as Code, DiscordAPIError, RateLimitError } from 'discord.js';
import { isRationedEdit } from '../internals.ts';

/** Why a request failed, in the terms that decide what to do next. */
export type Failure =
  /** The interaction's 3 seconds, or its token's 15 minutes or follow-ups, are used up. */
  | 'too-late'
  /** An earlier try got through, and its answer was lost. */
  | 'already-answered'
  | 'message-gone'
  | 'place-gone'
  | 'not-permitted'
  /** The message is there, but its thread is archived. */
  | 'frozen'
  /** For now, the channel has had all the edits that Discord allows to old messages, or its payer all their refusals. */
  | 'rationed'
  /** AutoMod or Discord's own filter objects to some text. */
  | 'filtered'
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
  [Code.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages]: 'too-late',
  [Code.ThreadLocked]: 'not-permitted',
  [Code.MessageWasBlockedByAutomaticModeration]: 'filtered',
  [Code.MessageBlockedByHarmfulLinksFilter]: 'filtered',
};

export function failureOf(error: unknown): Failure {
  if (error instanceof RateLimitError && isRationedEdit(error)) return 'rationed';
  return error instanceof DiscordAPIError ? (FAILURES[Number(error.code)] ?? 'rejected') : 'outage';
}
