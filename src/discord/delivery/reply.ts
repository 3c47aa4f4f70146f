import {
  type APIApplicationCommandOptionChoice,
  type APIModalInteractionResponseCallbackData,
  InteractionResponseType,
  MessageFlags,
} from 'discord.js';
import type { App } from '../../app/app.ts';
import { Refusal } from '../../app/refusal.ts';
import type { View } from '../views/view.ts';
import { sparingly } from './allowance.ts';
import { editBody, newMessageBody } from './bodies.ts';
import type { Failure } from './failures.ts';
import { type Credentials, isEphemeral, plainerView, type Sender } from './sender.ts';

export interface Posted {
  readonly message: string;
  /** Discord may make a reply private unasked. */
  readonly isPrivate: boolean;
}

/** The one answer to an interaction. discord.js marks it as given only after success, which is too late. */
export class Reply {
  isGiven = false;
  /** Discord has an answer, though perhaps from an earlier try. */
  isThrough = false;
  private afterword: View | null = null;

  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly interaction: Credentials & { readonly channel: string },
  ) {}

  get token(): string {
    return this.interaction.token;
  }

  async send(view: View, isPrivate: boolean): Promise<void> {
    await this.create(view, isPrivate, false);
  }

  whisper(view: View): Promise<void> {
    return this.send(view, true);
  }

  /** Call it before answering: a follow-up can only go once the answer is through. */
  whisperAfterwards(view: View): void {
    this.afterword = view;
  }

  /** Like `send`, for a message that is edited later. Null if it is not known to have arrived. */
  async post(view: View, isPrivate: boolean): Promise<Posted | null> {
    const made = (await this.create(view, isPrivate, true)).value?.resource?.message;
    return made ? { message: made.id, isPrivate: isEphemeral(made) } : null;
  }

  /** Redraws the message whose button was pressed. In a locked thread, the presser gets the drawing in private. */
  async update(view: View): Promise<Failure | null> {
    const { failure } = await this.giveOpenly({
      type: InteractionResponseType.UpdateMessage,
      data: editBody(view),
    });
    if (failure === 'not-permitted') await this.whisper(view);
    const plainer = plainerView(view, failure);
    return plainer ? this.update(plainer) : failure;
  }

  /** Accepts a press without drawing. */
  async acknowledge(): Promise<Failure | null> {
    return (await this.give({ type: InteractionResponseType.DeferredMessageUpdate })).failure;
  }

  async openForm(data: APIModalInteractionResponseCallbackData): Promise<void> {
    await this.give({ type: InteractionResponseType.Modal, data });
  }

  async suggest(choices: APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    await this.give({
      type: InteractionResponseType.ApplicationCommandAutocompleteResult,
      data: { choices },
    });
  }

  private async create(
    view: View,
    isPrivate: boolean,
    withResponse: boolean,
  ): ReturnType<Sender['callback']> {
    const data = newMessageBody(view, isPrivate ? MessageFlags.Ephemeral : 0);
    const body = { type: InteractionResponseType.ChannelMessageWithSource, data };
    const sent = await (isPrivate ? this.give(body, withResponse) : this.giveOpenly(body, withResponse));
    const plainer = plainerView(view, sent.failure);
    if (plainer) return this.create(plainer, isPrivate, withResponse);
    const isLockedOut = sent.failure === 'not-permitted';
    if (!isLockedOut && sent.failure !== 'rejected' && sent.failure !== 'filtered') return sent;
    // A refused answer leaves the interaction open, so the player can still be told.
    this.isGiven = false;
    throw isLockedOut ? new Refusal('thread-locked') : new Error('Discord rejected the reply.');
  }

  private giveOpenly(body: object, withResponse = false): ReturnType<Sender['callback']> {
    return sparingly(this.app, 'token', [this.interaction.channel], () => this.give(body, withResponse));
  }

  private async give(body: object, withResponse = false): ReturnType<Sender['callback']> {
    this.isGiven = true;
    const sent = await this.sender.callback(this.interaction, body, withResponse);
    this.isThrough = sent.failure === null || sent.failure === 'already-answered';
    if (this.isThrough && this.afterword) await this.sender.whisperByToken(this.token, this.afterword);
    return sent;
  }
}
