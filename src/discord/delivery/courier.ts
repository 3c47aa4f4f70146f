import { type APIMessage, RequestMethod } from 'discord.js';
import type { App } from '../../app/app.ts';
import { write } from '../../app/app.ts';
import { isWorthPosting, noteLeftover, notePosted } from '../../app/messages.ts';
import { MINUTE } from '../../app/process/clock.ts';
import { NO_SERVER } from '../../match/game.ts';
import { callKindOf, isPrivateSlot, type StoredMessage } from '../../store/tables/messages.ts';
import type { Drawing } from '../views/drawing.ts';
import type { View } from '../views/view.ts';
import { isUsedUp, noteChannelOpen, sparingly } from './allowance.ts';
import { needsEdit } from './bodies.ts';
import type { Failure } from './failures.ts';
import type { Illustrator } from './illustrator.ts';
import { PRIORITY, type RequestQueue } from './request-queue.ts';
import { isEphemeral, type Sender, type Sent } from './sender.ts';

/** Discord's 15 minutes, less time for the request to travel. */
export const TOKEN_LIFE = 14.75 * MINUTE;

/**
 * Gets a drawing onto its message without an interaction to answer. It prefers the token of the last one,
 * which Discord's limits on the bot do not count, to the bot's own.
 */
export class Courier {
  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly illustrator: Illustrator,
    private readonly queue: RequestQueue,
  ) {}

  async deliver(message: StoredMessage, drawing: Drawing): Promise<Failure | null> {
    if (message.message === null) return this.post(message, drawing);
    if (drawing.mustBePosted) {
      const failure = await this.post(message, drawing);
      // Otherwise the old message is better than none, and the ping waits for the next press.
      if (failure === null || failure === 'outage') return failure;
    }
    const failure = await this.change(message, drawing, drawing.view);
    if (!failure) await this.illustrate(message, drawing);
    if (failure === 'message-gone' && (await this.isChannelGone(message, drawing))) return 'place-gone';
    // The person may have used up their allowance in another channel, so this edit is tried again later.
    if (failure === 'not-permitted' && drawing.isLast && isUsedUp(this.app, 'edit', drawing.payer))
      return 'rationed';
    const isStuck = failure === 'frozen' || failure === 'rationed';
    const canBeReplaced = isStuck && !drawing.mustBePosted && isWorthPosting(this.app, message);
    return canBeReplaced ? this.post(message, drawing) : failure;
  }

  delete(message: StoredMessage): Promise<Failure | null> {
    return this.change(message, { isUrgent: false });
  }

  /** Posts a new message, and deletes the one that it replaces. */
  private async post(old: StoredMessage, drawing: Drawing): Promise<Failure | null> {
    const { view } = drawing;
    let sent: Sent<APIMessage> = { failure: 'not-permitted' };
    // A call that is not posted ends its tournament, so only Discord itself may refuse it.
    const payers = callKindOf(old.slot) ? [] : [old.channel, drawing.payer];
    if (hasChannel(old))
      sent = await this.queue.add(old, PRIORITY[drawing.trace ? 'message' : 'play'], () =>
        sparingly(this.app, 'post', payers, () => this.postOnce(old, drawing)),
      );
    if (!sent.failure) noteChannelOpen(this.app, old.channel);
    const isFollowUp = sent.failure === 'not-permitted' && this.hasToken(old);
    if (isFollowUp)
      sent = await sparingly(this.app, 'token', [old.channel], () => this.sender.followUp(old.token, view));
    if (sent.failure) return sent.failure;
    const message = sent.value.id;
    // Discord may make a follow-up private unasked, and then only the presser would have a board.
    const isPublic = !isEphemeral(sent.value);
    const unwanted = isPublic ? old : { ...old, message, isFollowUp: 1 as const };
    if (old.message !== message && (await this.change(unwanted, { ...drawing, isUrgent: true })) === 'outage')
      await write(this.app, (app) => noteLeftover(app, unwanted));
    if (!isPublic) return 'not-permitted';
    const address = {
      message,
      token: isFollowUp ? old.token : '',
      tokenAt: old.tokenAt,
      isFollowUp: 1,
    } as const;
    await write(this.app, (app) => notePosted(app, old, address));
    const posted = { ...old, ...address };
    const failure = needsEdit(sent.value, view) ? await this.change(posted, drawing, view) : null;
    if (failure === 'outage') return failure;
    await this.illustrate(posted, drawing);
    return null;
  }

  private async illustrate(message: StoredMessage, { view, illustration }: Drawing): Promise<void> {
    if (illustration)
      await this.illustrator.follow(view, illustration, (whole) =>
        this.change(message, { isUrgent: false }, whole),
      );
  }

  /** Discord remembers a nonce for minutes only. A message with a trace is made once even across a longer outage. */
  private async postOnce(
    { channel, nonce }: StoredMessage,
    { view, trace }: Drawing,
  ): Promise<Sent<APIMessage>> {
    const found = trace && (await this.sender.findInChannel(channel, trace));
    if (found?.failure === 'outage') return found;
    return found?.value
      ? { failure: null, value: found.value }
      : this.sender.postInChannel(channel, view, nonce);
  }

  /** An edit, or with no view a deletion. */
  private async change(
    stored: StoredMessage,
    { isUrgent, payer }: Pick<Drawing, 'isUrgent' | 'payer'>,
    view?: View,
  ): Promise<Failure | null> {
    const { message, token, channel, isFollowUp } = stored;
    if (message === null) return null;
    const method = view ? RequestMethod.Patch : RequestMethod.Delete;
    const edit = (): Promise<Sent> =>
      this.sender.changeByToken(method, token, isFollowUp ? message : '@original', view);
    const { failure } = this.hasToken(stored)
      ? await sparingly(this.app, view?.image ? 'picture' : 'token', [channel], edit)
      : { failure: 'too-late' as const };
    if (failure !== 'too-late' || !hasChannel(stored)) return failure;
    const sent = await this.queue.add(stored, PRIORITY[isUrgent ? 'play' : 'message'], () =>
      sparingly(this.app, view?.image ? 'picture' : 'edit', [channel, payer], () =>
        this.sender.changeInChannel(method, channel, message, view),
      ),
    );
    return sent.failure;
  }

  /** By an interaction's token, a deleted channel looks like a deleted message. */
  private async isChannelGone(stored: StoredMessage, { payer }: Drawing): Promise<boolean> {
    if (!hasChannel(stored) || !this.hasToken(stored)) return false;
    const read = await sparingly(this.app, 'edit', [stored.channel, payer], () =>
      this.sender.readChannel(stored.channel),
    );
    return read.failure === 'place-gone';
  }

  private hasToken({ token, tokenAt }: StoredMessage): boolean {
    return token !== '' && this.app.clock.now() - tokenAt < TOKEN_LIFE;
  }
}

/** Whether the bot's own token reaches it. */
function hasChannel({ slot, server }: StoredMessage): boolean {
  return server !== NO_SERVER && !isPrivateSlot(slot);
}
