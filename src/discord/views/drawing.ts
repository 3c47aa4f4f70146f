import type { StoredMessage } from '../../store/tables/messages.ts';
import type { Illustration, View } from './view.ts';

/** How a message can be known again in its channel. */
export interface Trace {
  readonly since: number;
  readonly button: string;
}

/** What a message should show now. */
export interface Drawing {
  readonly view: View;
  readonly illustration?: Illustration;
  /** It pings somebody, or belongs at the bottom of the channel, which takes a new message. */
  readonly mustBePosted: boolean;
  /** It belongs below a call that is not out yet. Posting that asks for the drawing again. */
  readonly mustWait?: boolean;
  readonly trace?: Trace;
  /** Who chose a place that the bot has not checked. Refusals there use up their allowance too. */
  readonly payer?: string;
  /** Somebody is playing, or is about to. */
  readonly isUrgent: boolean;
  /** Nothing can change the message again, so it need not be remembered. */
  readonly isLast: boolean;
}

export type Wanted = Pick<StoredMessage, 'subject' | 'slot' | 'pings' | 'reposts'>;
